/* What the narrow phase finds out about one pair of pieces. */
#ifndef GRAZE_RESULT_H
#define GRAZE_RESULT_H

#include "shapes/piece.h"

#include <graze/contact.h>

typedef enum pair_outcome {
    OUTCOME_APART,
    OUTCOME_NEAR, /* separate, but within the margin */
    OUTCOME_TOUCHING,
    OUTCOME_OVERLAPPING
} pair_outcome;

/* The parts of a result's `info`. The edges are those of a and b that face each other. */
enum { INFO_OUTCOME = 3, INFO_TWO_POINTS = 4, INFO_EDGE_A_SHIFT = 16, INFO_EDGE_B_SHIFT = 24 };

/* A point's id is a's feature, with b's above it. Vertex i is feature 2 i, and edge i is 2 i + 1. Above those are the
 * parts of a tile that the pieces are, as far as there are bits for them. */
enum { FEATURE_BITS = 9, FEATURE_MASK = (1 << FEATURE_BITS) - 1 };
enum { PART_SHIFT = 2 * FEATURE_BITS, PART_BITS = 7, PART_MASK = (1 << PART_BITS) - 1 };

/* Above the graze_contact_flag bits of a result. */
enum { RESULT_WAS_EXACT = 128 };

#define MAX_SLOT 0xFFFFFFu

typedef struct pair_names {
    uint32_t a : 24, flags : 8; /* a and b are the caller's own numbers for the two shapes */
    uint32_t b;
    int32_t piece_a, piece_b;
} pair_names;

/* The kernels write it in groups of four words, from `normal` on. Only `info` counts if the pieces are apart. */
typedef struct pair_result {
    pair_names names;
    graze_vec2 normal;
    float depth; /* negative when they are near */
    uint32_t info;
    graze_manifold_point points[2];
} pair_result;

static inline pair_outcome result_outcome(const pair_result *result)
{
    return (pair_outcome)(result->info & INFO_OUTCOME);
}

static inline void result_set_outcome(pair_result *result, pair_outcome outcome)
{
    result->info = (result->info & ~(uint32_t)INFO_OUTCOME) | outcome;
}

static inline graze_relation outcome_relation(pair_outcome outcome)
{
    return (graze_relation)max_int((int32_t)outcome - 1, GRAZE_SEPARATE);
}

static inline uint32_t result_flags(const pair_result *result)
{
    uint32_t flags = result->names.flags;
    return (flags & ~(uint32_t)RESULT_WAS_EXACT) | (result_outcome(result) == OUTCOME_NEAR ? GRAZE_CONTACT_NEAR : 0u);
}

/* Which of two pairs of pieces stands for their shapes. A contact with the surface comes before a buried one, however
 * deep. */
static inline bool result_outranks(const pair_result *result, const pair_result *other)
{
    int32_t rank = 2 * (int32_t)result_outcome(result) - !!(result->names.flags & GRAZE_CONTACT_BURIED);
    int32_t other_rank = 2 * (int32_t)result_outcome(other) - !!(other->names.flags & GRAZE_CONTACT_BURIED);
    return rank > other_rank || (rank == other_rank && result->depth > other->depth);
}

/* Of pieces that are not apart. */
GRAZE_INLINE void result_to_manifold(const pair_result *result, graze_manifold *out)
{
    out->relation = outcome_relation(result_outcome(result));
    out->normal = result->normal;
    out->depth = result->depth;
    out->point_count = result->info & INFO_TWO_POINTS ? 2 : 1;
    memcpy(out->points, result->points, sizeof out->points);
}

/* The same point's id, as seen from b. */
static inline uint32_t flip_point_id(uint32_t id)
{
    uint32_t parts = id >> PART_SHIFT;
    return (id >> FEATURE_BITS & FEATURE_MASK) | (id & FEATURE_MASK) << FEATURE_BITS |
           (parts >> PART_BITS | (parts & PART_MASK) << PART_BITS) << PART_SHIFT;
}

#endif
