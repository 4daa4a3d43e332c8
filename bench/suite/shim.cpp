/* The project's only C++: see shim.h. */
#include "shim.h"

#include <benchmark/benchmark.h>

#include <cstring>
#include <vector>

struct bench_state {
    benchmark::State &inner;
};

void bench_initialize(int *argc, char **argv, void (*print_help)(void))
{
    /* Older versions of the library take no help printer. */
    for (int i = 1; i < *argc; i++) {
        if (std::strcmp(argv[i], "--help") == 0) {
            print_help();
            break;
        }
    }
    benchmark::Initialize(argc, argv);
}

void bench_add_context(const char *key, const char *value)
{
    benchmark::AddCustomContext(key, value);
}

void bench_register(const char *name, bench_function *run, const void *argument, size_t size, int32_t iterations)
{
    std::vector<std::max_align_t> copy(size / sizeof(std::max_align_t) + 1);
    std::memcpy(copy.data(), argument, size);
    auto *entry = benchmark::RegisterBenchmark(name, [run, copy](benchmark::State &inner) {
        bench_state state{inner};
        run(&state, copy.data());
    });
    entry->UseManualTime()->Unit(benchmark::kMicrosecond);
    if (iterations > 0)
        entry->Iterations(iterations);
}

bool bench_run_all(void)
{
    size_t matches = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matches > 0;
}

bool bench_next(bench_state *state)
{
    return state->inner.KeepRunning();
}

void bench_took(bench_state *state, double seconds)
{
    state->inner.SetIterationTime(seconds);
}

void bench_skip(bench_state *state, const char *reason)
{
    state->inner.SkipWithError(reason);
}

void bench_counter(bench_state *state, const char *name, double value)
{
    state->inner.counters[name] = value;
}

void bench_rate(bench_state *state, const char *name, double per_iteration)
{
    state->inner.counters[name] = benchmark::Counter(per_iteration, benchmark::Counter::kIsIterationInvariantRate);
}
