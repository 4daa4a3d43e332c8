/* The Minkowski difference a - b of two pieces, on which every exact test is one about a point or a ray.
 *
 * Moving b by x makes the cores meet exactly when x is in the Minkowski difference. Its edges are those of a and of -b
 * in order of angle, so their normals are the axes of SAT, and point from a to b.
 */
#ifndef GRAZE_MINKOWSKI_H
#define GRAZE_MINKOWSKI_H

#include "math/exact.h"
#include "shapes/piece.h"

#include <graze/collide.h>

enum { MINKOWSKI_MAX_EDGES = 2 * GRAZE_MAX_POLYGON_VERTICES };

/* Vertices are kept as pairs of vertex numbers, since their coordinates would round. */
typedef struct minkowski {
    const piece *a, *b;
    reach radius;
    int32_t edge_count; /* 0 for two points */
    struct {
        uint8_t a, b;
    } corners[MINKOWSKI_MAX_EDGES + 1]; /* the first comes again at the end */
} minkowski;

/* The shortest way from the Minkowski difference's boundary to the origin. */
typedef struct nearest_axis {
    vec normal;
    double gap; /* between the surfaces; negative when they overlap */
} nearest_axis;

/* It leaves out extra points: see piece_exactly. */
void graze_minkowski_make(minkowski *m, const piece *a, const piece *b);
/* The exact relation, with b moved by `shift`. */
graze_relation graze_minkowski_relation(const minkowski *m, graze_vec2 shift);
nearest_axis graze_minkowski_axis(const minkowski *m);

/* With one of them grown by `margin`. */
graze_relation graze_exact_relation(const piece *a, const piece *b, float margin);
/* Of their corners alone, which is right to rounding. */
nearest_axis graze_piece_axis(const piece *a, const piece *b);

/* From the sign of a gap. */
static inline graze_relation relation_of_sign(int sign)
{
    return (graze_relation)(GRAZE_TOUCHING - sign);
}

static inline int32_t minkowski_vertex_count(const minkowski *m)
{
    return max_int(m->edge_count, 1);
}

/* Vertex k, plus `shift`. */
static inline span minkowski_vertex(const minkowski *m, int32_t k, graze_vec2 shift)
{
    return (span){piece_point(m->b, m->corners[k].b), piece_point(m->a, m->corners[k].a), shift};
}

/* From vertex k to `point`. */
static inline span minkowski_to_point(const minkowski *m, int32_t k, graze_vec2 point)
{
    return (span){piece_point(m->a, m->corners[k].a), piece_point(m->b, m->corners[k].b), point};
}

/* From vertex k to the next. */
static inline span minkowski_edge(const minkowski *m, int32_t k)
{
    if (m->corners[k].a != m->corners[k + 1].a)
        return span_of(piece_point(m->a, m->corners[k].a), piece_point(m->a, m->corners[k + 1].a));
    return span_of(piece_point(m->b, m->corners[k + 1].b), piece_point(m->b, m->corners[k].b));
}

/* Positive when `point` is on the inner side of edge k. */
GRAZE_INLINE int minkowski_side(const minkowski *m, int32_t k, graze_vec2 point)
{
    return cross_sign(minkowski_edge(m, k), minkowski_to_point(m, k, point));
}

static inline vec minkowski_normal(const minkowski *m, int32_t k)
{
    return vec_unit(vec_right(span_value(minkowski_edge(m, k))));
}

#endif
