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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compound_that_is_scaled_to_all_but_nothing_is_still_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
