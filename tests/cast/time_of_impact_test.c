/* graze_time_of_impact against the same motions, looked at in many small steps. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

enum { SAMPLES = 200, GRAZE_STEPS = 8 };

typedef struct moving_pair {
    sample_pair pair;
    graze_motion a, b;
} moving_pair;

static float random_turn(rng *random)
{
    float most = one_in(random, 16) ? GRAZE_MAX_TURN : one_in(random, 4) ? 0.001f : 4;
    return one_in(random, 3) ? 0 : rng_between(random, -most, most);
}

static void random_motions(rng *random, int32_t index, moving_pair *m)
{
    random_pair(random, index, &m->pair);
    setting where = m->pair.where;
    graze_vec2 away = random_vector(random, where, 10);
    m->pair.a = advanced(m->pair.a, away, -1);
    if (one_in(random, 6))
        bring_to_touch(random, &m->pair);
    m->a = (graze_motion){m->pair.a.at, {2 * away.x, 2 * away.y}, random_turn(random)};
    m->b = (graze_motion){m->pair.b.at, {0, 0}, random_turn(random)};
    if (one_in(random, 2))
        m->b.translation = random_vector(random, where, 4);
}

static placed a_at(const moving_pair *m, float fraction)
{
    return (placed){m->pair.a.shape, graze_motion_at(m->a, fraction)};
}

static placed b_at(const moving_pair *m, float fraction)
{
    return (placed){m->pair.b.shape, graze_motion_at(m->b, fraction)};
}

static true_gap gap_at(const moving_pair *m, float fraction)
{
    solid a = solid_of(a_at(m, fraction)), b = solid_of(b_at(m, fraction));
    return reference_gap(&a, &b);
}

/* Of the largest coordinate passed through, or of the longest path: a fraction is a float too. */
static double motion_step(graze_shape shape, graze_motion motion)
{
    graze_vec2 from = motion.from.position;
    motion.from.position = xy(0, 0);
    solid s = solid_of((placed){shape, motion.from});
    double travel = hypot((double)motion.translation.x, motion.translation.y), arm = sqrt(2) * solid_extent(&s);
    return float_step(fmax(fmaxf(fabsf(from.x), fabsf(from.y)) + travel + arm, arm * fabsf(motion.turn)));
}

static double deepest_before(const moving_pair *m, float end)
{
    double deepest = 0;
    for (int32_t i = 0; i <= SAMPLES; i++) {
        float fraction = end * ((float)i / SAMPLES);
        placed a = a_at(m, fraction), b = b_at(m, fraction);
        graze_manifold manifold;
        assert_ok(graze_collide(a.shape, a.at, b.shape, b.at, &manifold));
        deepest = fmax(deepest, manifold.depth);
    }
    return deepest;
}

static bool within_steps(const char *what, double error, double step, double *worst)
{
    *worst = fmax(*worst, error / step);
    if (error > GRAZE_STEPS * step)
        print_error("%s: %g float steps\n", what, error / step);
    return error <= GRAZE_STEPS * step;
}

static bool is_first_impact(const moving_pair *m, graze_hit hit, double *worst)
{
    if (hit.started_inside != (gap_at(m, 0).relation == GRAZE_OVERLAPPING))
        return false;
    if (hit.started_inside)
        return hit.found && hit.fraction == 0;
    double step = fmax(motion_step(m->pair.a.shape, m->a), motion_step(m->pair.b.shape, m->b));
    if (!within_steps("passed unseen", deepest_before(m, hit.fraction), step, worst))
        return false;
    if (!hit.found)
        return hit.fraction == 1;
    true_gap left = gap_at(m, hit.fraction);
    solid b = solid_of(b_at(m, hit.fraction));
    return left.relation != GRAZE_OVERLAPPING && within_steps("stopped short", left.distance, step, worst) &&
           within_steps("off b's surface", fabs(reference_height(hit.point, &b)), step, worst) &&
           fabs(hypot((double)hit.normal.x, hit.normal.y) - 1) < 1e-6;
}

