/* Choosing a level's cell size from its boxes. */
#ifndef GRAZE_CELL_SIZE_H
#define GRAZE_CELL_SIZE_H

#include "broad/grid.h"

/* Big enough for the common boxes among the input's, and to hold about one of them. */
graze_vec2 graze_cell_for_sample(const grid_input *input);

/* A finer cell for a level in which `crowd` boxes like `member` share one cell. False if there is none. */
bool graze_cell_for_crowd(graze_vec2 *cell, graze_aabb child, uint32_t crowd);

#endif
