/* A piece as a character's position sees it: the Minkowski difference of the piece and the character's shape. The
 * character overlaps the piece exactly where its position is inside that. All of this is in double. */
#ifndef GRAZE_OBSTACLE_H
#define GRAZE_OBSTACLE_H

#include "narrow/minkowski.h"

/* The skin is how far two surfaces may be from each other, and still count as one. It is this share of the largest
 * coordinate in play, or 8 float steps: two pieces that were meant to be flush each round a few times... */
#define SKIN_OF_COORDINATE (8.0 * FLT_EPSILON)
/* ...and this share of the character's size, for pieces a few hundred times as large, whose far ends round more... */
#define SKIN_OF_SIZE 0x1p-15
/* ...and this share of the piece's own coordinates, which is some hundred roundings in double. */
#define SKIN_OF_PIECE 0x1p-44

/* In skins. A character that is thinner than this could pass for being on either side of a thin wall... */
#define THIN_CHARACTER 4
/* ...so its obstacles are padded by this much. */
#define THIN_PADDING 3

/* The sine below which a direction runs along a plane: a tangent that was worked out in double is that good. */
#define PARALLEL_SINE 0x1p-40

/* A character's shape, about its position. */
typedef struct silhouette {
    piece hull;
    double size;      /* the longer side of its bounds */
    double thickness; /* no more than its least width */
    float magnitude;  /* of its coordinates where it starts */
    graze_aabb range; /* about where the move may take it */
} silhouette;

/* A side of an obstacle's core, from its corner to the next face's. */
typedef struct obstacle_face {
    vec corner, normal;
    uint8_t piece_vertex, hull_vertex; /* whose difference the corner is */
    bool is_edge;                      /* it is an edge of the piece, and not only of the character */
} obstacle_face;

typedef struct obstacle {
    piece piece;
    uint32_t slot;
    double skin, padding;
    double radius;      /* around the core, with the padding */
    vec low, high;      /* around all positions that touch it */
    int32_t face_count; /* 0 for a disc, which has a corner all the same; -1 until the faces are worked out */
    obstacle_face *faces;
} obstacle;

/* The shortest way from an obstacle to a position. */
typedef struct obstacle_gap {
    vec normal;
    double gap; /* negative inside */
    int32_t face;
    bool is_round; /* it is from the arc around that face's corner */
} obstacle_gap;

/* A line that a position may go along, or leave, without going into an obstacle. */
typedef struct contact_plane {
    vec normal;
    double leeway;   /* the sine by which a direction may head into it, and still only graze */
    bool is_edge;    /* as for a face */
    bool is_round;   /* it is an arc's tangent */
    bool is_surface; /* the character slides along it: it is neither buried, nor the back of a one-way piece */
    bool is_floor;
} contact_plane;

enum { PLANES_A_SIDE = 2, MAX_CONTACT_PLANES = 1 + 2 * PLANES_A_SIDE };

/* All of an obstacle's planes within a skin of a position, the nearest first. Any one of them is a way past it. */
typedef struct plane_set {
    int32_t count;
    contact_plane items[MAX_CONTACT_PLANES];
} plane_set;

/* Where a line goes into an obstacle. */
typedef struct obstacle_entry {
    double distance; /* negative behind its start; DBL_MAX if it passes by, or cuts off no more than half a skin */
    int32_t face;    /* -1 on an arc */
} obstacle_entry;

static inline int32_t obstacle_room(const piece *p, const silhouette *shape)
{
    return p->count + shape->hull.count;
}

static inline double skin_at(const silhouette *shape, double magnitude)
{
    return SKIN_OF_COORDINATE * max_double(magnitude, shape->magnitude) + SKIN_OF_SIZE * shape->size + FLT_MIN;
}

/* A position this far inside was there before: the character is passing through the piece, or is buried in it. */
static inline bool is_deep_in(const obstacle *o, double gap)
{
    return gap < -2 * o->skin - o->padding;
}

static inline bool planes_block(const plane_set *planes, vec unit_direction)
{
    double most = -DBL_MAX, leeway = 0;
    for (const contact_plane *p = planes->items; p < planes->items + planes->count; p++) {
        double rate = vec_dot(p->normal, unit_direction);
        leeway = rate > most ? p->leeway : leeway;
        most = max_double(rate, most);
    }
    return most < -leeway;
}

/* All but its faces, which get obstacle_room. It borrows the piece's points. */
void graze_obstacle_start(obstacle *o, const piece *p, uint32_t slot, const silhouette *shape, obstacle_face *room);
void graze_obstacle_build(obstacle *o, const silhouette *shape);

obstacle_gap graze_obstacle_gap(const obstacle *o, vec position);
void graze_obstacle_planes(const obstacle *o, vec position, const obstacle_gap *nearest, plane_set *out);
obstacle_entry graze_obstacle_entry(const obstacle *o, vec from, vec unit_direction);

/* The middle of where the character touches the piece, on the piece, and how long a stretch that is. */
vec graze_obstacle_point(const obstacle *o, const silhouette *shape, vec position, const obstacle_gap *nearest,
                         double *width);

#endif
