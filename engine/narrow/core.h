/* Whether a convex piece meets a box or a disc, one edge a lane. It is all that a query wants to know. */
#ifndef GRAZE_CORE_H
#define GRAZE_CORE_H

#include "math/query_bounds.h"
#include "shapes/columns.h"

enum { MAX_CORE_VERTICES = 32 }; /* each has a bit in a word */

/* A piece with no more vertices than that, no extra points and no tiny edge. */
typedef struct piece_core {
    const float *x, *y;
    int32_t count;
    float radius;
} piece_core;

static inline bool piece_has_plain_core(const piece *p)
{
    return p->count <= MAX_CORE_VERTICES && p->extra_count == 0 && !p->is_tiny;
}

/* A circle or a point. */
static inline bool placed_is_disc(const placed_shape *shape)
{
    return placed_is_convex(shape) && shape->whole.count + shape->whole.extra_count == 1;
}

/* A solid circle or point about its own origin. */
static inline bool local_is_circle(const local_shape *local)
{
    return local_is_convex(local) && local->polygon.count == 1 && point_is_zero(local->polygon.points[0]) &&
           point_is_zero(local->one_way);
}

static inline piece_core core_of_piece(const piece *p)
{
    return (piece_core){p->x, p->y, p->count, p->radius};
}

/* For a tag of the columns. `unwanted` are other bits that rule it out. */
static inline bool tag_has_plain_core(uint32_t tag, uint32_t unwanted)
{
    return (tag & (TAG_COUNT | TAG_EXTRA | TAG_TINY | unwanted)) <= MAX_CORE_VERTICES << TAG_COUNT_SHIFT &&
           tag_form(tag) != FORM_COMPOSITE;
}

GRAZE_INLINE piece_core columns_core(const shape_columns *shapes, uint32_t slot)
{
    uint32_t tag = shapes->tags[slot];
    if (tag_class(tag) == CLASS_CIRCLE) {
        const world_disc *disc = &shapes->discs[slot];
        return (piece_core){&disc->center.x, &disc->center.y, 1, disc->radius};
    }
    vertex_run run = columns_vertices(shapes, slot, tag_form(tag));
    return (piece_core){run.x, run.y, (int32_t)((tag & TAG_COUNT) >> TAG_COUNT_SHIFT),
                        GRAZE_UNLIKELY(tag_class(tag) >= CLASS_ROUNDED) ? shapes->sources[slot].radius : 0};
}

/* A bit for each vertex. */
static inline uint32_t core_bits(const piece_core *core)
{
    return UINT32_MAX >> (MAX_CORE_VERTICES - core->count);
}

typedef enum core_verdict { CORE_APART, CORE_MEETS, CORE_UNCERTAIN } core_verdict;

/* Both take a core with 2 or more vertices. For a box it has no radius, and its bounds meet the box. */
typedef core_verdict core_box_kernel(const piece_core *core, const graze_aabb *box);
typedef core_verdict core_disc_kernel(const piece_core *core, graze_vec2 center, float radius);

DECLARE_KERNEL(core_box_kernel, graze_core_meets_box);
DECLARE_KERNEL(core_disc_kernel, graze_core_meets_disc);

#endif
