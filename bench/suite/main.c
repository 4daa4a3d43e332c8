/* graze-bench: every benchmark of Graze alone, on Google Benchmark. */
#include "suite.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_help(void)
{
    puts("Usage: graze-bench [FLAG]...\n"
         "Times Graze's frames, games, stages and queries; --benchmark_list_tests names them all.\n"
         "Each benchmark has its own usual scenes or games and counts, which the flags replace.\n"
         "Those under cost/ report a ratio of two things that they time in turn.\n"
         "Those under cliff/ report a hard case over an easy one, of fixed sizes, and its limit.\n\n"
         "  --rounds N       turns behind each cost/ ratio (default 15)");
    options_print_help();
    puts("\nGoogle Benchmark's flags:");
}

static void describe(const scene_options *options)
{
    char number[24];
    bench_add_context("graze_version", graze_version());
    bench_add_context("graze_backend", options_backend_name(options));
    snprintf(number, sizeof number, "%d", options->threads);
    bench_add_context("graze_threads", number);
    snprintf(number, sizeof number, "%" PRIu64, options->seed);
    bench_add_context("graze_seed", number);
}

int main(int argc, char **argv)
{
    bench_initialize(&argc, argv, print_help);
    argv[argc] = NULL;

    suite_options suite = {.chosen = options_default(), .rounds = 15};
    flag_reader reader = {.program = "graze-bench", .next = argv + 1};
    while (*reader.next)
        if (!flag_take_number(&reader, "--rounds", 1, MAX_ROUNDS, &suite.rounds))
            options_take(&reader, &suite.chosen);

    describe(&suite.chosen);
    add_frame_benchmarks(&suite);
    add_game_benchmarks(&suite);
    add_stage_benchmarks(&suite);
    add_pair_benchmarks(&suite);
    add_query_benchmarks(&suite);
    add_outline_benchmarks(&suite);
    add_character_benchmarks(&suite);
    add_crowd_benchmarks(&suite);
    add_cost_benchmarks(&suite);
    add_spike_benchmarks(&suite);
    add_saving_benchmarks(&suite);
    add_update_cliffs(&suite);
    add_query_cliffs(&suite);
    return bench_run_all() ? EXIT_SUCCESS : EXIT_FAILURE;
}
