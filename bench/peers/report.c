/* Prints a race. A ratio is a peer's time over Graze's, so above 1 Graze is the faster. */
#include "report.h"

#include <inttypes.h>
#include <math.h>

const char *const engine_keys[ENGINE_COUNT] = {"graze", "box2d", "chipmunk"};
const char *const engine_titles[ENGINE_COUNT] = {"Graze", "Box2D", "Chipmunk2D"};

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

static int label_width(const heat *row)
{
    return row->query ? 18 : 9;
}

static void print_heading(const heat *row)
{
    printf("\n%-*s", label_width(row), row->query ? "a query" : "a frame");
    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        if (!has_run(row, e))
            continue;
        printf(" | %10s %s %8s", engine_titles[e], row->query ? "ns" : "ms", row->query ? "found" : "contacts");
        if (e != ENGINE_GRAZE)
            printf(row->query ? " %7s" : " %7s  %-9s", "ratio", "setup");
    }
    putchar('\n');
}

void report_add(table *t, heat row)
{
    if (t->count == 0)
        print_heading(&row);
    t->rows[t->count++] = row;

    printf("%-9s%-*s", scene_name(row.scene), label_width(&row) - 9, row.query ? row.query : "");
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

static void write_row(FILE *file, const heat *row)
{
    fprintf(file, "{\"scene\": \"%s\"", scene_name(row->scene));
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

static void write_table(FILE *file, const char *key, const table *t)
{
    fprintf(file, ",\n  \"%s\": {\n    \"geometric_mean\": {", key);
    for (engine_id e = 0; t->count > 0 && e < ENGINE_COUNT; e++)
        if (has_run(t->rows, e))
            fprintf(file, "%s\"%s\": %.4g", e ? ", " : "", engine_keys[e], mean_ratio(t, e));
    fputs("},\n    \"rows\": [", file);
    for (int32_t i = 0; i < t->count; i++) {
        fputs(i ? ",\n      " : "\n      ", file);
        write_row(file, &t->rows[i]);
    }
    fputs("\n    ]\n  }", file);
}

void report_json(FILE *file, const race *r, const table *frames, const table *queries)
{
    const scene_options *options = &r->options;
    fprintf(file, "{\n  \"backend\": \"%s\", \"threads\": %d, \"count\": %d, \"seed\": %" PRIu64 ", \"rounds\": %d,\n",
            options_backend_name(options), options->threads, options->count, options->seed, r->rounds);
    fputs("  \"versions\": {", file);
    for (engine_id e = 0; e < ENGINE_COUNT; e++)
        if (r->engines[e])
            fprintf(file, "%s\"%s\": \"%s\"", e ? ", " : "", engine_keys[e], r->engines[e]->version());
    fputc('}', file);
    write_table(file, "frames", frames);
    write_table(file, "queries", queries);
    fputs("\n}\n", file);
}
