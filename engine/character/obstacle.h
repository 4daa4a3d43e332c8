/* A piece as a character's position sees it: the Minkowski difference of the piece and the character's shape. The
 * character overlaps the piece exactly where its position is inside that. All of this is in double. */
#ifndef GRAZE_OBSTACLE_H
#define GRAZE_OBSTACLE_H

#include "shapes/piece.h"

/* The skin is how far two surfaces may be from each other, and still count as one. It is this share of the largest
 * coordinate in play, or 8 float steps: two pieces that were meant to be flush each round a few times... */
#define SKIN_OF_COORDINATE (8.0 * FLT_EPSILON)
/* ...and this share of the character's size, for pieces a few hundred times as large, whose far ends round more... */
#define SKIN_OF_SIZE 0x1p-15
/* ...and this share of the piece's own coordinates, which is some hundred roundings in double. */
#define SKIN_OF_PIECE 0x1p-44

/* In skins. A path that cuts no more than this off an obstacle only grazes it, so a position is never further in... */
#define GRAZING_SKINS 0.5
/* ...and this far from a surface, on either side, is surely more than a touch. */
#define CLEAR_SKINS 2

/* In skins. A character that is thinner than this could pass for being on either side of a thin wall... */
#define THIN_CHARACTER 4
/* ...so its obstacles are padded by this much. */
#define THIN_PADDING 3

/* The sine below which a direction runs along a plane: a tangent that was worked out in double is that good. */
#define PARALLEL_SINE 0x1p-40

/* A character's shape, about its position. */
typedef struct silhouette {
    piece hull;
    int32_t last_vertex; /* of that, by x and then by y */
    double size;         /* the longer side of its bounds */
    double thickness;    /* no more than its least width */
    float magnitude;     /* of its coordinates where it starts */
    graze_aabb range;    /* about where the move may take it */
} silhouette;

/* A side of an obstacle's core, from its corner to the next face's. */
typedef struct obstacle_face {
    vec corner, normal;
    uint8_t piece_vertex, hull_vertex; /* whose difference the corner is */
    bool is_edge;                      /* it is an edge of the piece, and not only of the character */
} obstacle_face;

/* The shortest way from an obstacle to a position. */
typedef struct obstacle_gap {
    vec normal;
    double gap; /* negative inside */
    int32_t face;
    bool is_round; /* it is from the arc around that face's corner */
} obstacle_gap;

typedef struct obstacle {
    piece piece;
    uint32_t slot;
    double skin, padding;
    double radius;      /* around the core, with the padding */
    vec low, high;      /* around all positions that touch it */
    int32_t face_count; /* 0 for a disc, which has a corner all the same; -1 until the faces are worked out */
    obstacle_face *faces;
    /* A move asks several things at each place where it stops. */
    vec last_position;
    obstacle_gap last_gap;
} obstacle;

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

/* The first or the last, by x and then by y. */
static inline int32_t end_vertex(const piece *p, bool is_last)
{
    int32_t best = 0;
    for (int32_t i = 1; i < p->count; i++)
        best = point_before(piece_point(p, i), piece_point(p, best)) != is_last ? i : best;
    return best;
}

static inline int32_t obstacle_room(const piece *p, const silhouette *shape)
{
    return p->count + shape->hull.count;
}

static inline int32_t obstacle_corner_count(const obstacle *o)
{
    return max_int(o->face_count, 1);
}

static inline double skin_at(const silhouette *shape, double magnitude)
{
    return SKIN_OF_COORDINATE * max_double(magnitude, shape->magnitude) + SKIN_OF_SIZE * shape->size + FLT_MIN;
}

/* A position this far inside was there before: the character is passing through the piece, or is buried in it. */
static inline bool is_deep_in(const obstacle *o, double gap)
{
    return gap < -CLEAR_SKINS * o->skin - o->padding;
}

/* Of two overlaps. A tie must not go by the order of a search. */
static inline bool is_deeper(double depth, vec normal, double other_depth, vec other_normal)
{
    return depth > other_depth || (depth == other_depth && point_before(vec_round(normal), vec_round(other_normal)));
}

static inline bool planes_block(const plane_set *planes, vec direction)
{
    double most = -DBL_MAX, leeway = 0;
    for (const contact_plane *p = planes->items; p < planes->items + planes->count; p++) {
        double rate = vec_dot(p->normal, direction);
        leeway = rate > most ? p->leeway : leeway;
        most = max_double(rate, most);
    }
    return most < 0 && most * most > leeway * leeway * vec_dot(direction, direction);
}

/* All but its faces, which get obstacle_room. It borrows the piece's points. */
void graze_obstacle_start(obstacle *o, const piece *p, uint32_t slot, const silhouette *shape, obstacle_face *room);
void graze_obstacle_build(obstacle *o, const silhouette *shape);

/* Works out last_gap for last_position. */
void graze_obstacle_measure(obstacle *o);

/* It holds until the obstacle is asked about another position. */
static inline const obstacle_gap *obstacle_gap_at(obstacle *o, vec position)
{
    if (position.x != o->last_position.x || position.y != o->last_position.y) {
        o->last_position = position;
        graze_obstacle_measure(o);
    }
    return &o->last_gap;
}

void graze_obstacle_planes(const obstacle *o, vec position, const obstacle_gap *nearest, plane_set *out);
obstacle_entry graze_obstacle_entry(const obstacle *o, vec from, vec unit_direction);

/* The middle of where the character touches the piece, on the piece, and how long a stretch that is. */
vec graze_obstacle_point(const obstacle *o, const silhouette *shape, vec position, const obstacle_gap *nearest,
                         double *width);

#endif
