/* Many shapes as columns, one slot each: the layout that the vector kernels work on. */
#ifndef GRAZE_COLUMNS_H
#define GRAZE_COLUMNS_H

#include "math/error_bounds.h"
#include "shapes/placed.h"
#include "simd/backend.h"

/* How a shape is stored, which picks its transform kernel. */
typedef enum shape_form {
    FORM_CIRCLE,
    FORM_BOX,
    FORM_CAPSULE,
    FORM_QUAD,  /* 3 or 4 vertices */
    FORM_OCT,   /* 5 to 8 */
    FORM_LARGE, /* more */
    FORM_COMPOSITE,
    FORM_COUNT
} shape_form;

/* What a shape is at its present pose, which picks its narrow-phase kernel. */
typedef enum shape_class {
    CLASS_CIRCLE,
    CLASS_RECT, /* a box whose edges follow the axes */
    CLASS_BOX,
    CLASS_QUAD,
    CLASS_OCT,
    CLASS_ROUNDED, /* a box or quad with a radius, which those above lack */
    CLASS_CAPSULE, /* or a segment */
    CLASS_GENERAL, /* everything else */
    CLASS_COUNT
} shape_class;

/* A slot's tag is one word that says all that a frame needs to know besides its geometry. */
enum { TAG_FORM_SHIFT = 3, TAG_COUNT_SHIFT = 6, TAG_EXTRA_SHIFT = 15 };
#define TAG_CLASS 0x00000007u
#define TAG_FORM 0x00000038u
#define TAG_COUNT 0x00007FC0u /* these three are its hull_fit */
#define TAG_EXTRA 0x007F8000u
#define TAG_TINY 0x00800000u
#define TAG_POSED (TAG_CLASS | TAG_COUNT | TAG_EXTRA | TAG_TINY) /* what the transform kernels set */
#define TAG_ONE_WAY 0x01000000u
#define TAG_OWNED 0xFE000000u /* by the owner of the columns */

typedef struct shape_pose {
    graze_vec2 position;
    graze_rotation rotation;
} shape_pose;

/* A shape in local space. Its vertices are reversed while its scale mirrors, so they turn the same way
 * in the world. */
typedef struct shape_source {
    graze_vec2 scale;
    float radius; /* in world space */
    float robust_range;
    union {
        graze_aabb box; /* vertices 0 and 2 of a box; a capsule's ends; a circle's centre twice */
        struct {
            uint32_t start; /* of its block in `vertices`; of a composite, its place among those */
            int32_t count;
        } polygon;
    } core;
} shape_source;

/* What few frames read. */
typedef struct shape_traits {
    graze_vec2 one_way; /* local */
    float radius;       /* local, of a convex shape */
    float thickness;    /* likewise */
} shape_traits;

typedef struct world_disc {
    graze_vec2 center;
    float radius, unused;
} world_disc;

/* The world vertices of up to 8, padded with the first. */
typedef union world_hull {
    struct {
        float x[8], y[8];
    } oct;
    struct {
        float x[4], y[4];
        /* The ideal box that a box's vertices were rounded from. */
        graze_vec2 center, axis, half_size;
        float slack; /* how far the two can differ, together with the error of a test on it */
        float radius;
    } quad;
    struct {
        float x[2], y[2];
        float radius, unused[3];
    } capsule;
} world_hull;

/* `discs`, `hulls` and `vertices` have MAX_LANES readable floats past their end. */
typedef struct shape_columns {
    shape_pose *poses;
    shape_source *sources;
    shape_traits *traits;
    float *vertices; /* polygons' blocks: local x, local y, and for FORM_LARGE world x and world y */
    placed_composite *composites;
    /* What the transform kernels make of those. */
    uint32_t *tags;
    graze_aabb *bounds;
    world_disc *discs;
    world_hull *hulls;
} shape_columns;

static inline shape_class tag_class(uint32_t tag)
{
    return (shape_class)(tag & TAG_CLASS);
}
static inline shape_form tag_form(uint32_t tag)
{
    return (shape_form)((tag & TAG_FORM) >> TAG_FORM_SHIFT);
}

/* The length of each run in a polygon's block, which is padded with its first vertex. */
static inline int32_t block_run(int32_t vertex_count)
{
    return vertex_count <= 4 ? 4 : 2 << highest_bit((uint32_t)vertex_count - 1);
}

