/* Compounds at the edge of what float32 holds still answer as their pieces would. */
#include "support/fixture.h"

#include <math.h>

static graze_compound *compound_of(const graze_shape *shapes, int32_t count)
{
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_shapes(shapes, NULL, count, NULL, &compound, NULL));
    return compound;
}

TEST(a_compound_that_is_scaled_to_all_but_nothing_is_still_hit)
{
    const graze_shape bars[] = {graze_box(2, 1), graze_box(1, 2), graze_segment(xy(-3, -3), xy(3, 3))};
    graze_compound *compound = compound_of(bars, COUNT_OF(bars));
    const graze_shape cross = graze_compound_shape(compound);
    for (int exponent = -149; exponent < -60; exponent++) {
        const graze_transform at = graze_scale(graze_pose(0, 0, 0), xy(0, 0), ldexpf(1, exponent));
        graze_hit hit;
        assert_ok(graze_cast_ray(xy(-1e6f, -1e6f), xy(2e6f, 2e6f), cross, at, &hit));
        assert_near(hit.fraction, 0.5, 1e-6);
        assert_ok(graze_cast_shape(graze_box(1e3f, 1e3f), graze_pose(-2e3f, 0, 0), xy(2e3f, 1), cross, at, &hit));
        assert_near(hit.fraction, 0.5, 1e-6);
    }
    graze_compound_release(compound);
}

/* Floats are 8 apart where it starts, and it passes a quarter of a unit from the target's corner. */
TEST(a_circle_whose_radius_is_lost_in_its_bounds_still_hits)
{
    const graze_shape circle = graze_circle(1), box = graze_offset(graze_box(0.125f, 0.125f), xy(0.375f, -0.25f));
    const graze_transform from = graze_pose(-1e8f, -1e8f, 0);
    graze_compound *compound = compound_of(&box, 1);
    graze_hit hit;
    assert_ok(
        graze_cast_shape(circle, from, xy(2e8f, 2e8f), graze_compound_shape(compound), graze_pose(0, 0, 0), &hit));
    assert_near(hit.fraction, 0.5, 1e-6);
    graze_compound_release(compound);

    /* So many fine bodies make the grid take the path up again in double. */
    graze_world *world = new_world();
    for (int32_t i = 0; i < 64; i++)
        add_body(world, body_at(box, 0.5f * (float)i, 0));
    updated(world);
    assert_ok(graze_world_cast_shape(world, circle, from, xy(2e8f, 2e8f), NULL, &hit));
    assert_near(hit.fraction, 0.5, 1e-6);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compound_that_is_scaled_to_all_but_nothing_is_still_hit),
        cmocka_unit_test(a_circle_whose_radius_is_lost_in_its_bounds_still_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
