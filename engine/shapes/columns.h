/* Many convex shapes as columns, one slot each: the layout that the vector kernels work on. */
#ifndef GRAZE_COLUMNS_H
#define GRAZE_COLUMNS_H

#include "shapes/piece.h"
#include "simd/backend.h"

/* How a shape is stored, which picks its transform kernel. */
typedef enum shape_form {
    FORM_CIRCLE,
    FORM_BOX,
    FORM_CAPSULE,
    FORM_QUAD,  /* 3 or 4 vertices */
    FORM_OCT,   /* 5 to 8 */
    FORM_LARGE, /* more */
    FORM_COMPOUND,
    FORM_TILES,
    FORM_COUNT
} shape_form;

/* What a shape is at its present pose, which picks its narrow-phase kernel. Boxes and polygons are
 * robustly convex: so thick that rounding has left them strictly convex. */
typedef enum shape_class {
    CLASS_CIRCLE,
    CLASS_RECT, /* a box whose edges follow the axes */
    CLASS_BOX,
    CLASS_QUAD,
    CLASS_OCT,
    CLASS_ROUNDED, /* a box or quad with a radius, which those above lack */
    CLASS_CAPSULE, /* or a segment; its ends are apart */
    CLASS_GENERAL, /* everything else */
    CLASS_COUNT
} shape_class;

/* A proxy key is one word that says all that pair sorting needs: slot, class, and for a CLASS_RECT which
 * vertex is its lower corner. The top bits belong to the owner of the columns. */
enum { PROXY_CLASS_SHIFT = 24, PROXY_CORNER_SHIFT = 27 };
#define PROXY_SLOT 0x00FFFFFFu
#define PROXY_CLASS 0x07000000u
#define PROXY_CORNER 0x18000000u
#define PROXY_STATIC 0x20000000u
#define PROXY_FILTERED 0x40000000u /* its filter may turn a pair down */
#define PROXY_SENSOR 0x80000000u

static inline shape_class proxy_class(uint32_t proxy)
{
    return (shape_class)((proxy & PROXY_CLASS) >> PROXY_CLASS_SHIFT);
}

typedef struct shape_pose {
    graze_vec2 position;
    graze_rotation rotation;
} shape_pose;

/* A shape in local space. Its vertices are reversed while its scale mirrors, so they turn the same way
 * in the world. */
typedef struct shape_source {
    graze_vec2 scale;
    float radius;       /* in world space */
    float robust_range; /* it is robustly convex while its world coordinates are below this in size */
    union {
        graze_aabb box; /* vertices 0 and 2 of a box; a capsule's ends; a circle's centre twice */
        struct {
            uint32_t start; /* of its block in `vertices` */
            int32_t count;
        } polygon;
    } core;
} shape_source;

typedef struct world_disc {
    graze_vec2 center;
    float radius, unused;
} world_disc;

/* The world vertices of up to 8, padded with the first. */
typedef union world_corners {
    struct {
        float x[8], y[8];
    } oct;
    struct {
        float x[4], y[4];
        /* The ideal box that a FORM_BOX's vertices were rounded from. */
        graze_vec2 center, axis, half_size;
        float slack, unused; /* how far the two can differ, together with the error of a test on it */
    } quad;
    struct {
        graze_vec2 ends[2];
        float radius, unused[3];
    } capsule;
} world_corners;

typedef struct shape_columns {
    shape_pose *poses;
    shape_source *sources;
    float *vertices; /* polygons' blocks: local x, local y, and for FORM_LARGE world x and world y */
    /* What the transform kernels make of those. */
    uint32_t *proxies;
    graze_aabb *bounds;
    world_disc *discs;
    world_corners *corners;
} shape_columns;

/* The length of each run in a polygon's block, which is padded with its first vertex. */
static inline int32_t block_run(int32_t vertex_count)
{
    int32_t run = 4;
    while (run < vertex_count)
        run *= 2;
    return run;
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

shape_form graze_form_of(const piece *local);

/* Stores a local piece at a scale. A polygon's block starts at `start`. */
void graze_columns_store(const shape_columns *shapes, uint32_t slot, shape_form form, uint32_t start,
                         const piece *local, graze_vec2 scale);
/* The points that were stored. The radius is left at 0. */
void graze_columns_local(const shape_columns *shapes, uint32_t slot, shape_form form, piece *local);
/* The solid world piece of a slot that has been placed. */
void graze_columns_piece(const shape_columns *shapes, uint32_t slot, shape_form form, piece *world);

/* Works out the world vertices, bounds and class of 1 or more slots of one convex form. The list has
 * MAX_LANES spare items. */
typedef void shape_kernel(const shape_columns *shapes, shape_form form, uint32_t *slots, int32_t count);
DECLARE_KERNEL(shape_kernel, graze_transform_shapes);

#endif
