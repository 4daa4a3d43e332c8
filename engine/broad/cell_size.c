/* Cell sizes, from a fixed small sample, so that the choice costs the same for any number of boxes. */
#include "broad/cell_size.h"

/* Boxes a cell. Three cells then rarely hold more than one vector's worth, and the table stays small. */
#define CELL_LOAD 1.0f

typedef struct box_sample {
    float x[SAMPLE_SIZE], y[SAMPLE_SIZE];
    graze_vec2 sizes[SAMPLE_SIZE];
} box_sample;

/* No cell is so fine that float32 cannot tell it from the next. */
static graze_vec2 cell_holding(graze_aabb box)
{
    float x = max_float(fabsf(box.min.x), fabsf(box.max.x)) * FEW_STEPS,
          y = max_float(fabsf(box.min.y), fabsf(box.max.y)) * FEW_STEPS;
    return (graze_vec2){(box.max.x - box.min.x) + max_float(x, LEAST_CELL),
                        (box.max.y - box.min.y) + max_float(y, LEAST_CELL)};
}

static int32_t median_place(const float values[SAMPLE_SIZE])
{
    for (int32_t i = 0; i < SAMPLE_SIZE - 1; i++) {
        int32_t below = 0, up_to = 0;
        for (int32_t k = 0; k < SAMPLE_SIZE; k++) {
            below += values[k] < values[i];
            up_to += values[k] <= values[i];
        }
        if (below <= SAMPLE_SIZE / 2 && up_to > SAMPLE_SIZE / 2)
            return i;
    }
    return SAMPLE_SIZE - 1;
}

/* The area that the whole sample has to itself. Its bounding box says that best, unless the distances to
 * nearest neighbours show that most of that box is empty. */
static float sample_area(const box_sample *sample)
{
    float nearest[SAMPLE_SIZE];
    graze_aabb around = EMPTY_BOX;
    for (int32_t i = 0; i < SAMPLE_SIZE; i++)
        nearest[i] = FLT_MAX;
    for (int32_t k = 0; k < SAMPLE_SIZE; k++) {
        graze_vec2 at = {sample->x[k], sample->y[k]};
        around = box_union(around, box_at(at));
        float own = nearest[k];
        for (int32_t i = 0; i < SAMPLE_SIZE; i++) {
            float x = sample->x[i] - at.x, y = sample->y[i] - at.y;
            nearest[i] = min_float(x * x + y * y, nearest[i]);
        }
        nearest[k] = own;
    }
    /* Among random points, half have a neighbour within a disc of ln 2 times the area of each. */
    float by_neighbours = nearest[median_place(nearest)] * (3.14159f / 0.693f) * SAMPLE_SIZE;
    float by_bounds = (around.max.x - around.min.x) * (around.max.y - around.min.y) * (1 + 4.0f / SAMPLE_SIZE);
    return by_bounds <= 2.5f * by_neighbours ? by_bounds : by_neighbours;
}

graze_vec2 graze_cell_for_sample(const grid_source *source, const grid_layer *layer)
{
    box_sample sample;
    float girths[SAMPLE_SIZE];
    for (uint32_t i = 0; i < SAMPLE_SIZE; i++) {
        graze_aabb box = source_box(source, layer->items[sample_place(i, layer->count)]);
        sample.x[i] = box.min.x;
        sample.y[i] = box.min.y;
        sample.sizes[i] = cell_holding(box);
        girths[i] = sample.sizes[i].x + sample.sizes[i].y;
    }
    float area = CELL_LOAD * sample_area(&sample) / (float)layer->count, spacing = sqrtf(area);

    /* Those within a few times the median set the size. Larger ones wait for the next level. */
    graze_vec2 cell = sample.sizes[median_place(girths)];
    graze_vec2 limit = {max_float(2.5f * cell.x, spacing), max_float(2.5f * cell.y, spacing)};
    for (int32_t i = 0; i < SAMPLE_SIZE; i++)
        if (sample.sizes[i].x <= limit.x && sample.sizes[i].y <= limit.y)
            cell = (graze_vec2){max_float(cell.x, sample.sizes[i].x), max_float(cell.y, sample.sizes[i].y)};
    cell = (graze_vec2){1.05f * cell.x, 1.05f * cell.y};
    return (graze_vec2){max_float(cell.x, min_float(spacing, area / cell.y)),
                        max_float(cell.y, min_float(spacing, area / cell.x))};
}

bool graze_cell_for_crowd(graze_vec2 *cell, graze_aabb one, uint32_t crowd)
{
    graze_vec2 size = cell_holding(one);
    float shrink = 1 / sqrtf((float)crowd);
    graze_vec2 finer = {max_float(1.25f * size.x, shrink * cell->x), max_float(1.25f * size.y, shrink * cell->y)};
    if (finer.x / cell->x * (finer.y / cell->y) > 0.25f)
        return false;
    *cell = finer;
    return true;
}
