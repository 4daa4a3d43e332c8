/* What a feature or a setting costs, as a ratio to the plain frame. */
#include "suite.h"

#include <math.h>

enum { CHURN_PERCENT = 2 };
#define USUAL_MARGIN 0.05f

/* Frames of a world made with `def`, over plain ones. */
static double ratio_of_world(bench_state *state, const bench_case *c, const graze_world_def *def)
{
    scene_world plain = case_load(c, NULL), changed = case_load(c, def);
    double ratio = alternate(state, plain_frames(&plain), plain_frames(&changed));
    scene_world_destroy(&plain);
    scene_world_destroy(&changed);
    return ratio;
}

static void events(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    graze_world_def def = options_world(&c->options);
    def.track_events = true;
    bench_counter(state, "ratio", ratio_of_world(state, c, &def));
}

/* The chosen threads, and at least two, against one. */
static void threads(bench_state *state, const void *argument)
{
    bench_case c = *(const bench_case *)argument;
    graze_world_def def = options_world(&c.options);
    def.thread_count = def.thread_count > 2 ? def.thread_count : 2;
    c.options.threads = 1;

    if (!can_create_world(state, &def))
        return;
    bench_counter(state, "speedup", 1 / ratio_of_world(state, &c, &def));
    bench_counter(state, "thread_count", def.thread_count);
}

/* The time a body, over that with the usual count. */
static void scaling(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    bench_case usual = *c;
    usual.options.count = USUAL_BODY_COUNT;
    scene_world small = case_load(&usual, NULL), large = case_load(c, NULL);
    double ratio = alternate(state, plain_frames(&small), plain_frames(&large));
    bench_counter(state, "ratio", ratio * USUAL_BODY_COUNT / c->options.count);
    scene_world_destroy(&small);
    scene_world_destroy(&large);
}

/* A world that the game changes before each frame. The change is timed with the frame. */
typedef struct edited_world {
    scene_world loaded;
    void (*edit)(struct edited_world *);
    uint64_t random;
    int32_t frame;
    graze_body extra;
} edited_world;

static int32_t random_body(edited_world *w, int32_t first)
{
    return first + (int32_t)scene_random(&w->random, 0, (float)(w->loaded.scene.count - 1 - first));
}

static void replace_bodies(edited_world *w)
{
    for (int32_t left = w->loaded.scene.count * CHURN_PERCENT / 100; left > 0; left--) {
        int32_t i = random_body(w, 0);
        graze_body_def def = scene_body(&w->loaded.scene, i);
        MUST(graze_body_destroy(w->loaded.world, w->loaded.bodies[i]));
        MUST(graze_body_create(w->loaded.world, &def, &w->loaded.bodies[i]));
    }
}

/* In turn: adds a static body, moves one that was there before, and removes the one that it added. */
static void edit_one_static(edited_world *w)
{
    const scene *s = &w->loaded.scene;
    int32_t i = random_body(w, s->moving < s->count ? s->moving : 0);
    graze_body_def def = scene_body(s, i);
    def.is_static = true;
    def.transform.position.x += scene_random(&w->random, -4, 4);
    switch (w->frame++ % 3) {
    case 0:
        MUST(graze_body_create(w->loaded.world, &def, &w->extra));
        break;
    case 1:
        MUST(graze_body_set_transform(w->loaded.world, w->loaded.bodies[i], def.transform));
        break;
    default:
        MUST(graze_body_destroy(w->loaded.world, w->extra));
    }
}

/* The mean of many frames, since a median would hide a rebuild that comes only now and then. */
static double run_edited_frames(void *context)
{
    enum { FRAMES = 30 };
    edited_world *w = context;
    double seconds = 0;
    for (int32_t i = 0; i < FRAMES; i++) {
        double start = tool_seconds();
        if (w->edit)
            w->edit(w);
        seconds += tool_seconds() - start;
        seconds += scene_world_frame(&w->loaded);
    }
    return seconds / FRAMES;
}

static void compare_edits(bench_state *state, const bench_case *c, void (*edit)(edited_world *))
{
    edited_world plain = {.loaded = case_load(c, NULL)};
    edited_world edited = {.loaded = case_load(c, NULL), .edit = edit, .random = ~c->options.seed};
    double ratio = alternate(state, (workload){run_edited_frames, &plain}, (workload){run_edited_frames, &edited});
    bench_counter(state, "ratio", ratio);
    scene_world_destroy(&plain.loaded);
    scene_world_destroy(&edited.loaded);
}

