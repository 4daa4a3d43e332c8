/* Angles to rotations and back. */
#include "math/angle.h"

#include <graze/transform.h>

static vec rotation_from_quarters(uint32_t quarters, double rest)
{
    vec turn = small_rotation(rest);
    double cycle[4] = {turn.x, -turn.y, -turn.x, turn.y};
    return (vec){cycle[quarters & 3], cycle[(quarters + 3) & 3]};
}

vec graze_rotation_of(double radians)
{
    double quarters = nearest_quarters(radians);
    return rotation_from_quarters((uint32_t)(int32_t)quarters, less_quarters(radians, quarters));
}

/* Multiplies by the bits of 2 / pi that do not give whole turns (Payne and Hanek, 1983). */
static vec rotation_of_large(float radians)
{
    static const uint32_t two_over_pi[] = {0,          0xA2F9836E, 0x4E441529, 0xFC2757D1,
                                           0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB};
    uint32_t bits = float_bits(radians), first = (bits >> 23 & 0xFF) - 120;
    uint64_t mantissa = (bits & 0x7FFFFF) | 0x800000, window[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *words = two_over_pi + first / 32 + i;
        window[i] = (uint32_t)(((uint64_t)words[0] << 32 | words[1]) >> (32 - first % 32));
    }
    /* In quarter turns, with 62 bits after the point. */
    uint64_t turned = (mantissa * window[0] << 32) + mantissa * window[1] + (mantissa * window[2] >> 32);
    uint64_t quarters = (turned + (UINT64_C(1) << 61)) >> 62;
    vec turn = rotation_from_quarters((uint32_t)quarters,
                                      (double)(int64_t)(turned - (quarters << 62)) * (HALF_TURN * 0x1p-63));
    return (vec){turn.x, radians < 0 ? -turn.y : turn.y};
}

static graze_rotation rotation_of(vec turn)
{
    graze_vec2 rounded = vec_round(turn);
    return (graze_rotation){rounded.x, rounded.y};
}

graze_rotation graze_radians(float angle)
{
    if (fabsf(angle) <= PLAIN_ANGLE)
        return rotation_of(graze_rotation_of(angle));
    return fabsf(angle) <= FLT_MAX ? rotation_of(rotation_of_large(angle)) : (graze_rotation){NAN, NAN};
}

graze_rotation graze_degrees(float angle)
{
    if (!(fabsf(angle) <= FLT_MAX))
        return (graze_rotation){NAN, NAN};
    /* A remainder is always exact, so the C library's gives the same bits everywhere. */
    double within = fmod(angle, 360), quarters = floor(within / 90 + 0.5);
    return rotation_of(
        rotation_from_quarters((uint32_t)(int32_t)quarters, (within - 90 * quarters) * (HALF_TURN / 180)));
}

graze_rotation graze_degrees_clockwise(float angle)
{
    return graze_degrees(-angle);
}

/* Each step turns back by the sine of what is left, which cubes the error. */
double graze_angle_of(vec direction)
{
    if (!(fabs(direction.x) + fabs(direction.y) <= DBL_MAX))
        return NAN;
    vec unit = vec_is_zero(direction) ? (vec){1, 0} : vec_unit(direction);
    double angle = unit.x >= 0 ? unit.y : (unit.y < 0 ? -HALF_TURN : HALF_TURN) - unit.y;
    for (int step = 0; step < 4; step++)
        angle += vec_cross(graze_rotation_of(angle), unit);
    return angle;
}

float graze_angle(graze_rotation rotation)
{
    return (float)graze_angle_of((vec){rotation.cosine, rotation.sine});
}
