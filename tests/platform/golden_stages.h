/* The stages of the golden run. Those without a world ignore `def`. */
#ifndef GRAZE_GOLDEN_STAGES_H
#define GRAZE_GOLDEN_STAGES_H

#include "golden_tape.h"

typedef void golden_stage(tape *t, const graze_world_def *def);

golden_stage golden_transforms, golden_pairs, golden_compounds, golden_masks;
golden_stage golden_crowd, golden_level, golden_rollback, golden_saving;

#endif
