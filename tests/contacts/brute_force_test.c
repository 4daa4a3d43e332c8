/* The world against the brute-force model, under random calls. */
#include "support/fixture.h"

TEST(every_cell_size_agrees_with_brute_force)
{
    const float cell_sizes[] = {1e-30f, 1e-3f, 0.7f, 64, 1e9f};
    for (int32_t i = 0; stress_scene_at(i); i++) {
        for (int32_t k = 0; k < COUNT_OF(cell_sizes); k++) {
            trial_def def = trial_of(stress_scene_at(i)->name, 45, 20 + (uint64_t)k);
            def.world.cell_size = cell_sizes[k];
            run_trial(def, 6);
        }
    }
}

TEST(larger_worlds_agree_with_brute_force)
{
    const char *const scenes[] = {"mixed", "level", "crowds", "giant"};
    for (int32_t i = 0; i < COUNT_OF(scenes); i++)
        run_trial(trial_of(scenes[i], 1200, 30), 4);
}

TEST(a_world_that_skips_touching_pairs_agrees_with_brute_force)
{
    trial_def def = trial_of("lattice", 100, 40);
    def.world.skip_touching = true;
    run_trial(def, 50);
}

TEST(a_world_with_relative_sweeps_agrees_with_brute_force)
{
    const char *const scenes[] = {"mixed", "lattice", "spot"};
    for (int32_t i = 0; i < COUNT_OF(scenes); i++) {
        trial_def def = trial_of(scenes[i], 60, 45);
        def.world.relative_sweeps = true;
        run_trial(def, 25);
    }
}

TEST(a_world_without_events_agrees_with_brute_force)
{
    trial_def def = trial_of("churn", 100, 50);
    def.world.track_events = false;
    run_trial(def, 50);
}

TEST(a_world_that_wavers_about_its_cap_agrees_with_brute_force)
{
    trial_def def = trial_of("mixed", 40, 60);
    def.world.max_contacts = 30;
    run_trial(def, 200);
}

TEST(begins_and_ends_stay_paired_through_long_churn)
{
    run_trial(trial_of("churn", 24, 70), 600);
}

TEST(queries_between_updates_do_not_change_later_contacts)
{
    for (int32_t i = 0; stress_scene_at(i); i++) {
        trial_def asking = trial_of(stress_scene_at(i)->name, 45, 80), silent = asking;
        silent.skip_queries = true;
        assert_int_equal(run_trial(asking, 12), run_trial(silent, 12));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_size_agrees_with_brute_force),
        cmocka_unit_test(larger_worlds_agree_with_brute_force),
        cmocka_unit_test(a_world_that_skips_touching_pairs_agrees_with_brute_force),
        cmocka_unit_test(a_world_with_relative_sweeps_agrees_with_brute_force),
        cmocka_unit_test(a_world_without_events_agrees_with_brute_force),
        cmocka_unit_test(a_world_that_wavers_about_its_cap_agrees_with_brute_force),
        cmocka_unit_test(begins_and_ends_stay_paired_through_long_churn),
        cmocka_unit_test(queries_between_updates_do_not_change_later_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
