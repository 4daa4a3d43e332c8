/* Rays and shape casts against the reference. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

/* b is cast at a, mostly toward it. */
static graze_vec2 random_translation(rng *random, const sample_pair *pair)
{
    graze_vec2 stray = random_vector(random, pair->where, 4);
    if (one_in(random, 32))
        return xy(0, 0);
    if (one_in(random, 3))
        return stray;
    graze_vec2 goal = centered_position(pair->a, pair->b), from = pair->b.at.position;
    float length = one_in(random, 8) ? ldexpf(1, rng_below(random, 30)) : 1;
    graze_vec2 aimed = {(goal.x - from.x + stray.x / 2) * length, (goal.y - from.y + stray.y / 2) * length};
    return fmaxf(fabsf(aimed.x), fabsf(aimed.y)) < 1e9f ? aimed : stray;
}

static bool engine_finds_a_hit(placed target, placed moving, const void *translation)
{
    graze_hit hit = {0};
    graze_cast_shape(moving.shape, moving.at, *(const graze_vec2 *)translation, target.shape, target.at, &hit);
    return hit.found;
}

typedef enum cast_start { ANYWHERE, TOUCHING, GRAZING, SLIDING, ENDING_ON_IT, CAST_STARTS } cast_start;

static graze_vec2 along_an_edge(rng *random, placed convex)
{
    solid s = solid_of(convex);
    int32_t i = rng_below(random, s.count);
    graze_vec2 from = s.points[i], to = s.points[(i + 1) % s.count];
    float length = one_in(random, 2) ? 2 : -1;
    return xy((to.x - from.x) * length, (to.y - from.y) * length);
}

static graze_vec2 prepare_cast(rng *random, sample_pair *pair)
{
    cast_start start = (cast_start)rng_below(random, CAST_STARTS);
    if (start == ANYWHERE || start == GRAZING)
        pair->b = advanced(pair->b, random_vector(random, pair->where, 8), 1);
    else
        bring_to_touch(random, pair);
    if (start == SLIDING)
        return along_an_edge(random, one_in(random, 3) ? pair->b : pair->a);
    if (start == ENDING_ON_IT) {
        graze_vec2 translation = random_vector(random, pair->where, 8);
        pair->b = advanced(pair->b, translation, -1);
        return translation;
    }
    graze_vec2 translation = random_translation(random, pair);
    if (start == GRAZING) {
        graze_vec2 aside = advanced(pair->b, random_vector(random, pair->where, 32), 1).at.position;
        move_to_brink(random, pair, pair->b.at.position, aside, engine_finds_a_hit, &translation);
    }
    return translation;
}

static void assert_each_verdict_is_common(const scorecard *card, int32_t count)
{
    for (int verdict = 0; verdict < 3; verdict++)
        assert_true(card->verdicts[verdict] > count / 20);
    print_worst_errors(card);
}

TEST(rays_agree_with_the_reference)
{
    rng random = {4};
    scorecard card = {0};
    int32_t count = case_count(8000);
    for (int32_t i = 0; i < count; i++) {
        sample_pair pair;
        random_pair(&random, i % SAMPLE_KINDS, &pair);
        pair.b.shape = graze_circle(0);
        graze_vec2 translation = prepare_cast(&random, &pair);
        assert_true(judge_ray(pair.b.at.position, translation, pair.a, &card));
    }
    assert_each_verdict_is_common(&card, count);
}

TEST(shape_casts_agree_with_the_reference)
{
    rng random = {5};
    scorecard card = {0};
    int32_t count = case_count(6000);
    for (int32_t i = 0; i < count; i++) {
        sample_pair pair;
        random_pair(&random, i, &pair);
        graze_vec2 translation = prepare_cast(&random, &pair);
        assert_true(judge_cast(pair.b, translation, pair.a, &card));
    }
    assert_each_verdict_is_common(&card, count);
}

TEST(a_radius_too_small_for_double_still_gives_a_true_normal)
{
    const graze_vec2 tip[] = {{0, 1}, {-16777216, -1e9f}, {-16777216, 1e9f}};
    placed needle = placed_at(graze_capsule(xy(0x1p-149f, -3), xy(0, 0), 0x1p-149f), 0, 0);
    assert_true(judge_cast(needle, xy(0, 1e9f), placed_at(graze_polygon(tip, 3), 0, 0), &(scorecard){0}));

    const graze_vec2 wall[] = {{0, 0x1p-149f}, {0x1p-149f, -16777216}, {0x1p-149f, 1}};
    placed speck = placed_at(graze_circle(1e-40f), 1e-20f, 1e-20f);
    assert_true(judge_cast(speck, xy(-16777216, -16777216), placed_at(graze_polygon(wall, 3), 0, 0), &(scorecard){0}));

    const graze_vec2 blunt[] = {{-1e-20f, 1e-20f}, {-1e-38f, -1e-38f}, {0, -2e-38f}, {2e-38f, 3}};
    placed rounded = placed_at(graze_rounded(graze_polygon(blunt, 4), 1e-38f), 0, 0);
    assert_true(judge_cast(speck, xy(-16777216, -16777216), rounded, &(scorecard){0}));

    const graze_vec2 wedge[] = {{0.1f, 0.1f}, {0, 0.1f}, {-16777216, -16777216}, {-16777216, 1e-20f}, {1e-20f, 1e-20f}};
    placed grazed = {graze_offset(graze_rounded(graze_polygon(wedge, 5), 1e-20f), xy(1e-20f, 0.1f)),
                     {{1e-20f, 1e-20f}, {1, 0}, {0.1f, 0.1f}}};
    assert_true(judge_ray(xy(1.00000012f, 1.00000012f), xy(-16777216, -16777216), grazed, &(scorecard){0}));
}

TEST(backing_off_from_a_graze_stops_at_the_target)
{
    const graze_vec2 steep[] = {{-16777216, -16777216}, {0, -16777216}, {1, 0}};
    placed needle = placed_at(graze_segment(xy(-16777216, 0), xy(-16777216, 1)), 0, 0);
    assert_true(
        judge_cast(needle, xy(0.001f, 1e9f), placed_at(graze_polygon(steep, 3), -16777216, 1e9f), &(scorecard){0}));
}

TEST(a_ray_all_but_along_an_edge_hits_between_its_ends)
{
    const graze_vec2 sliver[] = {{0, 0}, {0x1p-149f, 0}, {0.001f, 0.001f}};
    assert_true(judge_ray(xy(0.1f, 0.1f), xy(-16777216, -16777216), placed_at(graze_polygon(sliver, 3), 0, 0),
                          &(scorecard){0}));
}

TEST(a_huge_circle_meets_a_tiny_segment_with_its_own_normal)
{
    placed circle = {graze_offset(graze_circle(16777216), xy(0.001f, -16777216)),
                     {{0, 0}, {0.540302217f, 0.841471076f}, {-1, 1}}};
    assert_true(
        judge_cast(circle, xy(0, 1e9f), placed_at(graze_segment(xy(-1e-38f, 0), xy(0, 0)), 0, 0), &(scorecard){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_the_reference),
        cmocka_unit_test(shape_casts_agree_with_the_reference),
        cmocka_unit_test(a_radius_too_small_for_double_still_gives_a_true_normal),
        cmocka_unit_test(backing_off_from_a_graze_stops_at_the_target),
        cmocka_unit_test(a_ray_all_but_along_an_edge_hits_between_its_ends),
        cmocka_unit_test(a_huge_circle_meets_a_tiny_segment_with_its_own_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
