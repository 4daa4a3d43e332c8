/* Sorting the items of a level by their cells. */
#ifndef GRAZE_CELL_SORT_H
#define GRAZE_CELL_SORT_H

#include "broad/build.h"

enum { BUILD_GRAIN = 8192 };

/* Takes the cells that were located, and leaves each item's key in place of its x. Fills in the level's starts and its
 * entries' items, which the misfits follow. Returns about how many pairs of entries share a cell. */
float graze_sort_by_cell(const level_work *work, const grid_builder *builder);

#endif
