/* Plays the golden run on a painted stack, and fails if it reaches deeper than the documented bound.
 * The run's own frames, which are small, are counted with the engine's.
 *
 *     stack [backend]    checks only that one, and is skipped without it
 */
#include "golden_run.h"
#include "needs.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOUND_KIB = 96 };
enum { STACK_SIZE = 4 << 20, STACK_ALIGNMENT = 1 << 16, PAINT = 0xC3 };

typedef struct probe {
    graze_world_def def;
    uintptr_t top; /* the thread's own data lies above this */
    int32_t refusals;
} probe;

static void *play(void *argument)
{
    probe *p = argument;
    p->top = (uintptr_t)__builtin_frame_address(0);
    p->refusals = golden_run(p->def, 1).refusals;
    return NULL;
}

/* In bytes, or SIZE_MAX if the run failed. */
static size_t measure(graze_backend backend, unsigned char *stack)
{
    probe p = {.def = graze_default_world()};
    p.def.backend = backend;
    memset(stack, PAINT, STACK_SIZE);

    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0)
        return SIZE_MAX;
    bool ran = pthread_attr_setstack(&attributes, stack, STACK_SIZE) == 0 &&
               pthread_create(&thread, &attributes, play, &p) == 0 && pthread_join(thread, NULL) == 0;
    pthread_attr_destroy(&attributes);
    if (!ran || p.refusals > 0)
        return SIZE_MAX;

    while (*stack == PAINT)
        stack++;
    return p.top - (uintptr_t)stack;
}

int main(int argc, char **argv)
{
    graze_backend only = need_backend(argc > 1 ? argv[1] : NULL);
    unsigned char *stack = aligned_alloc(STACK_ALIGNMENT, STACK_SIZE);
    if (!stack)
        return 1;
    bool passed = true;
    for (graze_backend backend = GRAZE_BACKEND_SCALAR; backend <= GRAZE_BACKEND_WASM; backend++) {
        if ((only != GRAZE_BACKEND_AUTO && backend != only) || !can_use_backend(backend))
            continue;
        size_t used = measure(backend, stack);
        printf("%s: %zu KiB of stack, of at most %d\n", graze_backend_name(backend), used / 1024, BOUND_KIB);
        passed &= used <= (size_t)BOUND_KIB * 1024;
    }
    free(stack);
    return !passed;
}
