/* The invariants of the grid's levels, and that it has each body once. */
#include "world/world.h"

#include "invariants.h"

#include <stdlib.h>

static bool filter_covers(const collision_filter *set, const collision_filter *own)
{
    return !(own->category & ~set->category) && !(own->mask & ~set->mask) &&
           (set->group == 0 || set->group == own->group) && (!set->is_static || own->is_static);
}

static bool cells_hold(cell_range cells, int32_t x, int32_t y)
{
    return cells.min_x <= x && x <= cells.max_x && cells.min_y <= y && y <= cells.max_y;
}

static const char *cell_invariants(const grid *g, const grid_level *level, int32_t entry)
{
    const graze_aabb box = grid_box(g, entry);
    INVARIANT(box_holds(level->whole.bounds, box), "an entry sticks out of its level");
    if (level->scale.x == 0)
        return NULL;
    const int32_t x = grid_cell(box.min.x, level->scale.x), y = grid_cell(box.min.y, level->scale.y);
    INVARIANT(grid_cell(box.max.x, level->scale.x) <= x + 1 && grid_cell(box.max.y, level->scale.y) <= y + 1,
              "an entry is too large for its level");
    INVARIANT(cells_hold(level->whole.cells, x, y), "an entry's cell is not among its level's");
    const uint32_t *start = g->starts + level->table + level_key(level, x, y);
    INVARIANT(start[0] <= (uint32_t)entry && (uint32_t)entry < start[1], "an entry is filed under another cell");
    int32_t patch_count, holders = 0;
    const grid_patch *patches = level_patches(g, level, &patch_count);
    for (int32_t i = 0; i < patch_count; i++)
        holders += cells_hold(patches[i].cells, x, y) && box_holds(patches[i].bounds, box);
    INVARIANT(holders == 1, "an entry is not in just one patch");
    return NULL;
}

/* An unfiled body's entry may say anything about it. */
static bool is_current(const graze_world *world, int32_t entry)
{
    return grid_is_live(&world->index.grid, entry) &&
           !set_contains(&world->store.changed[UNFILED], world->index.grid.items[entry]);
}

static const char *current_entry_invariants(const graze_world *world, const grid_level *level, int32_t entry)
{
    const body_store *store = &world->store;
    const uint32_t slot = world->index.grid.items[entry];
    INVARIANT(slot < (uint32_t)store_slot_count(store) && store_is_enabled(store, slot), "an entry has no body");
    const graze_aabb box = grid_box(&world->index.grid, entry),
                     due = box_with_margin(store->shapes.bounds[slot], store->margins[slot]);
    INVARIANT(box_holds(box, due) && box_holds(due, box), "an entry's box is not its body's");
    const collision_filter *filter = &store->filters[slot];
    INVARIANT(filter_covers(&level->filters.any, filter), "a level's filter leaves one of its bodies out");
    INVARIANT(!level->filters.is_uniform || filter_covers(filter, &level->filters.any), "a uniform level is not");
    INVARIANT(!level->filters.is_open || filter_is_open(filter), "an open level is not");
    return NULL;
}

static const char *level_invariants(const graze_world *world, const grid_level *level)
{
    const grid *g = &world->index.grid;
    int32_t live = 0;
    for (int32_t entry = level->first; entry < level->first + level->count; entry++) {
        live += grid_is_live(g, entry);
        if (grid_is_live(g, entry))
            INVARIANTS_OF(cell_invariants(g, level, entry));
        if (is_current(world, entry))
            INVARIANTS_OF(current_entry_invariants(world, level, entry));
    }
    INVARIANT(live == level->live, "a level miscounts its live entries");
    for (int32_t i = level->runs.begin; i < level->runs.end; i++)
        for (int32_t entry = g->runs[i].entries.begin; entry < g->runs[i].entries.end; entry++)
            INVARIANT(!is_current(world, entry) ||
                          filter_covers(&g->runs[i].filter, &world->store.filters[g->items[entry]]),
                      "a run's filter leaves one of its bodies out");
    return NULL;
}

/* `seen` has a zero for each slot. */
static const char *census_invariants(const graze_world *world, bool *seen)
{
    const grid *g = &world->index.grid;
    const body_store *store = &world->store;
    for (int32_t entry = 0; entry < g->count; entry++) {
        if (!grid_is_live(g, entry))
            continue;
        INVARIANT(!seen[g->items[entry]], "a slot has two entries");
        seen[g->items[entry]] = true;
    }
    for (uint32_t slot = 0; slot < (uint32_t)store_slot_count(store); slot++)
        INVARIANT(seen[slot] || !store_is_enabled(store, slot) || set_contains(&store->changed[UNFILED], slot),
                  "a body is neither filed nor waiting to be");
    return NULL;
}

const char *index_broken_invariant(const graze_world *world)
{
    const body_index *index = &world->index;
    const grid *g = &index->grid;
    int32_t next = 0;
    for (int32_t i = 0; i < array_count(g->levels); next += g->levels[i++].count) {
        INVARIANT(g->levels[i].first == next, "a level does not start where the last one ends");
        INVARIANTS_OF(level_invariants(world, &g->levels[i]));
    }
    INVARIANT(next == g->count, "an entry is in no level");
    INVARIANT(index->tier_count < MAX_TIERS && array_count(g->levels) - index->tier_levels[index->tier_count] <= 1,
              "there are too many tiers, or short lists");
    bool *seen = calloc((size_t)world->slot_room + 1, sizeof *seen);
    INVARIANT(seen, "there is no memory to check the index with");
    const char *broken = census_invariants(world, seen);
    free(seen);
    return broken;
}
