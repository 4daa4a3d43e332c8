/* The results of a race, as tables on the standard output and as JSON. */
#ifndef GRAZE_BENCH_REPORT_H
#define GRAZE_BENCH_REPORT_H

#include "race.h"

#include <stdio.h>

typedef enum table_id { TABLE_FRAMES, TABLE_GAMES, TABLE_QUERIES, TABLE_GAME_RAYS, TABLE_COUNT } table_id;

/* Heats of one sort, which share a mean. */
typedef struct table {
    heat rows[(SCENE_COUNT + GAME_COUNT) * QUERY_KIND_COUNT];
    int32_t count;
    table_id id;
} table;

/* As in flags and JSON. */
extern const char *const engine_keys[ENGINE_COUNT];
extern const char *const engine_titles[ENGINE_COUNT];

void report_conditions(const race *r);
/* Prints the row at once, under a heading if it is the first. */
void report_add(table *t, heat row);
void report_means(const table *t);
void report_json(FILE *file, const race *r, const table tables[TABLE_COUNT]);

#endif
