/* Which bodies and pieces are at a place, and which are nearest to it. */
#ifndef GRAZE_REGION_H
#define GRAZE_REGION_H

#include "bodies/search.h"

/* Each writes up to `capacity` answers in order, and returns the count that query.h asks for. */
int32_t graze_bodies_in_bounds(filtered_view bodies, graze_aabb box, graze_body *out, int32_t capacity);
int32_t graze_bodies_in_box(filtered_view bodies, graze_aabb box, graze_body *out, int32_t capacity);
int32_t graze_bodies_in_shape(filtered_view bodies, const placed_shape *shape, graze_body *out, int32_t capacity);
int32_t graze_pieces_in_shape(filtered_view bodies, const placed_shape *shape, graze_overlap *out, int32_t capacity);
int32_t graze_bodies_near(filtered_view bodies, const placed_shape *shape, float max_distance, graze_nearest *out,
                          int32_t capacity);

#endif
