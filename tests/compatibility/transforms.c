/* The functions of transform.h. */
#include "compatibility.h"

static void check_rotations(void)
{
    EXPECT(is_near(graze_radians(QUARTER_TURN).sine, 1));
    EXPECT(graze_degrees(90).sine == 1);
    EXPECT(graze_degrees_clockwise(90).sine == -1);
    EXPECT(is_near(graze_angle((graze_rotation){0, 1}), QUARTER_TURN));
    graze_transform pose = graze_pose(1, 2, QUARTER_TURN);
    EXPECT(is_at(pose.position, 1, 2) && is_near(pose.rotation.sine, 1) && is_at(pose.scale, 1, 1));
}

static void check_operations(void)
{
    const graze_transform t = place(3, 2);
    const graze_vec2 pivot = {1, 1};
    EXPECT(is_at(graze_translate(t, xy(1, 2)).position, 4, 4));
    EXPECT(is_at(graze_rotate(t, pivot, (graze_rotation){0, 1}).position, 0, 3));
    EXPECT(is_at(graze_scale(t, pivot, 2).position, 5, 3));
    EXPECT(is_at(graze_stretch(t, pivot, xy(2, 3)).position, 5, 4));
    EXPECT(is_at(graze_reflect_point(t, pivot).position, -1, 0));
    EXPECT(is_at(graze_reflect_line(t, pivot, xy(1, 0)).position, 3, 0));
}

static void check_points(void)
{
    const graze_transform t = {{10, 20}, {0, 1}, {2, 3}};
    EXPECT(is_at(graze_transform_point(t, xy(1, 1)), 7, 22));
    EXPECT(is_at(graze_untransform_point(t, xy(7, 22)), 1, 1));

    const graze_vec2 origin = {0, 0};
    float x = 1;
    float y = 1;
    EXPECT_OK(graze_transform_points(t, &x, &y, &x, &y, 1));
    EXPECT(is_at(xy(x, y), 7, 22));
    EXPECT_OK(graze_points_translate(&x, &y, 1, xy(-6, -20)));
    EXPECT(is_at(xy(x, y), 1, 2));
    EXPECT_OK(graze_points_rotate(&x, &y, 1, origin, (graze_rotation){0, 1}));
    EXPECT(is_at(xy(x, y), -2, 1));
    EXPECT_OK(graze_points_scale(&x, &y, 1, origin, 2));
    EXPECT(is_at(xy(x, y), -4, 2));
    EXPECT_OK(graze_points_stretch(&x, &y, 1, origin, xy(2, 3)));
    EXPECT(is_at(xy(x, y), -8, 6));
    EXPECT_OK(graze_points_reflect_point(&x, &y, 1, xy(1, 1)));
    EXPECT(is_at(xy(x, y), 10, -4));
    EXPECT_OK(graze_points_reflect_line(&x, &y, 1, origin, xy(0, 1)));
    EXPECT(is_at(xy(x, y), -10, -4));
}

void check_transforms(void)
{
    check_rotations();
    check_operations();
    check_points();
}
