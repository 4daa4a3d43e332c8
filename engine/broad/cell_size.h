/* Choosing a level's cell size from its boxes. */
#ifndef GRAZE_CELL_SIZE_H
#define GRAZE_CELL_SIZE_H

#include "broad/build.h"

/* The square of a smaller one would underflow. */
#define LEAST_CELL 1e-18f

enum { SAMPLE_SIZE = GRID_LIST_SIZE };

/* Anywhere within its stretch of the items, so that no pattern in their order fools a sample. */
static inline uint32_t sample_place(uint32_t index, int32_t count)
{
    uint32_t stretch = (uint32_t)count / SAMPLE_SIZE;
    return index * (uint32_t)count / SAMPLE_SIZE + (uint32_t)((hash_mix(0, index) >> 32) * stretch >> 32);
}

/* Big enough for the common boxes of a layer, and to hold about one of them. */
graze_vec2 graze_cell_for_sample(const grid_source *source, const grid_layer *layer);

/* A finer cell for a level in which `crowd` boxes like `one` share a cell. False if there is none. */
bool graze_cell_for_crowd(graze_vec2 *cell, graze_aabb one, uint32_t crowd);

#endif