TEST(the_time_of_impact_is_the_first_meeting)
{
    rng random = {6};
    int32_t count = case_count(3000), hits = 0, misses = 0;
    double worst = 0;
    for (int32_t i = 0; i < count; i++) {
        moving_pair m;
        random_motions(&random, i, &m);
        graze_hit hit;
        assert_ok(graze_time_of_impact(m.pair.a.shape, m.a, m.pair.b.shape, m.b, &hit));
        hits += hit.found && !hit.started_inside;
        misses += !hit.found;
        if (is_first_impact(&m, hit, &worst))
            continue;
        print_placed("a", m.pair.a);
        print_placed("b", m.pair.b);
        fail_msg("a by {%.9g, %.9g} and %.9g, b by {%.9g, %.9g} and %.9g: fraction %.9g", m.a.translation.x,
                 m.a.translation.y, m.a.turn, m.b.translation.x, m.b.translation.y, m.b.turn, hit.fraction);
    }
    assert_true(hits > count / 10 && misses > count / 10);
    print_message("    at most %.2f float steps\n", worst);
}

TEST(a_motion_moves_straight_and_turns_steadily)
{
    graze_motion motion = {graze_pose(1, 2, 0.5f), {8, -4}, 2};
    graze_transform start = graze_motion_at(motion, 0), later = graze_motion_at(motion, 0.25f);
    assert_memory_equal(&start, &motion.from, sizeof start);
    assert_vec_near(later.position, 3, 1, 0);
    assert_near(graze_angle(later.rotation), 1, 1e-6);
}

TEST(a_swinging_blade_meets_what_both_its_end_poses_miss)
{
    graze_motion swing = {graze_pose(0, 0, 0), {0, 0}, 3}, still = {graze_pose(0, 5, 0), {0, 0}, 0};
    graze_hit hit;
    assert_ok(graze_time_of_impact(graze_segment(xy(0, 0), xy(10, 0)), swing, graze_circle(3), still, &hit));
    assert_true(hit.found);
    assert_near(hit.fraction, acos(0.6) / 3, 1e-6);
    assert_vec_near(hit.point, 2.4, 3.2, 1e-4);
    assert_vec_near(hit.normal, 0.8, -0.6, 1e-5);

    assert_ok(graze_time_of_impact(graze_segment(xy(0, 0), xy(10, 0)), swing, graze_circle(0), still, &hit));
    assert_true(hit.found);
    assert_near(hit.fraction, acos(0) / 3, 1e-5);
}

TEST(a_turning_segment_leaves_what_it_starts_against)
{
    graze_shape stick = graze_segment(xy(-1, 0), xy(1, 0)), floor = graze_segment(xy(-9, 0), xy(9, 0));
    graze_motion lifted = {graze_pose(0, 0, 0), {0, 5}, 1}, still = {graze_pose(0, 0, 0), {0, 0}, 0};
    graze_hit hit;
    assert_ok(graze_time_of_impact(stick, lifted, floor, still, &hit));
    assert_false(hit.found);
}

/* The gap stays zero throughout, so steps that follow the gap would number in the billions. */
TEST(an_edge_rocks_on_a_corner_in_few_steps)
{
    graze_shape plank = graze_offset(graze_box(1, 0.25f), xy(0, -0.25f)), block = graze_box(0.5f, 0.5f);
    graze_motion still = {graze_pose(0.5f, 0.5f, 0), {0, 0}, 0};
    for (int32_t i = 0; i < 1000; i++) {
        graze_motion rocking = {graze_pose(-1e-7f, -1e-7f, -0.2f), {0, 0}, -1 - 1e-4f * (float)i};
        graze_hit hit;
        assert_ok(graze_time_of_impact(plank, rocking, block, still, &hit));
        assert_false(hit.found);
        assert_ok(graze_time_of_impact(block, still, plank, rocking, &hit));
        assert_false(hit.found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_of_impact_is_the_first_meeting),
        cmocka_unit_test(a_motion_moves_straight_and_turns_steadily),
        cmocka_unit_test(a_swinging_blade_meets_what_both_its_end_poses_miss),
        cmocka_unit_test(a_turning_segment_leaves_what_it_starts_against),
        cmocka_unit_test(an_edge_rocks_on_a_corner_in_few_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
