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

/* These borrow `q`. */
GRAZE_INLINE filtered_view start_question(question *q, graze_world *world, const graze_filter *filter,
                                          bool finds_sensors)
{
    static const body_filter unfiltered[2] = {
        {.pieces.skips_sensors = true, .skipped_tags = TAG_SENSOR, .skipped = {NO_SLOT, NO_SLOT}, .asker = NO_SLOT},
        {.skipped = {NO_SLOT, NO_SLOT}, .asker = NO_SLOT}};
    q->view = world_prepare_search(world);
    if (!filter)
        return (filtered_view){&q->view, &unfiltered[finds_sensors]};
    q->filter = filter_for(&world->store, filter, finds_sensors);
    return (filtered_view){&q->view, &q->filter};
}

GRAZE_INLINE filtered_view start_query(question *q, graze_world *world, const graze_filter *filter)
{
    return start_question(q, world, filter, true);
}

GRAZE_INLINE filtered_view start_casting(question *q, graze_world *world, const graze_filter *filter)
{
    return start_question(q, world, filter, false);
}

static inline graze_status check_list(const graze_world *world, const void *out, int32_t capacity, const int32_t *count)
{
    GRAZE_REQUIRE(world && count);
    return check_buffer(out, capacity);
}

static inline graze_status check_ray(graze_vec2 origin, graze_vec2 translation)
{
    GRAZE_TRY(check_point(origin));
    return check_point(translation);
}

#endif
