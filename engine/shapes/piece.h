/* A convex piece in world space: a convex body, or one part of a compound or a tile map. */
#ifndef GRAZE_PIECE_H
#define GRAZE_PIECE_H

#include "shapes/polygon.h"

typedef struct piece_id {
    int32_t index; /* in its compound, or its tile's number; else 0 */
    int32_t part;  /* among the pieces of that tile */
} piece_id;

/* What placing a piece has made of its points. */
typedef struct hull_fit {
    int32_t count;       /* of corners: they are strictly convex, and turn from +x toward +y */
    int32_t extra_count; /* of points after those, which lie outside them by no more than FLAT_VERTEX */
    bool is_tiny;        /* an edge is too short for float32 to square */
    bool is_renumbered;  /* they are not just the points that were given, in their order */
} hull_fit;

/* A vertex this near the line through its neighbours, relative to the largest coordinate, is no corner. Else
 * rounding would split a side that was given with collinear points, and a shape would rest on a part of it. */
#define FLAT_VERTEX (4 * FLOAT_ROUNDING)
/* The square of a shorter edge, times the kernels' bounds, would come near to underflow. */
#define SHORTEST_EDGE 1e-9f

/* It borrows its points, which have MAX_LANES readable floats past their end. */
typedef struct piece {
    const float *x, *y;
    int32_t count, extra_count; /* as in hull_fit */
    float radius;
    bool is_tiny, is_renumbered;
    bool is_sensor; /* by its tile's kind */
    piece_id id;
    graze_vec2 facing; /* unit if it is one-way, else zero */
    graze_aabb bounds; /* radius included */
} piece;

typedef struct piece_storage {
    float x[GRAZE_MAX_POLYGON_VERTICES], y[GRAZE_MAX_POLYGON_VERTICES + MAX_LANES];
} piece_storage;

/* Reorders world points, which were convex before they were rounded, into corners and extra points. */
hull_fit graze_fit_hull(float *x, float *y, int32_t given);

/* The size of world coordinates below which a shape is robustly convex: graze_fit_hull would change nothing.
 * With u for one rounding, a transform moves a vertex by at most e = sqrt(2) u (3 reach + coordinate). A vertex
 * stays a corner while the thickness is above 2 e + FLAT_VERTEX coordinate, which is below u (9 reach + 7 coordinate).
 * A rotation may shrink it by a thousandth. */
#define ROBUST_ERROR (8 * FLOAT_ROUNDING) /* times the coordinate, and twice the reach */

/* No edge is shorter than the thickness, so rounding leaves those of a shape this thick well above SHORTEST_EDGE. */
#define LEAST_ROBUST_THICKNESS (16 * SHORTEST_EDGE)

static inline float robust_range(float thickness, float vertex_reach, graze_vec2 scale)
{
    float scaled = thickness * min_float(fabsf(scale.x), fabsf(scale.y));
    return scaled < LEAST_ROBUST_THICKNESS ? -1 : scaled * (1 / ROBUST_ERROR) - 2 * vertex_reach;
}

#define KNOWN_ROBUST FLT_MAX /* in place of a thickness */

/* Transforms local points into `storage`, and makes `out` the solid piece of them. They are read in groups of four.
 * `thickness` is theirs, or 0 if that is not known. */
void graze_place_points(const graze_vec2 *points, int32_t count, float radius, const graze_transform *at,
                        float thickness, piece_storage *storage, piece *out);

/* A piece with extra points, as the exact hull of all its points. */
void graze_take_exact_hull(const piece *p, piece_storage *storage, piece *out);

/* For the exact tests, which take corners alone. */
typedef struct exact_storage {
    piece hull;
    piece_storage points;
} exact_storage;

static inline const piece *piece_exactly(const piece *p, exact_storage *storage)
{
    if (p->extra_count == 0)
        return p;
    graze_take_exact_hull(p, &storage->points, &storage->hull);
    return &storage->hull;
}

static inline graze_vec2 piece_point(const piece *p, int32_t vertex)
{
    return (graze_vec2){p->x[vertex], p->y[vertex]};
}
static inline void piece_copy_points(const piece *p, graze_vec2 *out)
{
    for (int32_t i = 0; i < p->count; i++)
        out[i] = piece_point(p, i);
}
/* A point has none, and a segment has one for each side. */
static inline int32_t piece_edge_count(const piece *p)
{
    return p->count > 1 ? p->count : 0;
}
static inline graze_vec2 piece_edge_end(const piece *p, int32_t edge)
{
    return piece_point(p, next_vertex(edge, p->count));
}
static inline vec piece_edge(const piece *p, int32_t edge)
{
    return vec_between(piece_point(p, edge), piece_edge_end(p, edge));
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

/* Times its largest coordinate. The quarter covers the rounding of the test for FLAT_VERTEX, and of a sum with this. */
#define ROUGHNESS (1.25f * FLAT_VERTEX)

/* How far its extra points may lie outside its corners. */
static inline float piece_roughness(const piece *p)
{
    return p->extra_count > 0 ? box_magnitude(p->bounds) * ROUGHNESS : 0;
}

static inline bool piece_id_before(piece_id a, piece_id b)
{
    return a.index < b.index || (a.index == b.index && a.part < b.part);
}
static inline bool piece_id_equal(piece_id a, piece_id b)
{
    return a.index == b.index && a.part == b.part;
}

/* The corner that lies farthest along `direction`. */
static inline int32_t piece_support(const piece *p, vec direction)
{
    int32_t best = 0;
    double most = 0;
    for (int32_t i = 1; i < p->count; i++) {
        double height = vec_dot(vec_between(piece_point(p, 0), piece_point(p, i)), direction);
        best = height > most ? i : best;
        most = max_double(height, most);
    }
    return best;
}

typedef struct segment_storage {
    float x[2], y[2 + MAX_LANES];
} segment_storage;

/* The solid piece from a to b, which may be one point. */
static inline piece piece_of_segment(graze_vec2 a, graze_vec2 b, float radius, segment_storage *storage)
{
    *storage = (segment_storage){{a.x, b.x}, {a.y, b.y}};
    bool is_point = point_equal(a, b);
    return (piece){.x = storage->x,
                   .y = storage->y,
                   .count = is_point ? 1 : 2,
                   .radius = radius,
                   .is_tiny = !is_point && point_magnitude((graze_vec2){b.x - a.x, b.y - a.y}) < SHORTEST_EDGE,
                   .bounds = box_grow(box_union(box_at(a), box_at(b)), radius)};
}

/* Returns false to stop. */
typedef bool piece_visitor(void *context, const piece *found);

#endif
