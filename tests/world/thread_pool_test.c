/* The world's own threads change no result. */
#include "support/crowd.h"
#include "support/needs.h"

TEST(any_number_of_threads_gives_the_same_bits_in_the_same_order)
{
    graze_world_def def = graze_default_world();
    uint64_t digest = crowd_digest(def);
    def.thread_count = 2;
    assert_int_equal(crowd_digest(def), digest);
    def.thread_count = 5;
    assert_int_equal(crowd_digest(def), digest);
    def.backend = GRAZE_BACKEND_SCALAR;
    assert_int_equal(crowd_digest(def), digest);
}

TEST(a_threaded_world_agrees_with_brute_force)
{
    trial_def def = trial_of("mixed", 4500, 2);
    def.world.thread_count = 3;
    run_trial(def, 1);
}

static graze_status make_threaded_world(graze_allocator allocator)
{
    graze_world *world = NULL;
    graze_status status = graze_world_create(&(graze_world_def){.allocator = allocator, .thread_count = 3}, &world);
    assert_true((world != NULL) == (status == GRAZE_OK));
    graze_world_destroy(world);
    return status;
}

TEST(a_failed_threaded_world_leaves_nothing_behind)
{
    fail_each_allocation_of(make_threaded_world);
}

int main(void)
{
#ifdef GRAZE_NO_THREADS /* a build that has threads must not be let off */
    need_threads();
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits_in_the_same_order),
        cmocka_unit_test(a_threaded_world_agrees_with_brute_force),
        cmocka_unit_test(a_failed_threaded_world_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
