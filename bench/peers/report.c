/* Prints a race. A ratio is a peer's time over Graze's, so above 1 Graze is the faster. */
#include "report.h"

#include <inttypes.h>
#include <math.h>

const char *const engine_keys[ENGINE_COUNT] = {"graze", "box2d", "chipmunk"};
const char *const engine_titles[ENGINE_COUNT] = {"Graze", "Box2D", "Chipmunk2D"};

typedef struct layout {
    const char *key, *row_key;         /* in JSON */
    const char *heading, *found_label; /* on screen */
    int name_width;
} layout;

static const layout layouts[TABLE_COUNT] = {
    [TABLE_FRAMES] = {"frames", "scene", "a frame", "contacts", 9},
    [TABLE_GAMES] = {"games", "game", "a game's frame", "check", 17},
    [TABLE_QUERIES] = {"queries", "scene", "a query", "found", 9},
    [TABLE_GAME_RAYS] = {"game_rays", "game", "a ray in a game", "found", 18},
};

static bool has_run(const heat *row, engine_id e)
{
    return row->scores[e].seconds > 0;
}

static double ratio(const heat *row, engine_id e)
{
    return row->scores[e].seconds / row->scores[ENGINE_GRAZE].seconds;
}

static double mean_ratio(const table *t, engine_id e)
{
    double logs = 0;
    for (int32_t i = 0; i < t->count; i++)
        logs += log(ratio(&t->rows[i], e));
    return exp(logs / t->count);
}

void report_conditions(const race *r)
{
    const scene_options *options = &r->options;
    printf("Graze %s on %s, %d thread%s", graze_version(), options_backend_name(options), options->threads,
           options->threads == 1 ? "" : "s");
    for (engine_id e = ENGINE_GRAZE + 1; e < ENGINE_COUNT; e++)
        if (r->engines[e])
            printf("; %s %s", engine_titles[e], r->engines[e]->version());
    printf("\n%d bodies, seed %" PRIu64 ", median of %d round%s\n", options->count, options->seed, r->rounds,
           r->rounds == 1 ? "" : "s");
    fflush(stdout);
}

static int query_width(const heat *row)
{
    return row->query ? 9 : 0;
}

static void print_heading(const layout *look, const heat *row)
{
    printf("\n%-*s", look->name_width + query_width(row), look->heading);
    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        if (!has_run(row, e))
            continue;
        printf(" | %10s %s %8s", engine_titles[e], row->query ? "ns" : "ms", look->found_label);
        if (e != ENGINE_GRAZE)
            printf(row->query ? " %7s" : " %7s  %-9s", "ratio", "setup");
    }
    putchar('\n');
}

void report_add(table *t, heat row)
{
    const layout *look = &layouts[t->id];
    if (t->count == 0)
        print_heading(look, &row);
    t->rows[t->count++] = row;

    printf("%-*s%-*s", look->name_width, row.name, query_width(&row), row.query ? row.query : "");
    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        const score *s = &row.scores[e];
        if (!has_run(&row, e))
            continue;
        printf(" | %13.*f %8" PRId64, row.query ? 0 : 4, s->seconds * (row.query ? 1e9 : 1e3), s->found);
        if (e != ENGINE_GRAZE)
            printf(" %6.2fx", ratio(&row, e));
        if (e != ENGINE_GRAZE && s->setup)
            printf("  %-9s", s->setup);
    }
    putchar('\n');
    fflush(stdout);
}

void report_means(const table *t)
{
    for (engine_id e = ENGINE_GRAZE + 1; t->count > 1 && e < ENGINE_COUNT; e++)
        if (has_run(t->rows, e))
            printf("Geometric mean: %.2f times as fast as %s\n", mean_ratio(t, e), engine_titles[e]);
}

static void write_row(FILE *file, const char *key, const heat *row)
{
    fprintf(file, "{\"%s\": \"%s\"", key, row->name);
    if (row->query)
        fprintf(file, ", \"query\": \"%s\"", row->query);
    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        const score *s = &row->scores[e];
        if (!has_run(row, e))
            continue;
        fprintf(file, ", \"%s\": {\"seconds\": %.6g, \"found\": %" PRId64 ", \"ratio\": %.4g", engine_keys[e],
                s->seconds, s->found, ratio(row, e));
        if (s->setup)
            fprintf(file, ", \"setup\": \"%s\"", s->setup);
        fputc('}', file);
    }
    fputc('}', file);
}

static void write_table(FILE *file, const table *t)
{
    fprintf(file, ",\n  \"%s\": {\n    \"geometric_mean\": {", layouts[t->id].key);
    for (engine_id e = 0; t->count > 0 && e < ENGINE_COUNT; e++)
        if (has_run(t->rows, e))
            fprintf(file, "%s\"%s\": %.4g", e ? ", " : "", engine_keys[e], mean_ratio(t, e));
    fputs("},\n    \"rows\": [", file);
    for (int32_t i = 0; i < t->count; i++) {
        fputs(i ? ",\n      " : "\n      ", file);
        write_row(file, layouts[t->id].row_key, &t->rows[i]);
    }
    fputs("\n    ]\n  }", file);
}

void report_json(FILE *file, const race *r, const table tables[TABLE_COUNT])
{
    const scene_options *options = &r->options;
    fprintf(file, "{\n  \"backend\": \"%s\", \"threads\": %d, \"count\": %d, \"seed\": %" PRIu64 ", \"rounds\": %d,\n",
            options_backend_name(options), options->threads, options->count, options->seed, r->rounds);
    fputs("  \"versions\": {", file);
    for (engine_id e = 0; e < ENGINE_COUNT; e++)
        if (r->engines[e])
            fprintf(file, "%s\"%s\": \"%s\"", e ? ", " : "", engine_keys[e], r->engines[e]->version());
    fputc('}', file);
    for (table_id id = 0; id < TABLE_COUNT; id++)
        write_table(file, &tables[id]);
    fputs("\n}\n", file);
}
