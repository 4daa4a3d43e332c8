/* Sine, cosine and arctangent from + - * / alone, so that their bits are the same everywhere. */
#ifndef GRAZE_ANGLE_H
#define GRAZE_ANGLE_H

#include "math/vector.h"

#define HALF_TURN 3.14159265358979323846

#define PLAIN_ANGLE 1e5f /* beyond this, taking out whole turns needs more than double */

/* Adding a number this large rounds to a whole one. */
static inline double nearest_quarters(double radians)
{
    return (radians * (2 / HALF_TURN) + 0x1.8p52) - 0x1.8p52;
}

/* A quarter turn is split so that its first part times a whole number is exact. */
static inline double less_quarters(double radians, double quarters)
{
    return (radians - quarters * 0x1.921fb544p0) - quarters * 0x1.0b4611a626331p-34;
}

/* (cosine, sine) within an eighth of a turn: Taylor's series. */
GRAZE_INLINE vec small_rotation(double radians)
{
    double z = radians * radians, zz = z * z;
    double sine = (1 - z * (1.0 / 6)) + zz * ((1.0 / 120 - z * (1.0 / 5040)) +
                                              zz * ((1.0 / 362880 - z * (1.0 / 39916800)) + zz * (1.0 / 6227020800)));
    double cosine = (1 - z * 0.5) + zz * ((1.0 / 24 - z * (1.0 / 720)) +
                                          zz * ((1.0 / 40320 - z * (1.0 / 3628800)) + zz * (1.0 / 479001600)));
    return (vec){cosine, sine * radians};
}

/* (cosine, sine), to about 1e-12, for angles up to PLAIN_ANGLE in size. */
vec graze_rotation_of(double radians);
/* The angle of any vector, in [-pi, pi]. */
double graze_angle_of(vec direction);

#endif
