/* The entries nearest to a box: patch by patch, in ever larger windows. */
#include "broad/search.h"

/* Times a squared reach. It, and the squared gaps that it is held against, each have a few roundings of 2^-53. */
#define CHORD_ERROR 0x1p-40

/* It holds every box, and still does not meet an EMPTY_BOX. */
#define WIDEST_WINDOW 1e30

typedef struct window_visit {
    const level_search *search;
    graze_aabb box;
    const double *range;
    graze_aabb searched; /* entries that meet this have had their turn */
} window_visit;

static vec gap_between(graze_aabb a, graze_aabb b)
{
    vec before = vec_between(a.max, b.min), after = vec_between(b.max, a.min);
    return (vec){max_double(max_double(before.x, after.x), 0), max_double(max_double(before.y, after.y), 0)};
}

static double squared_gap(graze_aabb a, graze_aabb b)
{
    return vec_dot(gap_between(a, b), gap_between(a, b));
}

static bool visit_if_new(void *context, uint32_t item, graze_aabb box)
{
    const window_visit *w = context;
    return box_meets(box, w->searched) || squared_gap(box, w->box) > *w->range * *w->range ||
           w->search->visit(w->search->context, item, box);
}

/* How far along one axis `reach` goes, where the gap on the other is at least `across`. */
static float half_chord(double reach, double across, float magnitude)
{
    float half =
        (float)min_double(sqrt(max_double(reach * reach * (1 + CHORD_ERROR) - across * across, 0)), WIDEST_WINDOW);
    return half + few_steps(half + magnitude);
}

static bool search_patch(window_visit *w, overlap_kernel *overlap, const grid_patch *patch)
{
    const grid_level *level = w->search->level;
    const level_search windowed = {w->search->grid, level, visit_if_new, w};
    vec gap = gap_between(w->box, patch->bounds);
    double outside = vec_length(gap),
           onward = level->scale.x > 0 ? 1 / max_double(level->scale.x, level->scale.y) : DBL_MAX;
    w->searched = EMPTY_BOX;
    for (double reach = -1; outside <= *w->range && reach < *w->range; onward *= 2) {
        reach = min_double(min_double(outside + onward, *w->range), FLT_MAX);
        graze_vec2 half = {half_chord(reach, gap.y, box_magnitude(w->box)),
                           half_chord(reach, gap.x, box_magnitude(w->box))};
        graze_aabb window = {point_add(w->box.min, point_negate(half)), point_add(w->box.max, half)};
        if (!overlap(&windowed, patch, &window))
            return false;
        if (box_holds(window, patch->bounds))
            break;
        w->searched = window;
    }
    return true;
}

bool graze_grid_nearest(const level_search *search, overlap_kernel *overlap, graze_aabb box, const double *range)
{
    window_visit w = {search, box, range, EMPTY_BOX};
    int32_t count, first = 0;
    const grid_patch *patches = level_patches(search->grid, search->level, &count);
    for (int32_t i = 1; i < count; i++)
        first = squared_gap(box, patches[i].bounds) < squared_gap(box, patches[first].bounds) ? i : first;
    if (!search_patch(&w, overlap, &patches[first]))
        return false;
    for (int32_t i = 0; i < count; i++)
        if (i != first && squared_gap(box, patches[i].bounds) <= *range * *range &&
            !search_patch(&w, overlap, &patches[i]))
            return false;
    return true;
}
