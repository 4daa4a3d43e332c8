/* The functions of query.h and move.h. */
#include "compatibility.h"

/* The world holds a ball of radius 1 at (5, 0), and then a box of side 2 at (10, 0). */
static void check_overlaps(graze_world *world, graze_body ball, graze_body box)
{
    graze_body found[2];
    int32_t count;
    EXPECT_OK(graze_world_query_point(world, xy(10, 0), NULL, found, 2, &count));
    EXPECT(count == 1 && graze_same_body(found[0], box));

    const graze_aabb past_the_ball = {{5.9f, 0.9f}, {12, 2}};
    EXPECT_OK(graze_world_query_aabb(world, past_the_ball, NULL, found, 2, &count));
    EXPECT(count == 1 && graze_same_body(found[0], box));
    EXPECT_OK(graze_world_query_bounds(world, past_the_ball, NULL, found, 2, &count));
    EXPECT(count == 2 && graze_same_body(found[0], ball));

    const graze_filter not_the_box = {0, box, 0, false};
    EXPECT_OK(graze_world_query_shape(world, graze_circle(3), place(7, 0), &not_the_box, found, 2, &count));
    EXPECT(count == 1 && graze_same_body(found[0], ball));

    graze_nearest nearest[2];
    EXPECT_OK(graze_world_query_nearest(world, xy(13, 0), INFINITY, NULL, nearest, 2, &count));
    EXPECT(count == 2 && graze_same_body(nearest[0].body, box) && is_near(nearest[1].distance, 7));
}

static void check_casts(graze_world *world, graze_body ball, graze_body box)
{
    const graze_ray rays[] = {{{0, 0}, {20, 0}}, {{10, 5}, {0, -10}}};
    graze_hit hits[2];
    EXPECT_OK(graze_world_cast_ray(world, rays->origin, rays->translation, NULL, hits));
    EXPECT(graze_same_body(hits[0].body, ball) && is_at(hits[0].point, 4, 0));
    bool is_blocked = false;
    EXPECT_OK(graze_world_cast_ray_any(world, rays->origin, rays->translation, NULL, &is_blocked));
    EXPECT(is_blocked);
    int32_t count;
    EXPECT_OK(graze_world_cast_ray_all(world, rays->origin, rays->translation, NULL, hits, 2, &count));
    EXPECT(count == 2 && is_at(hits[1].point, 9, 0));
    EXPECT_OK(graze_world_cast_rays(world, rays, 2, NULL, hits, NULL));
    EXPECT(graze_same_body(hits[1].body, box) && is_at(hits[1].point, 10, 1));
    EXPECT_OK(graze_world_cast_shape(world, graze_box(1, 1), place(0, 0), xy(10, 0), NULL, hits));
    EXPECT(graze_same_body(hits[0].body, ball) && is_near(hits[0].fraction, 0.3f));
}

static void check_moves(graze_world *world, graze_body box)
{
    EXPECT(is_at(graze_default_move().up, 0, 0));
    graze_body hero = add_body(world, graze_box(0.5f, 0.5f), 10, 1.25f);
    graze_push_result pushed;
    EXPECT_OK(graze_body_push_out(world, hero, INFINITY, NULL, &pushed));
    EXPECT(pushed.is_free && is_at(pushed.offset, 0, 0.25f));

    const graze_move_def def = {{0, 1}, 0.9f, 0.1f, 0.1f, false, {0, {0, 0}, 0, false}};
    graze_move_result moved;
    EXPECT_OK(graze_body_move_and_slide(world, hero, xy(0.5f, -1), &def, &moved));
    EXPECT(is_at(moved.position, 10.5f, 1.5f) && moved.on_floor && graze_same_body(moved.floor_body, box));
}

void check_queries(void)
{
    graze_world *world = make_world();
    graze_body ball = add_body(world, graze_circle(1), 5, 0);
    graze_body box = add_body(world, graze_box(1, 1), 10, 0);
    check_overlaps(world, ball, box);
    check_casts(world, ball, box);
    check_moves(world, box);
    graze_world_destroy(world);
}
