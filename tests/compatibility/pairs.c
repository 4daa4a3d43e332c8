/* The functions of collide.h and cast.h. */
#include "compatibility.h"

static void check_still_pairs(void)
{
    EXPECT(graze_aabb_relation((graze_aabb){{0, 0}, {1, 1}}, (graze_aabb){{1, 0}, {2, 1}}) == GRAZE_TOUCHING);

    const graze_shape box = graze_box(1, 1);
    graze_manifold manifold;
    EXPECT_OK(graze_collide(box, place(0, 0), box, place(1.5f, 0), &manifold));
    EXPECT(manifold.relation == GRAZE_OVERLAPPING && is_at(manifold.normal, 1, 0) && is_near(manifold.depth, 0.5f));
    EXPECT(manifold.point_count == 2 && is_near(manifold.points[1].point.x, 0.75f));

    graze_relation relation;
    EXPECT_OK(graze_relate(box, place(0, 0), graze_circle(1), place(2, 0), &relation));
    EXPECT(relation == GRAZE_TOUCHING);

    graze_gap gap;
    EXPECT_OK(graze_distance(box, place(0, 0), graze_circle(1), place(5, 0), &gap));
    EXPECT(is_near(gap.distance, 3) && is_at(gap.point_a, 1, 0) && is_at(gap.point_b, 4, 0));

    bool is_inside = false;
    EXPECT_OK(graze_contains(box, place(0, 0), graze_circle(0.5f), place(0.25f, 0), &is_inside));
    EXPECT(is_inside);
}

static void check_casts(void)
{
    const graze_shape ball = graze_circle(1);
    graze_hit hit;
    EXPECT_OK(graze_cast_ray(xy(0, 0), xy(10, 0), ball, place(5, 0), &hit));
    EXPECT(hit.found && is_near(hit.fraction, 0.4f) && is_at(hit.point, 4, 0) && is_at(hit.normal, -1, 0));
    EXPECT_OK(graze_cast_shape(ball, place(0, 0), xy(10, 0), ball, place(5, 0), &hit));
    EXPECT(hit.found && is_near(hit.fraction, 0.3f));

    const graze_motion rolling = {place(0, 0), {10, 0}, 2};
    const graze_motion oncoming = {place(12, 0), {-10, 0}, 0};
    graze_transform halfway = graze_motion_at(rolling, 0.5f);
    EXPECT(is_at(halfway.position, 5, 0) && is_near(graze_angle(halfway.rotation), 1));
    EXPECT_OK(graze_time_of_impact(ball, rolling, ball, oncoming, &hit));
    EXPECT(hit.found && is_near(hit.fraction, 0.5f));
}

void check_pairs(void)
{
    check_still_pairs();
    check_casts();
}
