/* Reading the flags, and writing them back as a command. */
#include "options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_help(void)
{
    puts("Usage: graze-stress [flags]\n"
         "Drives a world with random calls, and checks each result against brute force.\n"
         "It also checks that a world's past leaves no mark, and that nothing allocates within a reserve.\n"
         "Exits with 0 if all agree, 1 on a mismatch, and 2 for a bad flag.\n\n"
         "  --scene NAME      one of those below, or all in turn (all)\n"
         "  --seed N          of the random calls (1)\n"
         "  --bodies N        that the world stays near; the model's cost grows as N squared (200)\n"
         "  --frames N        of each scene (100)\n"
         "  --seconds S       go on for this long, with the next seed after each round of scenes\n"
         "  --threads N       of the world (1)\n"
         "  --backend NAME    auto, scalar, sse2, avx2, neon or wasm (auto)\n"
         "  --cell-size X     of the finest grid; 0 leaves it to the engine (0)\n"
         "  --max-contacts N  past which an update is refused; 0 leaves it to the engine (0)\n"
         "  --no-events       turn track_events off\n"
         "  --skip-touching   leave merely touching pairs out\n"
         "  --relative-sweeps let two fast bodies meet as they both move\n"
         "  --help            print this\n\n"
         "Scenes:");
    for (int32_t i = 0; stress_scene_at(i); i++)
        printf("  %-9s %s\n", stress_scene_at(i)->name, stress_scene_at(i)->summary);
}

static bool read_whole(const char *text, uint64_t least, uint64_t most, uint64_t *out)
{
    char *end;
    errno = 0;
    *out = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0 && *out >= least && *out <= most;
}

static bool read_count(const char *text, int32_t least, int32_t most, int32_t *out)
{
    uint64_t count;
    bool valid = read_whole(text, (uint64_t)least, (uint64_t)most, &count);
    *out = valid ? (int32_t)count : 0;
    return valid;
}

static bool read_amount(const char *text, float *out)
{
    char *end;
    *out = strtof(text, &end);
    return end != text && *end == '\0' && *out >= 0 && *out <= GRAZE_MAX_COORDINATE;
}

static bool read_backend(const char *text, graze_backend *out)
{
    for (int backend = GRAZE_BACKEND_AUTO; backend <= GRAZE_BACKEND_WASM; backend++) {
        *out = (graze_backend)backend;
        if (strcmp(text, graze_backend_name(*out)) == 0)
            return graze_backend_available(*out);
    }
    return false;
}

static const char UNKNOWN[] = "";

/* What the flag needs if `value` is not that, UNKNOWN if there is no such flag, and else NULL. */
static const char *read_flag(const char *flag, const char *value, options *o)
{
    if (strcmp(flag, "--scene") == 0) {
        o->scene = stress_scene_named(value);
        return o->scene || strcmp(value, "all") == 0 ? NULL : "the name of a scene";
    }
    if (strcmp(flag, "--seed") == 0)
        return read_whole(value, 0, UINT64_MAX, &o->seed) ? NULL : "a whole number";
    if (strcmp(flag, "--bodies") == 0)
        return read_count(value, 1, 1000000, &o->bodies) ? NULL : "a whole number from 1 to 1000000";
    if (strcmp(flag, "--frames") == 0)
        return read_count(value, 1, INT32_MAX, &o->frames) ? NULL : "a whole number above 0";
    if (strcmp(flag, "--seconds") == 0)
        return read_amount(value, &o->seconds) && o->seconds > 0 ? NULL : "a number above 0";
    if (strcmp(flag, "--threads") == 0)
        return read_count(value, 1, GRAZE_MAX_THREADS, &o->world.thread_count) ? NULL : "a whole number from 1 to 64";
    if (strcmp(flag, "--backend") == 0)
        return read_backend(value, &o->world.backend) ? NULL : "a backend that this build and processor have";
    if (strcmp(flag, "--cell-size") == 0)
        return read_amount(value, &o->world.cell_size) ? NULL : "a number from 0 to 1e9";
    if (strcmp(flag, "--max-contacts") == 0)
        return read_count(value, 0, INT32_MAX, &o->world.max_contacts) ? NULL : "a whole number";
    return UNKNOWN;
}

options_outcome options_read(int argc, char **argv, options *out)
{
    *out = (options){.seed = 1, .bodies = 200, .frames = 100, .world = graze_default_world()};
    for (int i = 1; i < argc; i++) {
        const char *flag = argv[i];
        if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
            print_help();
            return OPTIONS_HELPED;
        }
        if (strcmp(flag, "--no-events") == 0) {
            out->world.track_events = false;
        } else if (strcmp(flag, "--skip-touching") == 0) {
            out->world.skip_touching = true;
        } else if (strcmp(flag, "--relative-sweeps") == 0) {
            out->world.relative_sweeps = true;
        } else {
            const char *value = i + 1 < argc ? argv[++i] : "", *need = read_flag(flag, value, out);
            if (need == UNKNOWN)
                (void)fprintf(stderr, "graze-stress: there is no flag '%s'. See --help.\n", flag);
            else if (need)
                (void)fprintf(stderr, "graze-stress: %s needs %s, not '%s'. See --help.\n", flag, need, value);
            if (need)
                return OPTIONS_BAD;
        }
    }
    return OPTIONS_RUN;
}

void options_print_command(const char *program, const options *o)
{
    const graze_world_def *world = &o->world;
    (void)fprintf(stderr,
                  "%s --scene %s --seed %" PRIu64
                  " --bodies %d --frames %d --threads %d --backend %s --cell-size %.9g --max-contacts %d%s%s%s\n",
                  program, o->scene->name, o->seed, o->bodies, o->frames, world->thread_count,
                  graze_backend_name(world->backend), world->cell_size, world->max_contacts,
                  world->track_events ? "" : " --no-events", world->skip_touching ? " --skip-touching" : "",
                  world->relative_sweeps ? " --relative-sweeps" : "");
}
