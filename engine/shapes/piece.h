/* A convex piece: the hull of a few points, grown by a radius. */
#ifndef GRAZE_PIECE_H
#define GRAZE_PIECE_H

#include "math/transform.h"

#include <graze/shape.h>

/* In world space the points are the corners of their hull, turning from +x toward +y: 1 is a point and
 * 2 a segment. In local space they turn the same way, but collinear and dented points stay, since rounding
 * may bring them out onto the hull. */
typedef struct piece {
    int32_t count;
    float radius;
    int32_t index;     /* in its compound or tile map */
    graze_vec2 facing; /* unit in world space if it is one-way, else zero */
    graze_aabb bounds; /* in world space, radius included */
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
} piece;

/* Checks a convex shape, and gives its local points. A compound is ARGUMENT. */
graze_status graze_piece_from_shape(const graze_shape *shape, piece *local);

/* Takes a local piece to world space, in place. */
void graze_piece_transform(piece *p, const graze_transform *at);

/* Reduces world points to their hull, and finds the bounds. Points that are a hull keep their numbers. */
void graze_piece_take_hull(piece *p);

void graze_reverse_points(graze_vec2 *points, int32_t count);
/* Reorders the points so that the corners of their hull come first, and counts those. */
int32_t graze_hull_in_place(graze_vec2 *points, int32_t count);
/* Whether the points go once round a convex polygon, turning at each by the sign given. */
bool graze_is_strictly_convex(const graze_vec2 *points, int32_t count, int turn);

/* Twice the signed area. */
static inline double doubled_area(const graze_vec2 *points, int32_t count)
{
    double sum = 0;
    for (int32_t i = 2; i < count; i++)
        sum += vec_cross(vec_between(points[0], points[i - 1]), vec_between(points[0], points[i]));
    return sum;
}

static inline extent piece_extent(const piece *local)
{
    return extent_of(box_around(local->points, local->count), local->radius);
}

/* A point has none, and a segment has one for each side. */
static inline int32_t piece_edge_count(const piece *p)
{
    return p->count > 1 ? p->count : 0;
}
static inline graze_vec2 piece_edge_end(const piece *p, int32_t edge)
{
    return p->points[next_vertex(edge, p->count)];
}
static inline vec piece_edge(const piece *p, int32_t edge)
{
    return vec_between(p->points[edge], piece_edge_end(p, edge));
}
static inline vec piece_normal(const piece *p, int32_t edge)
{
    return vec_unit(vec_right(piece_edge(p, edge)));
}
static inline bool piece_is_one_way(const piece *p)
{
    return !point_is_zero(p->facing);
}
static inline bool piece_has_area(const piece *p)
{
    return p->count > 2 || p->radius > 0;
}
static inline bool piece_is_point(const piece *p)
{
    return p->count == 1 && p->radius == 0;
}

/* The vertex that lies farthest along `direction`. */
static inline int32_t piece_support(const piece *p, vec direction)
{
    int32_t best = 0;
    for (int32_t i = 1; i < p->count; i++)
        if (vec_dot(vec_between(p->points[best], p->points[i]), direction) > 0)
            best = i;
    return best;
}

/* Copies only the points in use. */
static inline void piece_copy(piece *to, const piece *from)
{
    memcpy(to, from, offsetof(piece, points) + (size_t)from->count * sizeof *from->points);
}

/* A solid world piece: the segment from a to b, which may be one point. */
static inline void piece_set_segment(piece *p, graze_vec2 a, graze_vec2 b, float radius)
{
    p->count = point_equal(a, b) ? 1 : 2;
    p->radius = radius;
    p->index = 0;
    p->facing = (graze_vec2){0, 0};
    p->bounds = box_grow(box_union(box_at(a), box_at(b)), radius);
    p->points[0] = a, p->points[1] = b;
}

/* A solid piece without a radius, from its lower corner on. The box may be flat. */
static inline void piece_set_box(piece *p, graze_aabb box)
{
    piece_set_segment(p, box.min, box.max, 0);
    if (box.min.x == box.max.x || box.min.y == box.max.y)
        return;
    p->count = 4;
    p->points[1] = (graze_vec2){box.max.x, box.min.y}, p->points[2] = box.max;
    p->points[3] = (graze_vec2){box.min.x, box.max.y};
}

#endif
