/* The golden run, stage by stage. */
#include "golden_run.h"

#include "golden_stages.h"

#include <string.h>

golden_result golden_run(graze_world_def def, float unit)
{
    static const struct {
        const char *name;
        golden_stage *run;
    } stages[GOLDEN_STAGES] = {{"transforms", golden_transforms}, {"pairs", golden_pairs},
                               {"compounds", golden_compounds},   {"crowd", golden_crowd},
                               {"level", golden_level},           {"rollback", golden_rollback},
                               {"masks", golden_masks},           {"saving", golden_saving}};

    golden_result result = {0};
    for (int32_t i = 0; i < GOLDEN_STAGES; i++) {
        static tape t; /* off the stack, whose depth is measured */
        memset(&t, 0, sizeof t);
        t.seed = (uint64_t)i + 1;
        t.unit = unit;
        stages[i].run(&t, &def);
        result.stages[i].name = stages[i].name;
        result.stages[i].hash = t.hash;
        result.refusals += t.refusals;
        result.hash = result.hash * 0xD6E8FEB86659FD93u + t.hash;
    }
    return result;
}
