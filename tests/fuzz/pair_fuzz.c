/* A libFuzzer target: reads two convex shapes and a translation, and aborts unless the pair tests and the casts
 * agree with the exact reference. */
#include "support/pair_judge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_POINTS = 10 };

/* On lattices most pairs are degenerate; rounding and nudging leave them nearly so. */
enum { LATTICE, ROUNDED_LATTICE, NUDGED_LATTICE, MIXED_SIZES, ANY_BITS, ENCODINGS };

typedef struct reader {
    const uint8_t *data;
    size_t left;
    int encoding;
} reader;

/* Zero past the end. */
static uint8_t read_byte(reader *in)
{
    if (in->left == 0)
        return 0;
    in->left--;
    return *in->data++;
}

static float read_number(reader *in)
{
    static const float sizes[16] = {0,     1,    -1,   2,     3,      0.1f,      1 + 0x1p-23f, 8000,
                                    1e-3f, 1e8f, 1e9f, -1e9f, 1e-20f, 0x1p-149f, -1e-38f,      -16777216};
    uint8_t bytes[4] = {read_byte(in)};
    float whole = (float)(((bytes[0] & 15) ^ 8) - 8);
    switch (in->encoding) {
    case LATTICE:
        return whole;
    case ROUNDED_LATTICE:
        return whole * 0.1f;
    case NUDGED_LATTICE:
        return bytes[0] & 16 ? nextafterf(whole, bytes[0] & 32 ? 9 : -9) : whole;
    case MIXED_SIZES:
        return sizes[bytes[0] & 15];
    default:
        for (int i = 1; i < 4; i++)
            bytes[i] = read_byte(in);
        memcpy(&whole, bytes, sizeof whole);
        return whole;
    }
}

static graze_vec2 read_vector(reader *in)
{
    float x = read_number(in);
    return (graze_vec2){x, read_number(in)};
}

static graze_shape read_core(reader *in, graze_vec2 points[MAX_POINTS])
{
    uint8_t form = read_byte(in);
    int32_t count = form % (MAX_POINTS + 1);
    for (int32_t i = 0; i < count; i++)
        points[i] = read_vector(in);
    if (count == 0)
        return graze_circle(0);
    if (count == 1)
        return graze_box(fabsf(points[0].x), fabsf(points[0].y));
    if (count == 2)
        return graze_segment(points[0], points[1]);
    if (form < 192)
        graze_convex_hull(points, count, points, &count);
    return graze_polygon(points, count);
}

static placed read_placed(reader *in, graze_vec2 points[MAX_POINTS])
{
    static const graze_rotation turns[4] = {{1, 0}, {0, 1}, {0.8f, 0.6f}, {-0.7073f, 0.7073f}};
    placed p = {.shape = read_core(in, points)};
    uint8_t options = read_byte(in);
    p.at = (graze_transform){read_vector(in), turns[options & 3], {options & 4 ? -1 : 1, 1}};
    if (options & 8)
        p.shape = graze_rounded(p.shape, fabsf(read_number(in)));
    if (options & 16)
        p.shape = graze_offset(p.shape, read_vector(in));
    if (options & 32)
        p.at.scale = read_vector(in);
    if (options & 64)
        p.at.rotation = graze_radians(read_number(in));
    return p;
}

static bool is_accepted(placed p)
{
    graze_aabb bounds;
    return graze_shape_bounds(p.shape, p.at, &bounds) == GRAZE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    reader in = {data, size, LATTICE};
    in.encoding = read_byte(&in) % ENCODINGS;
    graze_vec2 translation = read_vector(&in), points_a[MAX_POINTS], points_b[MAX_POINTS];
    placed a = read_placed(&in, points_a), b = read_placed(&in, points_b);
    if (!is_accepted(a) || !is_accepted(b))
        return 0;
    scorecard card = {0};
    bool passed = judge_pair(a, b, &card) && judge_contains(a, b, &card);
    if (passed && fabsf(translation.x) <= GRAZE_MAX_COORDINATE && fabsf(translation.y) <= GRAZE_MAX_COORDINATE)
        passed = judge_cast(a, translation, b, &card) && judge_ray(a.at.position, translation, b, &card);
    if (!passed)
        abort();
    return 0;
}
