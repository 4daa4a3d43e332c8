/* Casts against one shape. They need no world and allocate nothing; query.h casts through a world.
 *
 * A ray is watertight: any point that it shares with a shape is a hit, a graze or an end on the
 * surface too. From the surface, leaving at once, it misses. A ray of length zero hits what holds its
 * origin, surface included. Its fraction is the nearest float, on either side of the surface.
 *
 * A shape cast is stopped only by what the swept shape would overlap, so from a touching start it
 * slides along or leaves freely. A cast point is a ray. Unless it started inside, the cast shape at
 * `from.position + fraction * translation`, worked out in float32, never overlaps what was hit.
 *
 * A segment that moves along itself is stopped by a seam, though it would overlap neither side.
 *
 * A one-way piece stops only a cast that starts outside it and runs into its front, as onto a ramp, or
 * into a tip where two fronts join.
 */
#ifndef GRAZE_CAST_H
#define GRAZE_CAST_H

#include "world.h"

/* A miss has fraction 1 and is otherwise zero. */
typedef struct graze_hit {
    bool found;
    bool started_inside; /* then the fraction is 0, and the normal is the shortest way out */
    graze_body body;     /* zero without a world */
    int32_t piece;       /* of the compound or tile map that was hit; else 0 */
    graze_vec2 point;    /* on the surface that was hit; a ray that started inside has its origin */
    graze_vec2 normal;   /* unit, out of that surface */
    float fraction;      /* of `translation`, in [0, 1] */
} graze_hit;

/* A move in a straight line, while turning steadily about the shape's own origin. */
typedef struct graze_motion {
    graze_transform from;
    graze_vec2 translation;
    float turn; /* radians, from +x toward +y; at most GRAZE_MAX_TURN in size */
} graze_motion;

/* The ray from `origin` to `origin + translation`. */
GRAZE_API graze_status graze_cast_ray(graze_vec2 origin, graze_vec2 translation, graze_shape target, graze_transform at,
                                      graze_hit *out);

GRAZE_API graze_status graze_cast_shape(graze_shape shape, graze_transform from, graze_vec2 translation,
                                        graze_shape target, graze_transform at, graze_hit *out);

/* The transform after `fraction` of the motion: the one that graze_time_of_impact means. */
GRAZE_API graze_transform graze_motion_at(graze_motion motion, float fraction);

/* When two moving shapes first run into each other; the point, normal and piece are b's. At that fraction
 * they do not overlap, unless they started so. While a shape turns, a graze no deeper than 4 float steps
 * may go unseen. */
GRAZE_API graze_status graze_time_of_impact(graze_shape a, graze_motion motion_a, graze_shape b, graze_motion motion_b,
                                            graze_hit *out);

#endif
