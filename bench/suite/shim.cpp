/* The project's only C++: see shim.h. */
#include "shim.h"

#include <benchmark/benchmark.h>

#include <cstring>
#include <vector>

struct bench_state {
    benchmark::State &inner;
};

namespace
{

/* The library's CSV reporter takes its columns from the first runs, and aborts on any later counter. This one
 * hands it all the runs at once. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
class whole_csv_reporter : public benchmark::CSVReporter
{
    std::vector<Run> runs;

  public:
    void ReportRuns(const std::vector<Run> &more) override
    {
        runs.insert(runs.end(), more.begin(), more.end());
    }

    void Finalize() override
    {
        CSVReporter::ReportRuns(runs);
    }
};
#pragma GCC diagnostic pop

bool prints_csv, writes_csv;

bool has_word(int argc, char **argv, const char *start)
{
    for (int i = 1; i < argc; i++)
        if (std::strncmp(argv[i], start, std::strlen(start)) == 0)
            return true;
    return false;
}

} // namespace

void bench_initialize(int *argc, char **argv, void (*print_help)(void))
{
    /* Older versions of the library take no help printer. */
    if (has_word(*argc, argv, "--help"))
        print_help();
    prints_csv = has_word(*argc, argv, "--benchmark_format=csv");
    writes_csv = has_word(*argc, argv, "--benchmark_out_format=csv") && has_word(*argc, argv, "--benchmark_out=");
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
    /* NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it. */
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
    whole_csv_reporter printed, written;
    size_t matches =
        benchmark::RunSpecifiedBenchmarks(prints_csv ? &printed : nullptr, writes_csv ? &written : nullptr);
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

void bench_label(bench_state *state, const char *text)
{
    state->inner.SetLabel(text);
}

void bench_rate(bench_state *state, const char *name, double per_iteration)
{
    state->inner.counters[name] = benchmark::Counter(per_iteration, benchmark::Counter::kIsIterationInvariantRate);
}
