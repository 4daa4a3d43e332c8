/* What every program here needs: a way to give up, memory, a clock and a median. */
#ifndef GRAZE_BENCH_TOOL_H
#define GRAZE_BENCH_TOOL_H

#include <graze/graze.h>

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof *(array)))

/* Prints a line to the standard error, and exits with 1. */
_Noreturn void tool_fail(const char *format, ...);

/* Fails unless the call gives GRAZE_OK. */
#define MUST(call) tool_check(call, #call)

static inline void tool_check(graze_status status, const char *call)
{
    if (status != GRAZE_OK)
        tool_fail("%s: %s", call, graze_status_text(status));
}

/* Zeroed, aligned to a cache line, and never NULL. Release it with free. */
void *tool_allocate(size_t count, size_t size);
#define NEW_ARRAY(type, count) ((type *)tool_allocate((size_t)(count), sizeof(type)))

/* Of a steady clock. */
double tool_seconds(void);
/* The seconds since *clock, which is then set to now. */
double tool_lap(double *clock);

/* Sorts the values. */
double tool_median(double *values, int32_t count);

#endif
