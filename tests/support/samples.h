/* Seeded shapes and pairs, most of them awkward on purpose. */
#ifndef GRAZE_TEST_SAMPLES_H
#define GRAZE_TEST_SAMPLES_H

#include "support/reference.h"
#include "support/testing.h"

typedef enum sample_kind {
    SAMPLE_POINT,
    SAMPLE_CIRCLE,
    SAMPLE_BOX,
    SAMPLE_FLAT_BOX,
    SAMPLE_SEGMENT,
    SAMPLE_CAPSULE,
    SAMPLE_POLYGON,
    SAMPLE_SLIVER,
    SAMPLE_UNTIDY_POLYGON, /* with repeated and collinear points */
    SAMPLE_ROUNDED_BOX,
    SAMPLE_ROUNDED_POLYGON,
    SAMPLE_MANY_SIDED,
    SAMPLE_KINDS
} sample_kind;

/* Where the shapes of one case lie, and how large they are. */
typedef struct setting {
    graze_vec2 center;
    float unit;           /* a power of two; shapes span a few of these */
    bool on_lattice;      /* whole units and quarter turns, so that exact touching is common */
    graze_rotation frame; /* what the whole lattice is turned by */
} setting;

typedef struct point_store {
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES + 1];
} point_store;

/* The shapes borrow from the stores, so a pair is never copied. */
typedef struct sample_pair {
    setting where;
    placed a, b;
    point_store store_a, store_b;
} sample_pair;

/* `value`, moved by that many floats. */
float floats_away(float value, int32_t count);

/* From subnormal to huge, and from the origin to the limit. */
setting random_setting(rng *random);
/* Up to `units` long on each axis. */
graze_vec2 random_vector(rng *random, setting where, int32_t units);
graze_transform random_transform(rng *random, setting where, bool scale_evenly);
placed random_placed(rng *random, setting where, sample_kind kind, point_store *store);

/* As `index` counts up, the kinds run through every pair. */
void random_pair_in(rng *random, setting where, int32_t index, sample_pair *out);
void random_pair(rng *random, int32_t index, sample_pair *out);

typedef bool pair_question(placed a, placed b, const void *context);
/* Moves b between two positions, to a float or so from where the answer changes. */
void move_to_brink(rng *random, sample_pair *pair, graze_vec2 yes, graze_vec2 no, pair_question *ask,
                   const void *context);
/* Leaves the pair touching, or a float or so from it. */
void bring_to_touch(rng *random, sample_pair *pair);
/* The position at which the middle of b lies on the middle of a. */
graze_vec2 centered_position(placed a, placed b);

static inline placed placed_at(graze_shape shape, float x, float y)
{
    return (placed){shape, {{x, y}, {1, 0}, {1, 1}}};
}

static inline placed box_between(float x0, float y0, float x1, float y1)
{
    return placed_at(graze_box((x1 - x0) / 2, (y1 - y0) / 2), (x0 + x1) / 2, (y0 + y1) / 2);
}

#endif
