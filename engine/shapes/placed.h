/* Any shape, in local space and at a transform: one convex piece, or a composite's many. */
#ifndef GRAZE_PLACED_H
#define GRAZE_PLACED_H

#include "shapes/composite.h"

typedef struct local_shape {
    composite parts;    /* all zero if it is convex */
    graze_vec2 one_way; /* if it is not zero, every piece faces this way */
    uint64_t category;  /* of the tiles that have none of their own */
    float thickness;    /* of the polygon; 0 if that is not known */
    local_polygon polygon;
} local_shape;

/* It borrows from a placed_storage, or from a world's columns. */
typedef struct placed_shape {
    composite_view parts; /* all zero if it is convex */
    piece whole;          /* the piece if it is convex; else only its bounds count, which may be loose */
} placed_shape;

typedef union placed_storage {
    piece_storage points;
    placed_composite parts;
} placed_storage;

/* One piece, and the shape that it is of. */
typedef struct child {
    const placed_shape *shape;
    const piece *piece;
} child;

static inline bool local_is_convex(const local_shape *local)
{
    return !local->parts.compound && !local->parts.tiles;
}

static inline bool placed_is_convex(const placed_shape *shape)
{
    return !shape->parts.placed;
}

static inline extent local_extent(const local_shape *local)
{
    return local_is_convex(local) ? polygon_extent(&local->polygon) : graze_composite_extent(&local->parts);
}

/* Makes it a solid convex shape. The caller fills in the polygon. */
static inline local_polygon *local_start(local_shape *local)
{
    local->parts = (composite){0};
    local->one_way = (graze_vec2){0, 0};
    local->category = 0;
    local->thickness = 0;
    return &local->polygon;
}

static inline placed_shape placed_of_piece(piece whole)
{
    return (placed_shape){.whole = whole};
}

static inline void place_convex(const local_shape *local, const graze_transform *at, piece_storage *storage, piece *out)
{
    const local_polygon *p = &local->polygon;
    graze_place_points(p->points, p->count, p->radius, at, local->thickness, storage, out);
    if (!point_is_zero(local->one_way))
        out->facing = transform_normal(at, local->one_way);
}

static inline void place_composite(const local_shape *local, const graze_transform *at, placed_composite *storage,
                                   placed_shape *out)
{
    graze_composite_start(storage, &local->parts, local->one_way, local->category);
    graze_composite_move(storage, at);
    *out = (placed_shape){.parts.placed = storage, .whole.bounds = storage->bounds};
}

/* Checks a shape and a transform together. */
graze_status graze_local_from_shape(const graze_shape *shape, const graze_transform *at, local_shape *out);
void graze_place(const local_shape *local, const graze_transform *at, placed_storage *storage, placed_shape *out);
/* Both of those. */
graze_status graze_placed_from_shape(const graze_shape *shape, const graze_transform *at, placed_storage *storage,
                                     placed_shape *out);

/* A piece of a composite, for as long as the storage lasts. */
typedef struct child_storage {
    piece piece;
    piece_storage points;
} child_storage;

static inline const piece *placed_piece(const placed_shape *shape, piece_id id, child_storage *storage)
{
    if (placed_is_convex(shape))
        return &shape->whole;
    graze_composite_piece(shape->parts.placed, id, &storage->points, &storage->piece);
    return &storage->piece;
}

/* Visits each piece that the swept box meets, and perhaps others near it. `around` is what the box is around, or NULL.
 * False if the visitor stopped it. */
bool graze_placed_search(const placed_shape *shape, const swept_box *where, const piece *around, piece_visitor *visit,
                         void *context);

static inline bool placed_search_box(const placed_shape *shape, graze_aabb box, piece_visitor *visit, void *context)
{
    swept_box where = swept_box_at(box);
    return graze_placed_search(shape, &where, NULL, visit, context);
}

/* Returns false to stop. */
typedef bool pair_visitor(void *context, child a, child b);

/* Visits the pairs of pieces whose bounds come within `margin`, in the order of a's and then of b's. False if the
 * visitor stopped it. */
bool graze_visit_pairs(const placed_shape *a, const placed_shape *b, float margin, pair_visitor *visit, void *context);

/* Visits the pairs of pieces that may be within *range of each other, roughly nearest first. The visitor may lower
 * the range. A piece of a is left out unless it `may_be_near`. */
bool graze_visit_near_pairs(const placed_shape *a, const placed_shape *b, const double *range,
                            piece_visitor *may_be_near, pair_visitor *visit, void *context);

#endif
