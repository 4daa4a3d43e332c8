/* Shapes thrown at random concave outlines feel the outline, and never the cuts between its pieces. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

enum { MOST_POINTS = 24, THROWS = 40 };

typedef struct island {
    graze_vec2 shore[MOST_POINTS]; /* in world space */
    int32_t count;
    graze_compound *compound;
    placed whole;
} island;

static void random_island(rng *random, island *land)
{
    graze_vec2 points[MOST_POINTS];
    land->count = 6 + rng_below(random, MOST_POINTS - 5);
    for (int32_t i = 0; i < land->count; i++) {
        float radius = rng_between(random, 10, 24);
        graze_rotation bearing = graze_degrees(360 * (float)i / (float)land->count);
        points[i] = xy(roundf(bearing.cosine * radius), roundf(bearing.sine * radius));
    }
    assert_ok(graze_compound_from_outline(points, &land->count, 1, NULL, &land->compound, NULL));
    graze_vec2 offset = one_in(random, 3) ? xy(2, -1) : xy(0, 0);
    graze_transform at = random_transform(random, (setting){{0, 0}, 1, one_in(random, 2), {1, 0}}, false);
    land->whole = (placed){graze_offset(graze_compound_shape(land->compound), offset), at};
    for (int32_t i = 0; i < land->count; i++)
        land->shore[i] = reference_vertex(at, xy(points[i].x + offset.x, points[i].y + offset.y));
}

/* Whether `normal` is that of an edge through the point, or of a corner there that sticks out along it. */
static bool is_shore_normal(const island *land, graze_vec2 point, graze_vec2 normal, double nearness)
{
    for (int32_t i = 0; i < land->count; i++) {
        graze_vec2 here = land->shore[i], next = land->shore[(i + 1) % land->count];
        graze_vec2 before = land->shore[(i + land->count - 1) % land->count];
        double rise = (next.x - here.x) * normal.x + (next.y - here.y) * normal.y;
        double rise_back = (before.x - here.x) * normal.x + (before.y - here.y) * normal.y;
        solid edge = {.points = {here, next}, .count = 2};
        if (fabs(rise) < 1e-3 * hypot((double)next.x - here.x, next.y - here.y) &&
            reference_height(point, &edge) <= nearness)
            return true;
        if (rise < 0 && rise_back < 0 && hypot((double)point.x - here.x, point.y - here.y) <= nearness)
            return true;
    }
    return false;
}

/* From far off, and often straight at a corner, where the cuts end. */
static graze_vec2 aim_at_island(rng *random, const island *land, placed *thrown)
{
    graze_vec2 goal = one_in(random, 3) ? xy(0, 0) : land->shore[rng_below(random, land->count)];
    graze_rotation heading =
        graze_degrees((float)(one_in(random, 2) ? 45 * rng_below(random, 8) : rng_below(random, 360)));
    graze_vec2 away = {roundf(128 * heading.cosine), roundf(128 * heading.sine)};
    thrown->at.position = xy(goal.x + away.x, goal.y + away.y);
    return xy(-2 * away.x, -2 * away.y);
}

static bool feels_only_the_shore(const island *land, placed thrown, graze_vec2 translation, int32_t *hits)
{
    graze_hit hit;
    assert_ok(graze_cast_shape(thrown.shape, thrown.at, translation, land->whole.shape, land->whole.at, &hit));
    if (!hit.found || hit.started_inside)
        return true;
    ++*hits;
    if (!is_shore_normal(land, hit.point, hit.normal, 0.01)) {
        print_error("the cast has normal {%g, %g} at {%g, %g}\n", hit.normal.x, hit.normal.y, hit.point.x, hit.point.y);
        return false;
    }
    /* A point is buried as soon as it is in. */
    if (thrown.shape.kind == GRAZE_SHAPE_CIRCLE && thrown.shape.radius == 0)
        return true;
    thrown = advanced(thrown, translation, hit.fraction + 0x1p-14f);
    graze_manifold m;
    assert_ok(graze_collide(land->whole.shape, land->whole.at, thrown.shape, thrown.at, &m));
    double sunk = 0x1p-14 * hypot((double)translation.x, translation.y);
    if (m.relation != GRAZE_OVERLAPPING ||
        (m.depth < 2 * sunk && is_shore_normal(land, m.points[0].point, m.normal, 4 * sunk)))
        return true;
    print_error("the contact has depth %g along {%g, %g} at {%g, %g}\n", m.depth, m.normal.x, m.normal.y,
                m.points[0].point.x, m.points[0].point.y);
    return false;
}

TEST(cast_and_contact_normals_come_from_the_outline)
{
    rng random = {17};
    int32_t count = case_count(2500), hits = 0;
    for (int32_t i = 0; i < count; i++) {
        island land = {.compound = NULL};
        random_island(&random, &land);
        for (int32_t k = 0; k < THROWS; k++) {
            const graze_shape shapes[] = {graze_circle(1), graze_box(2, 1), graze_box(1, 0.5f),
                                          graze_capsule(xy(0, -1), xy(0, 1), 0.5f), graze_circle(0)};
            placed thrown = {shapes[k % 5], graze_pose(0, 0, one_in(&random, 2) ? 0 : rng_between(&random, 0, 7))};
            graze_vec2 translation = aim_at_island(&random, &land, &thrown);
            if (feels_only_the_shore(&land, thrown, translation, &hits))
                continue;
            print_placed("thrown", thrown);
            print_placed("shore", placed_at(graze_polygon(land.shore, land.count), 0, 0));
            fail_msg("along {%g, %g}", translation.x, translation.y);
        }
        graze_compound_release(land.compound);
    }
    assert_true(hits > count * THROWS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cast_and_contact_normals_come_from_the_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
