/* What a test program may need and lack. Its main asks before any test runs, and if the thing is missing the program
 * says why and exits with the status that ctest shows as Skipped. So tests with a need have a program to themselves,
 * and hide no others. This is plain C, for the platform checks too. */
#ifndef GRAZE_NEEDS_H
#define GRAZE_NEEDS_H

#include <graze/graze.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIP_STATUS = 77 };

/* These two print why not. */

static inline bool can_use_backend(graze_backend backend)
{
    if (graze_backend_available(backend))
        return true;
    printf("SKIPPED: this build cannot run the %s backend on this processor\n", graze_backend_name(backend));
    return false;
}

static inline bool can_use_threads(void)
{
    graze_world_def def = graze_default_world();
    def.thread_count = 2;
    graze_world *world = NULL;
    graze_status status = graze_world_create(&def, &world);
    graze_world_destroy(world);
    if (status != GRAZE_ERROR_UNSUPPORTED)
        return true;
    puts("SKIPPED: this build cannot start threads");
    return false;
}

/* A wrong name is a failure. */
static inline graze_backend backend_named(const char *name)
{
    for (graze_backend backend = GRAZE_BACKEND_AUTO; backend <= GRAZE_BACKEND_WASM; backend++)
        if (strcmp(name, graze_backend_name(backend)) == 0)
            return backend;
    printf("There is no backend named %s.\n", name);
    exit(EXIT_FAILURE);
}

/* NULL is the automatic one. */
static inline graze_backend need_backend(const char *name)
{
    graze_backend backend = name ? backend_named(name) : GRAZE_BACKEND_AUTO;
    if (!can_use_backend(backend))
        exit(SKIP_STATUS);
    return backend;
}

static inline void need_threads(void)
{
    if (!can_use_threads())
        exit(SKIP_STATUS);
}

/* Returns the folder of real outlines and levels. */
static inline const char *need_test_data(void)
{
    const char *folder = getenv("GRAZE_TEST_DATA");
    if (folder && *folder)
        return folder;
    puts("SKIPPED: GRAZE_TEST_DATA names no folder of real outlines and levels");
    exit(SKIP_STATUS);
}

#endif
