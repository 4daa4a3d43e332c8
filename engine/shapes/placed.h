/* Any shape at a transform, seen as convex pieces in world space: one, a compound's, or a tile map's. */
#ifndef GRAZE_PLACED_H
#define GRAZE_PLACED_H

#include "shapes/compound.h"
#include "shapes/tilemap.h"

/* Many pieces in local space. One of the two pointers is set. */
typedef struct composite {
    graze_compound *compound;
    tilemap *tiles;
    graze_vec2 offset; /* added to every vertex */
    float radius;      /* added to every radius */
} composite;

typedef struct placed_shape {
    composite parts; /* all zero if it is convex */
    graze_transform at;
    graze_vec2 one_way; /* local; if it is not zero, every piece faces this way */
    bool drops_through; /* when it is cast, one-way pieces do not stop it */
    piece whole;        /* the piece if it is convex; else only its bounds count, which may be loose */
} placed_shape;

/* Returns false to stop. */
typedef bool piece_visitor(void *context, const piece *found);

static inline bool placed_is_convex(const placed_shape *f)
{
    return !f->parts.compound && !f->parts.tiles;
}

/* Checks a shape and a transform together, and leaves the shape in local space. */
graze_status graze_placed_check(const graze_shape *shape, const graze_transform *at, placed_shape *out);
/* Takes a placed shape from local space to world space, in place. */
void graze_placed_transform(placed_shape *f, const graze_transform *at);
/* Both of those. */
graze_status graze_placed_from_shape(const graze_shape *shape, const graze_transform *at, placed_shape *out);

extent graze_composite_extent(const composite *parts);
graze_aabb graze_composite_bounds(const composite *parts, const graze_transform *at);

/* The piece with this index, in `storage` or in the shape itself. */
const piece *graze_placed_piece(const placed_shape *f, int32_t index, piece *storage);

/* Visits each piece that the swept box meets, and perhaps others near it. False if the visitor stopped it. */
bool graze_placed_search(const placed_shape *f, const swept_box *where, piece_visitor *visit, void *context);

static inline bool placed_search_box(const placed_shape *f, graze_aabb box, piece_visitor *visit, void *context)
{
    swept_box where = swept_box_at(box);
    return graze_placed_search(f, &where, visit, context);
}

static inline extent placed_extent(const placed_shape *local)
{
    return placed_is_convex(local) ? piece_extent(&local->whole) : graze_composite_extent(&local->parts);
}

/* Makes `f` a convex shape. The caller fills in its piece. */
static inline piece *placed_of_piece(placed_shape *f)
{
    f->parts = (composite){0};
    f->at = IDENTITY;
    f->one_way = (graze_vec2){0, 0};
    f->drops_through = false;
    return &f->whole;
}

/* A local shape at a transform. */
static inline void placed_copy_at(placed_shape *to, const placed_shape *local, const graze_transform *at)
{
    memcpy(to, local, offsetof(placed_shape, whole));
    if (placed_is_convex(local))
        piece_copy(&to->whole, &local->whole);
    graze_placed_transform(to, at);
}

#endif
