/* Which bodies are in a character's way. */
#ifndef GRAZE_MODEL_BLOCKERS_H
#define GRAZE_MODEL_BLOCKERS_H

#include "driver.h"

bool model_blocks(const model_body *other, const model_body *mover, const graze_filter *filter);
bool is_blocker(const model *m, graze_body handle, const model_body *mover, const graze_filter *filter);

/* A body that the mover surely overlaps, one-way pieces aside, or NULL. */
const model_body *find_overlap(const model *m, const model_body *mover, const graze_filter *filter, bool but_riders);
/* It overlaps nothing, and cannot be buried on a seam. */
bool is_surely_free(const model *m, const model_body *mover, const graze_filter *filter);

/* It shoves nothing. */
graze_move_def pick_move(const trial *t, generator *d);

#endif
