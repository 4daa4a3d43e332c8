/* What a map's tile ids stand for. A kind is a few convex pieces, in tiles, and never changes. */
#ifndef GRAZE_TILE_KINDS_H
#define GRAZE_TILE_KINDS_H

#include "shapes/piece_table.h"

#include <graze/tiles.h>

enum { ALL_FLIPS = GRAZE_TILE_FLIP_X | GRAZE_TILE_FLIP_Y | GRAZE_TILE_FLIP_DIAGONAL };

/* Opposite sides differ in their low bit. */
typedef enum tile_side { SIDE_MIN_X, SIDE_MAX_X, SIDE_MIN_Y, SIDE_MAX_Y, NO_SIDE } tile_side;

typedef struct tile_kind {
    int32_t first_piece, piece_count;
    int32_t first_edge, edge_count; /* those that its own pieces leave exposed */
    graze_aabb box;                 /* radius included */
    graze_vec2 facing;
    uint64_t category;
    bool is_sensor;
    bool is_solid;        /* neither a sensor nor one-way, so that it hides its neighbours' edges */
    bool is_full;         /* its only exposed edges are its tile's four sides */
    uint8_t sealed_sides; /* a bit for each tile_side that it covers from end to end */
} tile_kind;

typedef struct tile_kinds {
    tile_kind *items;
    piece_table table;
    graze_aabb *piece_boxes;
    float overhang;      /* how far any reaches out of its tile */
    float radius;        /* the largest */
    uint64_t categories; /* all that kinds have of their own */
    bool has_sensors;
    uint64_t hash;
} tile_kinds;

/* The kinds start all zero, and are the caller's to release whatever the status. */
graze_status graze_kinds_build(tile_kinds *kinds, memory *heap, const graze_tiles_def *def, graze_fault *fault);
graze_status graze_kinds_clone(tile_kinds *to, memory *heap, const tile_kinds *from);
void graze_kinds_release(tile_kinds *kinds, memory *heap);

/* Whether any has several pieces. */
static inline bool kinds_have_parts(const tile_kinds *kinds)
{
    return array_count(kinds->table.pieces) > array_count(kinds->items);
}

static inline graze_vec2 flip_direction(graze_vec2 v, uint32_t flips)
{
    v = flips & GRAZE_TILE_FLIP_DIAGONAL ? (graze_vec2){v.y, v.x} : v;
    return (graze_vec2){flips & GRAZE_TILE_FLIP_X ? 0 - v.x : v.x, flips & GRAZE_TILE_FLIP_Y ? 0 - v.y : v.y};
}

static inline graze_vec2 flip_point(graze_vec2 p, uint32_t flips)
{
    graze_vec2 corner = {flips & GRAZE_TILE_FLIP_X ? 1.0f : 0.0f, flips & GRAZE_TILE_FLIP_Y ? 1.0f : 0.0f};
    return flips ? point_add(corner, flip_direction(p, flips)) : p;
}

static inline graze_aabb flip_box(graze_aabb box, uint32_t flips)
{
    return flips ? box_union(box_at(flip_point(box.min, flips)), box_at(flip_point(box.max, flips))) : box;
}

static inline bool flips_mirror(uint32_t flips)
{
    return (flips ^ flips >> 1 ^ flips >> 2) & 1;
}

/* The side of the kind that its flips bring to this side of the tile. */
static inline tile_side unflip_side(tile_side side, uint32_t flips)
{
    uint32_t mirrored = (uint32_t)side ^ (flips & (side < SIDE_MIN_Y ? GRAZE_TILE_FLIP_X : GRAZE_TILE_FLIP_Y) ? 1 : 0);
    return (tile_side)(flips & GRAZE_TILE_FLIP_DIAGONAL ? mirrored ^ 2 : mirrored);
}

/* The side of its tile that an edge lies on, and faces out of. */
static inline tile_side side_of_edge(graze_vec2 from, graze_vec2 to)
{
    if (from.x == to.x && from.x == (from.y < to.y ? 1.0f : 0.0f))
        return from.x == 0 ? SIDE_MIN_X : SIDE_MAX_X;
    if (from.y == to.y && from.y == (from.x > to.x ? 1.0f : 0.0f))
        return from.y == 0 ? SIDE_MIN_Y : SIDE_MAX_Y;
    return NO_SIDE;
}

#endif
