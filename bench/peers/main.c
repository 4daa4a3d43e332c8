/* graze-compare: Graze beside the peers that were installed when it was built. */
#include "report.h"
#include "tool.h"

#include <errno.h>
#include <string.h>

enum { PART_FRAMES, PART_QUERIES, PART_COUNT };
#define QUERY_SCENES (1u << SCENE_MIXED | 1u << SCENE_SIZES | 1u << SCENE_LEVEL)

typedef struct request {
    scene_options options;
    uint32_t engines, parts;
    int32_t rounds;
    const char *json_path;
} request;

static const engine *const built_in[ENGINE_COUNT] = {
    [ENGINE_GRAZE] = &graze_engine,
#ifdef HAS_BOX2D
    [ENGINE_BOX2D] = &box2d_engine,
#endif
#ifdef HAS_CHIPMUNK
    [ENGINE_CHIPMUNK] = &chipmunk_engine,
#endif
};

static const char *const how_to_get[ENGINE_COUNT] = {
    [ENGINE_BOX2D] = "install version 3.2, and name its prefix in CMAKE_PREFIX_PATH",
    [ENGINE_CHIPMUNK] = "install libchipmunk-dev",
};

static void print_help(void)
{
    puts("Usage: graze-compare [FLAG]...\n"
         "Runs Graze, Box2D and Chipmunk2D in turn, and prints their times and what each found.\n"
         "A frame takes the poses and makes full manifolds. Each peer is run in several setups on\n"
         "one thread, and its fastest counts. A ratio is the peer's time over Graze's.\n"
         "By default: 10000 bodies, frames on all scenes, and queries on mixed, sizes and level.\n\n"
         "  --engines NAMES  some of graze, box2d and chipmunk; Graze always runs (default all)\n"
         "  --only PART      frames or queries (default both)\n"
         "  --rounds N       runs of each setup, of which the median counts (default 5)\n"
         "  --json FILE      also write the results there");
    options_print_help();
}

/* False if there is nothing more to do. */
static bool read_request(char **words, request *out)
{
    static const char *const parts[PART_COUNT] = {"frames", "queries"};
    *out = (request){.options = options_default(), .engines = ~0u, .parts = ~0u, .rounds = 5};
    out->options.count = USUAL_BODY_COUNT;

    flag_reader reader = {.program = "graze-compare", .next = words};
    while (*reader.next) {
        if (flag_take_switch(&reader, "--help")) {
            print_help();
            return false;
        }
        if (flag_take(&reader, "--json"))
            out->json_path = reader.value;
        else if (!flag_take_set(&reader, "--engines", engine_keys, ENGINE_COUNT, &out->engines) &&
                 !flag_take_set(&reader, "--only", parts, PART_COUNT, &out->parts) &&
                 !flag_take_number(&reader, "--rounds", 1, MAX_ROUNDS, &out->rounds))
            options_take(&reader, &out->options);
    }
    return true;
}

static race line_up(const request *asked)
{
    race r = {.engines = {&graze_engine}, .options = asked->options, .rounds = asked->rounds};
    for (engine_id e = ENGINE_GRAZE + 1; e < ENGINE_COUNT; e++) {
        if (!set_has(asked->engines, e))
            continue;
        r.engines[e] = built_in[e];
        if (!built_in[e])
            printf("Skipping %s, which the build did not find: %s.\n", engine_titles[e], how_to_get[e]);
        else if (built_in[e]->start)
            built_in[e]->start();
    }
    return r;
}

static void run_frames(const race *r, table *results)
{
    for (scene_id id = 0; id < SCENE_COUNT; id++)
        if (set_has(r->options.scenes ? r->options.scenes : ALL_SCENES, id))
            report_add(results, race_frames(r, id));
    report_means(results);
}

static void run_queries(const race *r, table *results)
{
    for (scene_id id = 0; id < SCENE_COUNT; id++)
        if (set_has(r->options.scenes ? r->options.scenes : QUERY_SCENES, id))
            for (query_kind kind = 0; kind < QUERY_KIND_COUNT; kind++)
                report_add(results, race_queries(r, id, kind));
    report_means(results);
}

int main(int argc, char **argv)
{
    request asked;
    if (argc < 1 || !read_request(argv + 1, &asked))
        return 0;

    /* Opened first, so that a bad path does not waste the whole run. */
    FILE *json = asked.json_path ? fopen(asked.json_path, "w") : NULL;
    if (asked.json_path && !json)
        tool_fail("cannot write %s: %s", asked.json_path, strerror(errno));

    race r = line_up(&asked);
    table frames = {0}, queries = {0};
    report_conditions(&r);
    if (set_has(asked.parts, PART_FRAMES))
        run_frames(&r, &frames);
    if (set_has(asked.parts, PART_QUERIES))
        run_queries(&r, &queries);

    if (json) {
        report_json(json, &r, &frames, &queries);
        if (fclose(json) != 0)
            tool_fail("cannot write %s: %s", asked.json_path, strerror(errno));
    }
    return 0;
}
