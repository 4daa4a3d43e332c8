/* Rays and shapes cast through the bodies of a world. */
#ifndef GRAZE_BODY_CAST_H
#define GRAZE_BODY_CAST_H

#include "bodies/search.h"
#include "cast/motion.h"

/* It points into itself, so it stays where it was started. */
typedef struct body_cast {
    filtered_view bodies;
    surroundings around;
    straight_cast straight;
    moving_shape moving; /* of a shape */
    bool turns;
    bool is_body; /* the shape is a body's, whose own pieces have categories */
    bool is_disc; /* a ray, or a solid circle about its own origin; it has `disc` */
    disc_path disc;
    swept_box path;
    placed_shape start;
    union {
        segment_storage point;
        placed_storage shape;
    } storage;
} body_cast;

void graze_start_disc(body_cast *cast, filtered_view bodies, graze_vec2 center, float radius, graze_vec2 step);
/* It borrows `local`. */
void graze_start_cast(body_cast *cast, filtered_view bodies, const local_shape *local, const graze_motion *motion);

void graze_find_first_hit(body_cast *cast, graze_hit *hit);

/* Whether a cast that does not turn hits one body. */
bool graze_hit_on_body(body_cast *cast, uint32_t slot, graze_hit *hit);

void graze_first_ray_hit(filtered_view bodies, graze_vec2 origin, graze_vec2 step, graze_hit *hit);
bool graze_ray_hits_any(filtered_view bodies, graze_vec2 origin, graze_vec2 step);

typedef enum hit_choice { FIRST_ON_EACH_BODY, EACH_ENTRY } hit_choice;

/* Returns false to stop. */
typedef bool hit_visitor(void *context, const graze_hit *hit);
/* In no order. EACH_ENTRY is for a cast that does not turn. */
bool graze_visit_hits(body_cast *cast, hit_choice choice, hit_visitor *visit, void *context);
/* Writes the nearest `capacity` of those in order, and counts them all. */
int32_t graze_list_hits(body_cast *cast, hit_choice choice, graze_hit *out, int32_t capacity);

/* The order of hits that have no place to go by. */
static inline bool hit_before(const graze_hit *a, const graze_hit *b)
{
    int order = hit_order((hit_rank){a->fraction, a->started_inside, {0, 0}},
                          (hit_rank){b->fraction, b->started_inside, {0, 0}});
    if (order != 0)
        return order < 0;
    return a->body.index != b->body.index ? a->body.index < b->body.index : a->piece < b->piece;
}

#endif
