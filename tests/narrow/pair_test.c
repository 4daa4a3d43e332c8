/* graze_collide, graze_relate and graze_distance against the reference, on every pair of kinds. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

static void assert_each_relation_is_common(const scorecard *card, int32_t count, int32_t one_in_at_least)
{
    for (int relation = 0; relation < 3; relation++)
        assert_true(card->relations[relation] > count / one_in_at_least);
    print_worst_errors(card);
}

TEST(random_pairs_agree_with_the_reference)
{
    rng random = {1};
    scorecard card = {0};
    int32_t count = case_count(6000);
    for (int32_t i = 0; i < count; i++) {
        sample_pair pair;
        random_pair(&random, i, &pair);
        assert_true(judge_pair(pair.a, pair.b, &card));
    }
    assert_each_relation_is_common(&card, count, 50);
}

TEST(pairs_within_a_float_of_touching_agree_with_the_reference)
{
    rng random = {2};
    scorecard card = {0};
    int32_t count = case_count(8000);
    for (int32_t i = 0; i < count; i++) {
        sample_pair pair;
        random_pair(&random, i, &pair);
        bring_to_touch(&random, &pair);
        assert_true(judge_pair(pair.a, pair.b, &card));
    }
    assert_each_relation_is_common(&card, count, 10);
}

TEST(pairs_on_one_centre_agree_with_the_reference)
{
    rng random = {3};
    scorecard card = {0};
    for (int32_t i = 0; i < case_count(2000); i++) {
        sample_pair pair;
        random_pair(&random, i, &pair);
        if (one_in(&random, 4))
            pair.b = pair.a;
        else
            pair.b.at.position = centered_position(pair.a, pair.b);
        assert_true(judge_pair(pair.a, pair.b, &card));
    }
    print_worst_errors(&card);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_agree_with_the_reference),
        cmocka_unit_test(pairs_within_a_float_of_touching_agree_with_the_reference),
        cmocka_unit_test(pairs_on_one_centre_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
