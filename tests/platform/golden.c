/* Checks the golden hash on every backend that is available, and on several threads if there are any.
 *
 *     golden [backend...] [threads]    also fails unless each one named is available
 *     golden --only NAME               checks one backend, or "threads", and is skipped without it
 */
#include "golden_hash.h"
#include "golden_run.h"
#include "needs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool check(graze_backend backend, int32_t thread_count)
{
    graze_world_def def = graze_default_world();
    def.backend = backend;
    def.thread_count = thread_count;
    golden_result result = golden_run(def, 1);

    bool passed = result.hash == GOLDEN_HASH && result.refusals == 0;
    printf("0x%016" PRIX64 " %s, threads: %" PRId32 "\n", result.hash, graze_backend_name(backend), thread_count);
    if (passed)
        return true;
    printf("0x%016" PRIX64 " was expected; %" PRId32 " calls were refused\n", GOLDEN_HASH, result.refusals);
    for (int32_t i = 0; i < GOLDEN_STAGES; i++)
        printf("    %-10s %016" PRIX64 "\n", result.stages[i].name, result.stages[i].hash);
    return false;
}

static bool check_threads(void)
{
    return check(GRAZE_BACKEND_AUTO, 3);
}

static bool check_only(const char *name)
{
    if (strcmp(name, "threads") != 0)
        return check(need_backend(name), 1);
    need_threads();
    return check_threads();
}

static bool check_all(void)
{
    bool passed = true;
    for (graze_backend backend = GRAZE_BACKEND_SCALAR; backend <= GRAZE_BACKEND_WASM; backend++)
        if (can_use_backend(backend))
            passed &= check(backend, 1);
    if (can_use_threads())
        passed &= check_threads();
    return passed;
}

int main(int argc, char **argv)
{
    bool is_only = argc == 3 && strcmp(argv[1], "--only") == 0;
    for (int i = 1; i < argc && !is_only; i++) {
        if (strcmp(argv[i], "threads") == 0 ? !can_use_threads() : !graze_backend_available(backend_named(argv[i]))) {
            printf("This build has no %s.\n", argv[i]);
            return 1;
        }
    }

    bool passed = is_only ? check_only(argv[2]) : check_all();
    if (!passed)
        puts("If results were meant to change, run tests/platform/update-golden.");
    return !passed;
}
