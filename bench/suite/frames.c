/* Whole frames: take the poses, update, and have full manifolds ready. */
#include "suite.h"

#include <stdlib.h>

/* Google Benchmark gives the mean, which a busy machine sways more than the median of the latest frames. */
enum { MEDIAN_WINDOW = 4096 };

/* Shapes that the scenes lack, with about the area of theirs. */
typedef enum stand_in { AS_MADE, CAPSULES, ROUNDED_BOXES, POLYGONS_16 } stand_in;

static void replace_shapes(scene_world *loaded, stand_in with)
{
    graze_vec2 corners[16];
    MUST(graze_regular_polygon(0.42f, COUNT_OF(corners), corners));
    const graze_shape shapes[] = {
        [CAPSULES] = graze_capsule((graze_vec2){-0.3f, 0}, (graze_vec2){0.3f, 0}, 0.26f),
        [ROUNDED_BOXES] = graze_rounded(graze_box(0.3f, 0.24f), 0.1f),
        [POLYGONS_16] = graze_polygon(corners, COUNT_OF(corners)),
    };
    for (int32_t i = 0; i < loaded->scene.count; i++)
        MUST(graze_body_set_shape(loaded->world, loaded->bodies[i], shapes[with]));
    scene_world_frame(loaded);
}

static void frame(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    scene_world loaded = case_load(c, NULL);
    if (c->variant != AS_MADE)
        replace_shapes(&loaded, (stand_in)c->variant);
    double latest[MEDIAN_WINDOW];
    int32_t frames = 0;
    while (bench_next(state)) {
        double seconds = scene_world_frame(&loaded);
        bench_took(state, seconds);
        latest[frames++ % MEDIAN_WINDOW] = seconds;
    }
    bench_counter(state, "median_us", 1e6 * tool_median(latest, frames < MEDIAN_WINDOW ? frames : MEDIAN_WINDOW));

    graze_counters counters = graze_world_counters(loaded.world);
    bench_rate(state, "bodies", counters.bodies);
    bench_rate(state, "pairs", (double)counters.candidate_pairs);
    bench_counter(state, "contacts", counters.contacts);
    bench_counter(state, "exact_fallbacks", (double)counters.exact_fallbacks);
    scene_world_destroy(&loaded);
}

/* Counts at the allocator, so as not to rest on the world's own figure. */
typedef struct tally {
    size_t bytes, peak;
} tally;

static void *tally_allocate(void *user, size_t size, size_t alignment)
{
    (void)alignment;
    tally *held = user;
    held->bytes += size;
    if (held->bytes > held->peak)
        held->peak = held->bytes;
    return tool_allocate(size, 1);
}

static void tally_release(void *user, void *block, size_t size)
{
    ((tally *)user)->bytes -= size;
    free(block);
}

/* The time is that of loading the scene and running its first frames. */
static void memory(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    while (bench_next(state)) {
        tally held = {0};
        graze_world_def def = options_world(&c->options);
        def.track_events = c->variant;
        def.allocator = (graze_allocator){tally_allocate, tally_release, &held};
        double start = tool_seconds();
        scene_world loaded = case_load(c, &def);
        bench_took(state, tool_seconds() - start);
        bench_counter(state, "bytes_a_body", (double)held.bytes / c->options.count);
        bench_counter(state, "peak_bytes_a_body", (double)held.peak / c->options.count);
        scene_world_destroy(&loaded);
    }
}

void add_frame_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"frame", frame, ALL_SCENES, {100, 1000, 10000, 100000, 1000000}, .pace = PACE_TIMED},
        {"shapes/capsules", frame, ONLY(SCENE_MIXED), {10000}, .variant = CAPSULES},
        {"shapes/rounded_boxes", frame, ONLY(SCENE_MIXED), {10000}, .variant = ROUNDED_BOXES},
        {"shapes/16-gons", frame, ONLY(SCENE_MIXED), {10000}, .variant = POLYGONS_16},
        {"memory/plain", memory, ONLY(SCENE_MIXED), {100000}, .pace = PACE_ONCE},
        {"memory/events", memory, ONLY(SCENE_MIXED), {100000}, .pace = PACE_ONCE, .variant = true},
    };
    suite_add(suite, families, COUNT_OF(families));
}
