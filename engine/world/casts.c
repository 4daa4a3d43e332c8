/* The public casts through a world, one at a time. */
#include "world/question.h"

/* A cast, with all that it borrows. */
typedef struct world_cast {
    question question;
    local_shape local;
    body_cast cast;
} world_cast;

static graze_status start_world_cast(world_cast *c, graze_world *world, const graze_shape *shape, graze_motion motion,
                                     const graze_filter *filter)
{
    GRAZE_TRY(graze_local_from_motion(shape, &motion, &c->local));
    graze_start_cast(&c->cast, start_casting(&c->question, world, filter), &c->local, &motion);
    return GRAZE_OK;
}

graze_status graze_world_cast_ray(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                  const graze_filter *filter, graze_hit *out)
{
    GRAZE_REQUIRE(world && out);
    GRAZE_TRY(check_ray(origin, translation));
    question q;
    graze_first_ray_hit(start_casting(&q, world, filter), origin, translation, out);
    return GRAZE_OK;
}

graze_status graze_world_cast_ray_any(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                      const graze_filter *filter, bool *out)
{
    GRAZE_REQUIRE(world && out);
    GRAZE_TRY(check_ray(origin, translation));
    question q;
    *out = graze_ray_hits_any(start_casting(&q, world, filter), origin, translation);
    return GRAZE_OK;
}

graze_status graze_world_cast_ray_all(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                      const graze_filter *filter, graze_hit *out, int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_list(world, out, capacity, count));
    GRAZE_TRY(check_ray(origin, translation));
    world_cast c;
    graze_start_disc(&c.cast, start_casting(&c.question, world, filter), origin, 0, translation);
    *count = graze_list_hits(&c.cast, FIRST_ON_EACH_BODY, out, capacity);
    return GRAZE_OK;
}

graze_status graze_world_cast_motion(graze_world *world, graze_shape shape, graze_motion motion,
                                     const graze_filter *filter, graze_hit *out)
{
    GRAZE_REQUIRE(world && out);
    world_cast c;
    GRAZE_TRY(start_world_cast(&c, world, &shape, motion, filter));
    graze_find_first_hit(&c.cast, out);
    return GRAZE_OK;
}

graze_status graze_world_cast_shape(graze_world *world, graze_shape shape, graze_transform from, graze_vec2 translation,
                                    const graze_filter *filter, graze_hit *out)
{
    return graze_world_cast_motion(world, shape, (graze_motion){from, translation, 0}, filter, out);
}

graze_status graze_world_cast_shape_all(graze_world *world, graze_shape shape, graze_transform from,
                                        graze_vec2 translation, const graze_filter *filter, graze_hit *out,
                                        int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_list(world, out, capacity, count));
    world_cast c;
    GRAZE_TRY(start_world_cast(&c, world, &shape, (graze_motion){from, translation, 0}, filter));
    *count = graze_list_hits(&c.cast, EACH_ENTRY, out, capacity);
    return GRAZE_OK;
}

graze_status graze_world_cast_motion_all(graze_world *world, graze_shape shape, graze_motion motion,
                                         const graze_filter *filter, graze_hit *out, int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_list(world, out, capacity, count));
    world_cast c;
    GRAZE_TRY(start_world_cast(&c, world, &shape, motion, filter));
    *count = graze_list_hits(&c.cast, FIRST_ON_EACH_BODY, out, capacity);
    return GRAZE_OK;
}
