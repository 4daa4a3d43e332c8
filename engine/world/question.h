/* What the public queries and casts share. */
#ifndef GRAZE_QUESTION_H
#define GRAZE_QUESTION_H

#include "query/body_cast.h"
#include "query/region.h"
#include "world/world.h"

/* A world that is fit to search, and a filter. */
typedef struct question {
    body_view view;
    body_filter filter;
} question;

/* Both borrow `q`. */
static inline filtered_view start_query(question *q, graze_world *world, const graze_filter *filter)
{
    q->view = world_prepare_search(world);
    q->filter = graze_filter_for(&world->store, filter, true);
    return (filtered_view){&q->view, &q->filter};
}

static inline filtered_view start_casting(question *q, graze_world *world, const graze_filter *filter)
{
    q->view = world_prepare_search(world);
    q->filter = graze_filter_for(&world->store, filter, false);
    return (filtered_view){&q->view, &q->filter};
}

static inline graze_status check_list(const graze_world *world, const void *out, int32_t capacity, const int32_t *count)
{
    GRAZE_REQUIRE(world && count);
    return check_buffer(out, capacity);
}

static inline graze_status check_ray(graze_ray ray)
{
    GRAZE_TRY(check_point(ray.origin));
    return check_point(ray.translation);
}

#endif