/* In floats. */
static inline int32_t block_size(int32_t vertex_count)
{
    return block_run(vertex_count) * (vertex_count > 8 ? 4 : 2);
}

static inline bool form_has_block(shape_form form)
{
    return form >= FORM_QUAD && form <= FORM_LARGE;
}

static inline graze_transform columns_transform(const shape_columns *shapes, uint32_t slot)
{
    return (graze_transform){shapes->poses[slot].position, shapes->poses[slot].rotation, shapes->sources[slot].scale};
}

static inline placed_composite *columns_composite(const shape_columns *shapes, uint32_t slot)
{
    return &shapes->composites[shapes->sources[slot].core.polygon.start];
}

/* Where the world vertices of a convex slot are. */
typedef struct vertex_run {
    float *x, *y;
} vertex_run;

static inline vertex_run columns_vertices(const shape_columns *shapes, uint32_t slot, shape_form form)
{
    if (form == FORM_LARGE) {
        ptrdiff_t run = block_run(shapes->sources[slot].core.polygon.count);
        float *x = shapes->vertices + shapes->sources[slot].core.polygon.start + 2 * run;
        return (vertex_run){x, x + run};
    }
    /* A byte for each form: how many floats after x its y begins. */
    float *x = form == FORM_CIRCLE ? (float *)&shapes->discs[slot] : (float *)&shapes->hulls[slot];
    return (vertex_run){x, x + (UINT64_C(0x0804020401) >> 8 * form & 255)};
}

/* The piece of a convex slot. It is written in place, since a copy would wait for its small fields to be stored. */
GRAZE_INLINE void columns_read_piece(const shape_columns *shapes, uint32_t slot, piece *p)
{
    uint32_t tag = shapes->tags[slot];
    vertex_run run = columns_vertices(shapes, slot, tag_form(tag));
    *p = (piece){.x = run.x, .y = run.y};
    p->count = (int32_t)((tag & TAG_COUNT) >> TAG_COUNT_SHIFT);
    p->extra_count = (int32_t)((tag & TAG_EXTRA) >> TAG_EXTRA_SHIFT);
    p->is_tiny = tag & TAG_TINY;
    p->is_renumbered = tag_class(tag) == CLASS_GENERAL;
    p->bounds = shapes->bounds[slot];
    /* The source may be out of the cache. */
    if (tag_class(tag) == CLASS_CIRCLE)
        p->radius = shapes->discs[slot].radius;
    else if (tag_class(tag) >= CLASS_ROUNDED)
        p->radius = shapes->sources[slot].radius;
    if (GRAZE_UNLIKELY(tag & TAG_ONE_WAY)) {
        graze_transform at = columns_transform(shapes, slot);
        p->facing = transform_normal(&at, shapes->traits[slot].one_way);
    }
}

GRAZE_INLINE piece columns_piece(const shape_columns *shapes, uint32_t slot)
{
    piece p;
    columns_read_piece(shapes, slot, &p);
    return p;
}

GRAZE_INLINE placed_shape columns_placed(const shape_columns *shapes, uint32_t slot, piece_filter filter)
{
    if (tag_form(shapes->tags[slot]) != FORM_COMPOSITE)
        return placed_of_piece(columns_piece(shapes, slot));
    return (placed_shape){{columns_composite(shapes, slot), filter}, {.bounds = shapes->bounds[slot]}};
}

shape_form graze_form_of(const local_shape *local);

/* Stores a shape at a scale, for the slot to be transformed next. `start` is where a polygon's block starts, or a
 * composite's place among those. */
void graze_columns_store(const shape_columns *shapes, uint32_t slot, uint32_t start, const local_shape *local,
                         graze_vec2 scale);
/* The shape that was stored. */
void graze_columns_local(const shape_columns *shapes, uint32_t slot, local_shape *out);

/* For a slot that was transformed, but is not robustly convex there: fits its hull, and gives its TAG_POSED.
 * `plain` is what that would have been. */
uint32_t graze_columns_refit(const shape_columns *shapes, uint32_t slot, uint32_t plain);

/* Works out the world vertices, bounds and class of 1 or more slots of one form. The list has MAX_LANES spare items. */
typedef void shape_kernel(const shape_columns *shapes, shape_form form, uint32_t *slots, int32_t count);
DECLARE_KERNEL(shape_kernel, graze_transform_shapes);

#endif
