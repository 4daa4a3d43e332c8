/* Checks the golden hash on every backend that is available, and on several threads if there are any.
 *
 *     golden [backend...]    also fails unless each backend named is available
 */
#include "golden_hash.h"
#include "golden_run.h"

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

static bool has_backend(const char *name)
{
    for (graze_backend backend = GRAZE_BACKEND_SCALAR; backend <= GRAZE_BACKEND_WASM; backend++)
        if (strcmp(name, graze_backend_name(backend)) == 0)
            return graze_backend_available(backend);
    return false;
}

static bool has_threads(void)
{
    graze_world_def def = graze_default_world();
    graze_world *world = NULL;
    def.thread_count = 2;
    graze_status status = graze_world_create(&def, &world);
    graze_world_destroy(world);
    return status != GRAZE_ERROR_UNSUPPORTED;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (!has_backend(argv[i])) {
            printf("The backend %s is not available.\n", argv[i]);
            return 1;
        }
    }

    bool passed = true;
    for (graze_backend backend = GRAZE_BACKEND_SCALAR; backend <= GRAZE_BACKEND_WASM; backend++)
        if (graze_backend_available(backend))
            passed &= check(backend, 1);
    if (has_threads())
        passed &= check(GRAZE_BACKEND_AUTO, 3);
    if (!passed)
        puts("If results were meant to change, run tests/platform/update-golden.");
    return !passed;
}
