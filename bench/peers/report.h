/* The results of a race, as tables on the standard output and as JSON. */
#ifndef GRAZE_BENCH_REPORT_H
#define GRAZE_BENCH_REPORT_H

#include "race.h"

#include <stdio.h>

/* Heats of one sort: all frames, or all queries. */
typedef struct table {
    heat rows[SCENE_COUNT * QUERY_KIND_COUNT];
    int32_t count;
} table;

/* As in flags and JSON. */
extern const char *const engine_keys[ENGINE_COUNT];
extern const char *const engine_titles[ENGINE_COUNT];

void report_conditions(const race *r);
/* Prints the row at once, under a heading if it is the first. */
void report_add(table *t, heat row);
void report_means(const table *t);
void report_json(FILE *file, const race *r, const table *frames, const table *queries);

#endif
