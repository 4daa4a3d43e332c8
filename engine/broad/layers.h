/* Sharing items out among a few layers by their filters, so that whole levels can be left out of a search. */
#ifndef GRAZE_LAYERS_H
#define GRAZE_LAYERS_H

#include "broad/build.h"

enum { MAX_LAYERS = 8, LAYER_PADDING = MAX_LAYERS * MAX_LANES };

typedef struct layer_set {
    grid_layer layers[MAX_LAYERS];
    int32_t count;
} layer_set;

/* Moves `count` items, which are in scratch->x, to their layers in `out`. That has LAYER_PADDING spare items. */
void graze_split_layers(layer_set *set, const collision_filter *filters, const grid_scratch *scratch, int32_t count,
                        uint32_t *out);

#endif
