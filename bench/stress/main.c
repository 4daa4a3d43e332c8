/* graze-stress: runs trials, shows how they go, and sums them up. */
#include "model/trial.h"
#include "options.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

enum { REPLAYED_FRAMES = 12 };

typedef struct tally {
    double started, last_shown;
    bool on_terminal;
    float *milliseconds; /* of each frame's update */
    int32_t frames, room;
    int64_t checks;
    size_t peak_bytes;
} tally;

static bool time_is_up(const options *o, const tally *sum)
{
    return o->seconds > 0 && trial_clock() - sum->started >= o->seconds;
}

static void count_frame(tally *sum, const options *o, const trial_report *report)
{
    if (sum->frames == sum->room) {
        sum->room *= 2;
        sum->milliseconds = model_resize(sum->milliseconds, sum->room, sizeof *sum->milliseconds);
    }
    sum->milliseconds[sum->frames++] = (float)(1e3 * report->update_seconds);
    double now = trial_clock();
    if (!sum->on_terminal || now - sum->last_shown < 0.1)
        return;
    sum->last_shown = now;
    (void)fprintf(stderr, "\r%-8s seed %" PRIu64 ": %.0f s, %d frames, %" PRId64 " checks ", o->scene->name, o->seed,
                  now - sum->started, sum->frames, sum->checks + report->checks);
}

static void clear_progress(const tally *sum)
{
    if (sum->on_terminal)
        (void)fprintf(stderr, "\r%79s\r", "");
}

/* The same frames again, in a world that has reserved just what they took, and so may not allocate. */
static trial_report replay_in_reserve(trial_def def, int32_t frames, const graze_capacity *capacity)
{
    def.reserve = capacity;
    trial *t = trial_begin(&def);
    while (frames > 0 && trial_frame(t))
        frames--;
    return trial_end(t);
}

static bool run_trial(const char *program, options o, tally *sum)
{
    const trial_def def = {
        .scene = o.scene, .body_count = o.bodies, .generator = generator_from_seed(o.seed), .world = o.world};
    trial *t = trial_begin(&def);
    graze_capacity early = {0};
    int32_t frames = 0;
    bool going;
    do {
        going = trial_frame(t);
        count_frame(sum, &o, trial_progress(t));
        if (frames < REPLAYED_FRAMES)
            early = trial_progress(t)->capacity;
    } while (++frames < o.frames && going && !time_is_up(&o, sum));

    trial_report report = trial_end(t);
    sum->checks += report.checks;
    sum->peak_bytes = report.peak_bytes > sum->peak_bytes ? report.peak_bytes : sum->peak_bytes;
    if (report.mismatch[0] == '\0') {
        frames = frames < REPLAYED_FRAMES ? frames : REPLAYED_FRAMES;
        report = replay_in_reserve(def, frames, &early);
        sum->checks += report.checks;
    }
    if (report.mismatch[0] == '\0')
        return true;
    clear_progress(sum);
    o.frames = frames;
    (void)fprintf(stderr, "Mismatch in frame %d: %s.\nTo replay it:\n  ", frames, report.mismatch);
    options_print_command(program, &o);
    return false;
}

static bool run_round(const char *program, options o, tally *sum)
{
    if (o.scene)
        return run_trial(program, o, sum);
    for (int32_t i = 0; stress_scene_at(i) && (i == 0 || !time_is_up(&o, sum)); i++) {
        o.scene = stress_scene_at(i);
        if (!run_trial(program, o, sum))
            return false;
    }
    return true;
}

static int order_floats(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static double percentile(const tally *sum, int64_t percent)
{
    return sum->milliseconds[(sum->frames - 1) * percent / 100];
}

static void print_summary(tally *sum)
{
    clear_progress(sum);
    qsort(sum->milliseconds, (size_t)sum->frames, sizeof *sum->milliseconds, order_floats);
    printf("No mismatch in %d frames and %.1f s.\n", sum->frames, trial_clock() - sum->started);
    printf("  checks       %" PRId64 "\n", sum->checks);
    printf("  update, ms   median %.3f, 90%% %.3f, 99%% %.3f, slowest %.3f\n", percentile(sum, 50), percentile(sum, 90),
           percentile(sum, 99), percentile(sum, 100));
    printf("  peak memory  %.2f MiB in one world\n", (double)sum->peak_bytes / (1 << 20));
}

int main(int argc, char **argv)
{
    options o;
    options_outcome outcome = options_read(argc, argv, &o);
    if (outcome != OPTIONS_RUN)
        return outcome == OPTIONS_HELPED ? 0 : 2;

    tally sum = {.started = trial_clock(), .on_terminal = isatty(2), .room = 1024};
    sum.milliseconds = model_resize(NULL, sum.room, sizeof *sum.milliseconds);
    bool sound;
    do {
        sound = run_round(argv[0], o, &sum);
        o.seed++;
    } while (sound && o.seconds > 0 && !time_is_up(&o, &sum));
    if (sound)
        print_summary(&sum);
    free(sum.milliseconds);
    return sound ? 0 : 1;
}
