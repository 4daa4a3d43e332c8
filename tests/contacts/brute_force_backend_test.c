/* One backend, named by the argument, against the brute-force model and against another backend. */
#include "support/fixture.h"
#include "support/needs.h"

static graze_backend backend;

TEST(the_backend_agrees_with_brute_force_and_gives_the_same_bits)
{
    for (int32_t i = 0; stress_scene_at(i); i++) {
        trial_def def = trial_of(stress_scene_at(i)->name, 50, 11);
        def.world.backend = backend;
        uint64_t digest = run_trial(def, 10);
        def.world.backend = backend == GRAZE_BACKEND_SCALAR ? GRAZE_BACKEND_AUTO : GRAZE_BACKEND_SCALAR;
        assert_int_equal(run_trial(def, 10), digest);
    }
}

int main(int argc, char **argv)
{
    backend = need_backend(argc > 1 ? argv[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_backend_agrees_with_brute_force_and_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
