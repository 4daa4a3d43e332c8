/* Any shape at a transform, seen as convex pieces in world space: one, a compound's, or a tile map's. */
#ifndef GRAZE_FIGURE_H
#define GRAZE_FIGURE_H

#include "shapes/compound.h"
#include "shapes/tilemap.h"

/* Many pieces in local space. One of the two pointers is set. */
typedef struct assembly {
    graze_compound *compound;
    tilemap *tiles;
    graze_vec2 offset; /* added to every vertex */
    float radius;      /* added to every radius */
} assembly;

typedef struct figure {
    assembly parts; /* all zero if it is convex */
    graze_transform at;
    graze_vec2 one_way; /* local; if it is not zero, every piece faces this way */
    bool drops_through; /* when it is cast, one-way pieces do not stop it */
    piece whole;        /* the piece if it is convex; else only its bounds count, which may be loose */
} figure;

/* Returns false to stop. */
typedef bool piece_visitor(void *context, const piece *found);

static inline bool figure_is_convex(const figure *f)
{
    return !f->parts.compound && !f->parts.tiles;
}

/* Checks a shape and a transform together, and leaves the figure in local space. */
graze_status graze_figure_check(const graze_shape *shape, const graze_transform *at, figure *out);
/* Takes a figure from local space to world space, in place. */
void graze_figure_place(figure *f, const graze_transform *at);
/* Both of those. */
graze_status graze_figure_from_shape(const graze_shape *shape, const graze_transform *at, figure *out);

extent graze_assembly_extent(const assembly *parts);
graze_aabb graze_assembly_bounds(const assembly *parts, const graze_transform *at);

/* The piece with this index, in `storage` or in the figure itself. */
const piece *graze_figure_piece(const figure *f, int32_t index, piece *storage);

/* Visits each piece that the probe meets, and perhaps others near it. False if the visitor stopped it. */
bool graze_figure_search(const figure *f, const probe *where, piece_visitor *visit, void *context);

static inline bool figure_search_box(const figure *f, graze_aabb box, piece_visitor *visit, void *context)
{
    probe where = probe_at(box);
    return graze_figure_search(f, &where, visit, context);
}

static inline extent figure_extent(const figure *local)
{
    return figure_is_convex(local) ? piece_extent(&local->whole) : graze_assembly_extent(&local->parts);
}

/* Makes `f` a convex figure. The caller fills in its piece. */
static inline piece *figure_of_piece(figure *f)
{
    f->parts = (assembly){0};
    f->at = IDENTITY;
    f->one_way = (graze_vec2){0, 0};
    f->drops_through = false;
    return &f->whole;
}

/* A local figure at a transform. */
static inline void figure_place_copy(figure *to, const figure *local, const graze_transform *at)
{
    memcpy(to, local, offsetof(figure, whole));
    if (figure_is_convex(local))
        piece_copy(&to->whole, &local->whole);
    graze_figure_place(to, at);
}

#endif
