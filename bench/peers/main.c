/* graze-compare: Graze beside the peers that were installed when it was built. */
#include "report.h"
#include "tool.h"

#include <errno.h>
#include <string.h>

enum { PART_FRAMES, PART_GAMES, PART_QUERIES, PART_COUNT };
#define QUERY_SCENES (1u << SCENE_MIXED | 1u << SCENE_SIZES | 1u << SCENE_LEVEL)
/* Box2D's chains have only one side, so the two-sided one has no like to be set beside. */
#define USUAL_GAMES (ALL_GAMES & ~(1u << GAME_TERRAIN_TWO_SIDED))
#define RAY_GAMES (1u << GAME_DUNGEON | 1u << GAME_TERRAIN | 1u << GAME_TERRAIN_CHAIN | 1u << GAME_TERRAIN_TWO_SIDED)

typedef struct request {
    scene_options options;
    uint32_t engines, parts;
    int32_t rounds;
    const char *json_path;
    uint32_t subjects[TABLE_COUNT]; /* the scenes or the games of each table */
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
         "By default: 10000 bodies, frames on all scenes and on the games but terrain_two_sided,\n"
         "queries on mixed, sizes and level, and rays through dungeon and at terrain.\n"
         "With --scene or --game, only those that are named. Chipmunk2D runs the scenes' frames alone.\n\n"
         "  --engines NAMES  some of graze, box2d and chipmunk; Graze always runs (default all)\n"
         "  --only PARTS     some of frames (of the scenes), games and queries (default all)\n"
         "  --rounds N       runs of each setup, of which the median counts (default 5)\n"
         "  --json FILE      also write the results there");
    options_print_help();
}

/* False if the flags leave nothing to run. */
static bool choose_subjects(request *asked)
{
    const scene_options *options = &asked->options;
    bool is_chosen = options->scenes || options->games;
    uint32_t games = is_chosen ? options->games : USUAL_GAMES;
    uint32_t *subjects = asked->subjects;
    if (set_has(asked->parts, PART_FRAMES))
        subjects[TABLE_FRAMES] = is_chosen ? options->scenes : ALL_SCENES;
    if (set_has(asked->parts, PART_GAMES))
        subjects[TABLE_GAMES] = games;
    if (set_has(asked->parts, PART_QUERIES)) {
        subjects[TABLE_QUERIES] = is_chosen ? options->scenes : QUERY_SCENES;
        subjects[TABLE_GAME_RAYS] = games & RAY_GAMES;
    }
    return subjects[TABLE_FRAMES] || subjects[TABLE_GAMES] || subjects[TABLE_QUERIES] || subjects[TABLE_GAME_RAYS];
}

/* False if there is nothing more to do. */
static bool read_request(char **words, request *out)
{
    static const char *const parts[PART_COUNT] = {"frames", "games", "queries"};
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
    if (!choose_subjects(out))
        flag_refuse(&reader, "--only leaves nothing to run on what --scene and --game name");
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

static void add_scene(const race *r, table *results, scene_id id)
{
    if (results->id == TABLE_FRAMES)
        report_add(results, race_frames(r, id));
    else
        for (query_kind kind = 0; kind < QUERY_KIND_COUNT; kind++)
            report_add(results, race_queries(r, id, kind));
}

static void add_game(const race *r, table *results, game_id id)
{
    if (r->options.count > game_max_size(id)) {
        printf("Skipping %s, which takes a count of at most %d.\n", game_name(id), game_max_size(id));
    } else if (results->id == TABLE_GAMES) {
        report_add(results, race_game(r, id));
    } else {
        report_add(results, race_game_rays(r, id, QUERY_SHORT_RAYS));
        report_add(results, race_game_rays(r, id, QUERY_LONG_RAYS));
    }
}

static void fill_table(const race *r, table *results, uint32_t subjects)
{
    for (uint32_t id = 0; subjects >> id; id++) {
        if (!set_has(subjects, id))
            continue;
        if (results->id == TABLE_GAMES || results->id == TABLE_GAME_RAYS)
            add_game(r, results, (game_id)id);
        else
            add_scene(r, results, (scene_id)id);
    }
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
    table tables[TABLE_COUNT];
    report_conditions(&r);
    for (table_id id = 0; id < TABLE_COUNT; id++) {
        tables[id] = (table){.id = id};
        fill_table(&r, &tables[id], asked.subjects[id]);
    }

    if (json) {
        report_json(json, &r, tables);
        if (fclose(json) != 0)
            tool_fail("cannot write %s: %s", asked.json_path, strerror(errno));
    }
    return 0;
}
