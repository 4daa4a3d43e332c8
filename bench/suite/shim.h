/* Google Benchmark, for benchmarks written in C. They time themselves, so that a game's own work between
 * frames stays out of the figures:
 *
 *     while (bench_next(state))
 *         bench_took(state, seconds_of_one_frame());
 */
#ifndef GRAZE_BENCH_SHIM_H
#define GRAZE_BENCH_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_state bench_state;
typedef void bench_function(bench_state *state, const void *argument);

/* Takes Google Benchmark's flags out of the arguments. For --help it calls `print_help`, lists those, and exits. */
void bench_initialize(int *argc, char **argv, void (*print_help)(void));
/* A line for the head of the report. */
void bench_add_context(const char *key, const char *value);
/* Copies the name and the argument. With 0 `iterations`, it runs for --benchmark_min_time. */
void bench_register(const char *name, bench_function *run, const void *argument, size_t size, int32_t iterations);
/* False if the filter matched nothing. */
bool bench_run_all(void);

bool bench_next(bench_state *state);
void bench_took(bench_state *state, double seconds);
/* Leaves a note in place of figures. Call it before bench_next. */
void bench_skip(bench_state *state, const char *reason);
void bench_counter(bench_state *state, const char *name, double value);
/* A few words beside the figures. */
void bench_label(bench_state *state, const char *text);
/* Shown as so many a second. */
void bench_rate(bench_state *state, const char *name, double per_iteration);

#ifdef __cplusplus
}
#endif

#endif
