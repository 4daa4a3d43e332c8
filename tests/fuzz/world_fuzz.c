/* A libFuzzer target: the bytes choose a world and the calls made on it, and it aborts unless the brute-force
 * model agrees with every result. Link it with bench/stress, less main.c and options.c. */
#include "model/trial.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static graze_world_def read_world(generator *d)
{
    static const float cell_sizes[] = {0, 0, 0, 1e-6f, 0.5f, 1, 1000, 1e9f};
    graze_world_def def = graze_default_world();
    def.cell_size = cell_sizes[generator_below(d, COUNT_OF(cell_sizes))];
    def.backend = (graze_backend)generator_below(d, GRAZE_BACKEND_WASM + 1);
    if (!graze_backend_available(def.backend))
        def.backend = GRAZE_BACKEND_AUTO;
    def.max_contacts = generator_one_in(d, 8) ? generator_below(d, 16) : 0;
    def.track_events = !generator_one_in(d, 4);
    def.skip_touching = generator_one_in(d, 4);
    def.relative_sweeps = generator_one_in(d, 4);
    return def;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int32_t scene_count = 0;
    while (stress_scene_at(scene_count))
        scene_count++;
    trial_def def = {.generator = generator_from_bytes(data, size)};
    def.scene = stress_scene_at(generator_below(&def.generator, scene_count));
    def.body_count = 1 + generator_below(&def.generator, 20);
    def.world = read_world(&def.generator);

    trial *t = trial_begin(&def);
    while (trial_frame(t))
        continue;
    trial_report report = trial_end(t);
    if (report.mismatch[0] != '\0') {
        (void)fprintf(stderr, "%s: %s\n", def.scene->name, report.mismatch);
        abort();
    }
    return 0;
}