static void churn(bench_state *state, const void *argument)
{
    compare_edits(state, argument, replace_bodies);
}

static void static_edit(bench_state *state, const void *argument)
{
    compare_edits(state, argument, edit_one_static);
}

typedef struct saved_world {
    scene_world *live;
    graze_world *copy;
} saved_world;

/* A frame comes first, so that there is always something new to save. */
static double run_save(void *context)
{
    saved_world *w = context;
    scene_world_frame(w->live);
    double start = tool_seconds();
    MUST(graze_world_copy(w->copy, w->live->world));
    return tool_seconds() - start;
}

static void copy(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    graze_world_def def = options_world(&c->options);
    scene_world live = case_load(c, &def);
    saved_world saved = {.live = &live};
    MUST(graze_world_create(&def, &saved.copy));
    bench_counter(state, "ratio", alternate(state, plain_frames(&live), (workload){run_save, &saved}));
    graze_world_destroy(saved.copy);
    scene_world_destroy(&live);
}

static scene_world load_with_cells(const bench_case *c, float cell_size)
{
    graze_world_def def = options_world(&c->options);
    def.cell_size = cell_size;
    return case_load(c, &def);
}

/* Sizes from 1/4 to 8, three to an octave. */
static float best_cell_size(const bench_case *c, scene_world *automatic)
{
    enum { STEPS_AN_OCTAVE = 3, TURNS = 3 };
    float best = 0;
    double best_ratio = INFINITY;
    for (int32_t step = -2 * STEPS_AN_OCTAVE; step <= 3 * STEPS_AN_OCTAVE; step++) {
        float size = exp2f((float)step / STEPS_AN_OCTAVE);
        scene_world fixed = load_with_cells(c, size);
        double ratios[TURNS];
        for (int32_t i = 0; i < TURNS; i++)
            ratios[i] = workload_seconds(plain_frames(&fixed)) / workload_seconds(plain_frames(automatic));
        scene_world_destroy(&fixed);

        double ratio = tool_median(ratios, TURNS);
        if (ratio < best_ratio) {
            best_ratio = ratio;
            best = size;
        }
    }
    return best;
}

/* The winner of the search is timed again, since it may have won by luck. */
static void cell_size(bench_state *state, const void *argument)
{
    scene_world automatic = case_load(argument, NULL);
    float size = best_cell_size(argument, &automatic);
    scene_world fixed = load_with_cells(argument, size);
    bench_counter(state, "ratio", alternate(state, plain_frames(&fixed), plain_frames(&automatic)));
    bench_counter(state, "best_cell_size", size);
    scene_world_destroy(&automatic);
    scene_world_destroy(&fixed);
}

/* For each contact, since margins make more of them. */
static void margin(bench_state *state, const void *argument)
{
    scene_world plain = case_load(argument, NULL), padded = case_load(argument, NULL);
    for (int32_t i = 0; i < padded.scene.count; i++)
        MUST(graze_body_set_margin(padded.world, padded.bodies[i], USUAL_MARGIN));
    double ratio = alternate(state, plain_frames(&plain), plain_frames(&padded));
    bench_counter(state, "ratio",
                  ratio * graze_world_contacts(plain.world).count / graze_world_contacts(padded.world).count);
    scene_world_destroy(&plain);
    scene_world_destroy(&padded);
}

void add_cost_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"cost/events", events, ONLY(SCENE_MIXED), {10000}, .pace = PACE_ROUNDS},
        {"cost/threads", threads, ONLY(SCENE_MIXED), {100000}, .pace = PACE_ROUNDS},
        {"cost/scaling", scaling, ONLY(SCENE_MIXED), {1000000}, .pace = PACE_ROUNDS},
        {"cost/churn", churn, ONLY(SCENE_MIXED), {10000}, .pace = PACE_ROUNDS},
        {"cost/static_edit", static_edit, ONLY(SCENE_LEVEL), {100000}, .pace = PACE_ROUNDS},
        {"cost/copy", copy, ONLY(SCENE_MIXED), {10000}, .pace = PACE_ROUNDS},
        {"cost/cell_size", cell_size, ALL_SCENES, {10000}, .pace = PACE_ROUNDS},
        {"cost/margin", margin, ONLY(SCENE_MIXED), {10000}, .pace = PACE_ROUNDS},
    };
    suite_add(suite, families, COUNT_OF(families));
}
