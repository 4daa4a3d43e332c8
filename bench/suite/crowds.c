/* What a default graze_world_separate costs on a pressed horde of circles, in updates of those same bodies. */
#include "horde.h"
#include "suite.h"

enum { PRESSING_FRAMES = 150 };

typedef enum crowd_place { IN_THE_OPEN, IN_THE_CAVE } crowd_place;

/* Each run starts from the same poses, as the game has just pressed them. */
typedef struct pressed_horde {
    horde all;
    graze_separate_result result;
} pressed_horde;

/* By way of another place, so that every body has moved. */
static void pose_horde(pressed_horde *h)
{
    MUST(graze_bodies_translate(h->all.world, h->all.bodies, h->all.count, (graze_vec2){1, 0}, NULL));
    horde_send_poses(&h->all);
}

static double run_horde_update(void *context)
{
    pressed_horde *h = context;
    pose_horde(h);
    double start = tool_seconds();
    MUST(graze_world_update(h->all.world));
    return tool_seconds() - start;
}

static double run_separation(void *context)
{
    pressed_horde *h = context;
    pose_horde(h);
    double start = tool_seconds();
    MUST(graze_world_separate(h->all.world, NULL, &h->result));
    return tool_seconds() - start;
}

/* In the open they start close together, and are pressed into one heap. */
static void separate(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    const graze_world_def world_def = options_world(&c->options);
    const int32_t count = c->options.count;
    bool is_open = c->variant == IN_THE_OPEN;
    pressed_horde h = {
        .all =
            horde_create((horde_def){count, is_open ? count / 10 : count, HORDE_CIRCLES, c->options.seed}, &world_def)};
    float middle = is_open ? (float)h.all.side / 2 : 0;
    if (is_open)
        MUST(graze_body_destroy(h.all.world, h.all.cave));
    for (int32_t frame = 0; frame < PRESSING_FRAMES; frame++) {
        horde_aim(&h.all, (graze_vec2){middle, middle});
        run_separation(&h);
    }
    bench_counter(state, "ratio", alternate(state, (workload){run_horde_update, &h}, (workload){run_separation, &h}));
    bench_counter(state, "overlaps", h.result.overlaps);
    horde_destroy(&h.all);
}

void add_crowd_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"cost/separate", separate, .counts = {10000}, .pace = PACE_ROUNDS, .variant = IN_THE_OPEN},
        {"cost/separate_in_cave", separate, .counts = {10000}, .pace = PACE_ROUNDS, .variant = IN_THE_CAVE},
    };
    suite_add(suite, families, COUNT_OF(families));
}
