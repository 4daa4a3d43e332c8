/* Pieces as the narrow-phase kernels read them, away from any columns. */
#ifndef GRAZE_RECORD_H
#define GRAZE_RECORD_H

#include "math/error_bounds.h"
#include "shapes/columns.h"

/* A piece of any class but the general one. Its x comes first, and a circle is a world_disc. */
typedef union piece_record {
    world_hull hull;
    world_disc disc;
    float words[16];
} piece_record;

enum { DISCS_A_RECORD = sizeof(piece_record) / sizeof(world_disc) };

/* Its place in an array, as a kernel counts: for a circle, in discs. */
GRAZE_INLINE uint32_t record_slot(uint32_t index, shape_class class)
{
    return index + (index * (DISCS_A_RECORD - 1) & (0 - (uint32_t)(class == CLASS_CIRCLE)));
}

/* Among a record's words, where its y begins. There is a hex digit for each class. */
static inline uint32_t record_run(shape_class class)
{
    return 0x82484441u >> 4 * class & 15;
}

/* And where its radius is, unless it is an oct. */
static inline uint32_t record_radius_word(shape_class class)
{
    return 0xF4FFFFF2u >> 4 * class & 15;
}

/* A piece in world space, and all that a contact needs to know of the shape that it is of. */
typedef struct contact_piece {
    const placed_composite *placed; /* NULL if it is a convex shape */
    const piece_filter *filter;     /* of a tile map that has its own */
    const float *x, *y;
    piece_id id;
    graze_vec2 facing; /* of a one-way convex shape; a composite is asked for its own */
    float radius;
    uint16_t count;
    uint8_t class;
    uint8_t traits; /* a sum of those below */
} contact_piece;

enum {
    PIECE_IS_ONE_WAY = 1,
    PIECE_IS_SENSOR = 2,
    PIECE_IS_THIN = 4,
    PIECE_IS_RENUMBERED = 8,
    PIECE_IS_WALLED_IN = 16 /* it is known that no exposed edge touches it */
};

static inline uint8_t traits_of_piece(const piece *p)
{
    return (uint8_t)((piece_is_one_way(p) ? PIECE_IS_ONE_WAY : 0) | (p->is_sensor ? PIECE_IS_SENSOR : 0) |
                     (piece_has_area(p) ? 0 : PIECE_IS_THIN) | (p->is_renumbered ? PIECE_IS_RENUMBERED : 0));
}

static inline graze_vec2 contact_point(const contact_piece *p, int32_t vertex)
{
    return (graze_vec2){p->x[vertex], p->y[vertex]};
}

/* Around its vertices, without the radius. */
static inline graze_aabb contact_core_box(const contact_piece *p)
{
    graze_aabb box = EMPTY_BOX;
    for (int32_t i = 0; i < p->count; i++)
        box = box_union(box, box_at(contact_point(p, i)));
    return box;
}

/* The frame of a rect, from its vertices. */
static inline void hull_frame_rect(world_hull *hull)
{
    const float *x = hull->quad.x, *y = hull->quad.y;
    graze_aabb box = box_union(box_at((graze_vec2){x[0], y[0]}), box_at((graze_vec2){x[2], y[2]}));
    graze_vec2 half = {(box.max.x - box.min.x) / 2, (box.max.y - box.min.y) / 2};
    hull->quad.center = point_add(box.min, half);
    hull->quad.axis = (graze_vec2){(float)sign_of(x[1] - x[0]), (float)sign_of(y[1] - y[0])};
    hull->quad.half_size = x[0] == x[1] ? (graze_vec2){half.y, half.x} : half;
    hull->quad.slack = box_magnitude(box) * BOX_PLACE_ERROR + (half.x + half.y) * BOX_SIZE_ERROR;
}

static inline bool piece_is_general(const piece *p)
{
    return p->is_renumbered || p->is_tiny || p->count > (p->radius > 0 ? 4 : 8);
}

/* Writes a piece as the narrow-phase kernels read it, unless its class, which it gives, is the general one. */
shape_class graze_write_record(const piece *p, world_disc *disc, world_hull *hull);
/* The same, with the very class and bits that it would have in a slot. `p` is `local` at that transform. */
shape_class graze_write_slot_record(const piece *p, const local_polygon *local, shape_form form,
                                    const graze_transform *at, piece_record *record);

/* Only the frame of a box without a radius, whose largest world coordinate is at most `magnitude`. */
shape_class graze_write_box_frame(const local_polygon *box, const graze_transform *at, float magnitude,
                                  world_hull *hull);

/* Brings the listed pieces of composites to world space: each fills in its record, and all that follows its id. One
 * that is too large or too thin for a record gets only the general class. */
typedef void place_kernel(contact_piece *pieces, piece_record *records, const uint16_t *list, int32_t count);

DECLARE_KERNEL(place_kernel, graze_place_pieces);

#endif
