/* Two layers cost a search of one by the other, so a layer is split off only where that pays:
 *
 *   static bodies, and one large set by masks and one by group that ignores itself, need no search of their own;
 *   a query for rare categories then looks at those alone.
 *
 * Other sets that ignore themselves are skipped cell by cell, as exclusive runs.
 */
#include "broad/layers.h"

#include "broad/cell_size.h"

typedef enum layer_kind {
    LAYER_COMMON,
    LAYER_RARE,
    LAYER_RAREST,
    LAYER_BY_MASK,
    LAYER_BY_GROUP,
    LAYER_STATIC
} layer_kind;

_Static_assert(LAYER_STATIC + LAYER_RAREST < MAX_LAYERS && 2 * MAX_LAYERS < GRID_BUILD_LEVELS, "too many layers");

/* One in so many items. */
enum { LARGE_SHARE = 4, RARE_SHARE = 8, RAREST_SHARE = 64 };

typedef struct layer_rule {
    uint64_t exclusive, rare, rarest; /* categories */
    uint32_t group;
} layer_rule;

static bool is_exclusive_within(const collision_filter *f, uint64_t categories)
{
    return !((f->category & ~categories) | (f->mask & categories));
}

static void choose_exclusive_sets(layer_rule *rule, const collision_filter *filters, const uint32_t *items,
                                  int32_t count)
{
    const collision_filter *sample[SAMPLE_SIZE];
    for (uint32_t i = 0; i < SAMPLE_SIZE; i++)
        sample[i] = &filters[items[sample_place(i, count)]];
    int32_t most_by_mask = SAMPLE_SIZE / LARGE_SHARE - 1, most_by_group = most_by_mask;
    for (int32_t i = 0; i < SAMPLE_SIZE; i++) {
        const collision_filter *seed = sample[i];
        if (seed->is_static || !filter_is_exclusive(seed))
            continue;
        /* All that it ignores may ignore each other, or only those of its own category. */
        int32_t own = 0, ignored = 0, grouped = 0;
        for (int32_t k = i; k < SAMPLE_SIZE; k++) {
            own += is_exclusive_within(sample[k], seed->category);
            ignored += is_exclusive_within(sample[k], ~seed->mask);
            grouped += seed->group != 0 && sample[k]->group == seed->group;
        }
        if (max_int(own, ignored) > most_by_mask) {
            most_by_mask = max_int(own, ignored);
            rule->exclusive = own >= ignored ? seed->category : ~seed->mask;
        }
        if (grouped > most_by_group) {
            most_by_group = grouped;
            rule->group = seed->group;
        }
    }
}

/* The rarest first, for as long as they are few together. */
static void choose_rare_categories(layer_rule *rule, const collision_filter *filters, const uint32_t *items,
                                   int32_t count)
{
    int32_t tallies[64] = {0}, taken = 0;
    uint64_t left = 0;
    for (int32_t i = 0, alike; i < count; i += alike) {
        uint64_t category = filters[items[i]].category;
        for (alike = 1; i + alike < count && filters[items[i + alike]].category == category;)
            alike++;
        left |= category;
        for (; category; category &= category - 1)
            tallies[lowest_bit(category)] += alike;
    }
    while (left) {
        int32_t rarest = lowest_bit(left);
        for (uint64_t bits = left; bits; bits &= bits - 1)
            rarest = tallies[lowest_bit(bits)] < tallies[rarest] ? lowest_bit(bits) : rarest;
        taken += tallies[rarest];
        if (taken > count / RARE_SHARE)
            return;
        *(taken > count / RAREST_SHARE ? &rule->rare : &rule->rarest) |= UINT64_C(1) << rarest;
        left &= ~(UINT64_C(1) << rarest);
    }
}

static uint32_t layer_of(const layer_rule *rule, const collision_filter *f)
{
    uint32_t by_rarity = f->category & rule->rarest ? LAYER_RAREST
                         : f->category & rule->rare ? LAYER_RARE
                                                    : LAYER_COMMON;
    if (f->is_static)
        return LAYER_STATIC + by_rarity;
    if (by_rarity != LAYER_COMMON)
        return by_rarity;
    if (rule->exclusive != 0 && is_exclusive_within(f, rule->exclusive))
        return LAYER_BY_MASK;
    return rule->group != 0 && f->group == rule->group ? LAYER_BY_GROUP : LAYER_COMMON;
}

void graze_split_layers(layer_set *set, const collision_filter *filters, const grid_scratch *scratch, int32_t count,
                        uint32_t *out)
{
    const uint32_t *items = scratch->x;
    uint32_t *kinds = scratch->y;
    layer_rule rule = {0, 0, 0, 0};
    if (count > GRID_LIST_SIZE) {
        choose_exclusive_sets(&rule, filters, items, count);
        choose_rare_categories(&rule, filters, items, count);
    }
    grid_layer layers[MAX_LAYERS] = {{NULL, 0, {{0, 0, 0, 0}, false, false}}};
    for (int32_t i = 0; i < count; i++) {
        const collision_filter *f = &filters[items[i]];
        kinds[i] = count > GRID_LIST_SIZE ? layer_of(&rule, f) : LAYER_COMMON;
        grid_layer *layer = &layers[kinds[i]];
        if (layer->count++ == 0)
            layer->filters = summary_of(f);
        else
            summary_add(&layer->filters, f);
    }
    uint32_t *next[MAX_LAYERS];
    set->count = 0;
    for (int32_t kind = 0; kind < MAX_LAYERS; kind++) {
        next[kind] = layers[kind].items = out;
        out += layers[kind].count + MAX_LANES;
        if (layers[kind].count > 0)
            set->layers[set->count++] = layers[kind];
    }
    for (int32_t i = 0; i < count; i++)
        *next[kinds[i]]++ = items[i];
}
