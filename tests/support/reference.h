/* What the headers promise of convex shapes, worked out by brute force in GMP, with no code from the engine. */
#ifndef GRAZE_TEST_REFERENCE_H
#define GRAZE_TEST_REFERENCE_H

#include <graze/graze.h>

typedef struct placed {
    graze_shape shape;
    graze_transform at;
} placed;

/* The hull of `points`, moved by `shift`, smeared along `sweep` and grown by `radius`, with nothing rounded. */
typedef struct solid {
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES + 1];
    int32_t count;
    float radius;
    graze_vec2 shift, sweep;
} solid;

typedef struct true_gap {
    graze_relation relation;
    double distance; /* minus the depth when they overlap; rounded only at the very end */
} true_gap;

typedef enum cast_verdict { CAST_MISSES, CAST_HITS, CAST_STARTS_INSIDE } cast_verdict;

/* The formula in transform.h. */
graze_vec2 reference_vertex(graze_transform at, graze_vec2 local);

solid solid_of(placed convex);
solid solid_point(graze_vec2 point);
bool solid_is_point(const solid *s);
/* Its largest coordinate, radius included. */
double solid_extent(const solid *s);

true_gap reference_gap(const solid *a, const solid *b);
/* From the point to the surface; negative inside. */
double reference_height(graze_vec2 point, const solid *s);
bool reference_contains(const solid *outer, const solid *inner);
cast_verdict reference_ray(graze_vec2 origin, graze_vec2 translation, const solid *target);
cast_verdict reference_cast(const solid *moving, graze_vec2 translation, const solid *target);

/* The corners alone, turning from +x toward +y. `out` must not be `points`. */
int32_t reference_hull(const graze_vec2 *points, int32_t count, graze_vec2 *out);

/* The distance between neighbouring floats of about this size, but at least FLT_MIN: the engine
 * rounds lengths up to that, so that flushing subnormals to zero cannot erase them. */
double float_step(double size);

#endif
