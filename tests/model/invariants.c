/* The invariants of the trees and of the lists. */
#include "world/world.h"

#include "invariants.h"

static const char *digest_invariants(const digest_tree *tree)
{
    for (int level = 1; level < DIGEST_LEVELS; level++) {
        const digest *below = tree->levels[level - 1];
        for (int32_t node = 0; node < array_count(tree->levels[level]); node++) {
            digest sum = tree->levels[level][node];
            for (int32_t i = node * WORD_SLOTS; i < min_int((node + 1) * WORD_SLOTS, array_count(below)); i++)
                sum = (digest){sum.state - below[i].state, sum.whole - below[i].whole};
            INVARIANT(sum.state == 0 && sum.whole == 0, "a digest is not the sum of those below it");
        }
    }
    return NULL;
}

/* A level's nodes sum up the kinds of the tiles below them. */
static const char *pyramid_invariants(const tilemap *map, int32_t level)
{
    const int32_t side = 1 << TILE_FAN_SHIFT * level;
    for (int32_t y = 0; y < tile_nodes_along(map->rows, level); y++) {
        for (int32_t x = 0; x < tile_nodes_along(map->columns, level); x++) {
            uint64_t contents = 0;
            for (int32_t row = y * side; row < min_int((y + 1) * side, map->rows); row++)
                for (int32_t column = x * side; column < min_int((x + 1) * side, map->columns); column++)
                    if (map->ids[row * map->columns + column] != 0)
                        contents |= kind_contents(tile_kind_at(map, row * map->columns + column));
            INVARIANT(map->nodes[tile_node_at(map, level, x, y)].contents == contents,
                      "a tile map's node has other contents than its tiles");
        }
    }
    return NULL;
}

/* Adds up the pieces below a node, and their numbers. */
typedef struct leaf_tally {
    int64_t count, sum;
} leaf_tally;

// NOLINTNEXTLINE(misc-no-recursion): the depth is checked
static const char *node_invariants(const graze_compound *compound, int32_t index, graze_aabb within, int32_t depth,
                                   leaf_tally *leaves)
{
    INVARIANT(depth < TREE_MAX_DEPTH && index < array_count(compound->tree.nodes),
              "a tree is too deep, or lacks a node");
    const tree_node *node = &compound->tree.nodes[index];
    const int64_t before = leaves->count;
    uint32_t leaf_bits = 0;
    for (int32_t i = 0; i < TREE_FAN; i++) {
        const graze_aabb box = tree_child_box(node, i);
        const int32_t below = node->children[i];
        if (box.min.x > box.max.x)
            continue;
        INVARIANT(box_holds(within, box), "a tree's child sticks out of its parent");

        if (below >= 0) {
            INVARIANTS_OF(node_invariants(compound, below, box, depth + 1, leaves));
            continue;
        }
        INVARIANT(box_holds(box, table_box(&compound->table, &compound->table.pieces[~below])),
                  "a piece sticks out of its leaf");
        leaf_bits |= 1u << i;
        *leaves = (leaf_tally){leaves->count + 1, leaves->sum + ~below};
    }
    INVARIANT(node->leaf_bits == leaf_bits, "a tree takes a node for a piece, or the reverse");
    INVARIANT(node->piece_count == leaves->count - before, "a tree's node miscounts its pieces");
    return NULL;
}

const char *compound_broken_invariant(const graze_compound *compound)
{
    const int64_t count = array_count(compound->table.pieces);
    leaf_tally leaves = {0, 0};
    INVARIANTS_OF(node_invariants(compound, 0, compound->tree.bounds, 0, &leaves));
    INVARIANT(leaves.count == count && 2 * leaves.sum == count * (count - 1), "a tree does not have each piece once");
    return NULL;
}

static const char *composite_invariants(const composite *parts)
{
    for (int32_t level = 1; parts->tiles && level <= parts->tiles->top_level; level++)
        INVARIANTS_OF(pyramid_invariants(parts->tiles, level));
    return parts->compound ? compound_broken_invariant(parts->compound) : NULL;
}

static const char *part_invariants(const pair_list *list, const pair_part *part)
{
    const slot_pair *pairs = part->pairs;
    const slot_set *recent = &list->recent_slots;
    for (int32_t i = 0; i < array_count(pairs); i++) {
        const uint32_t a = pair_first(pairs[i]), b = pair_second(pairs[i]),
                       known = (uint32_t)array_count(recent->words) * WORD_SLOTS;
        INVARIANT(a < b && (i == 0 || pairs[i - 1] < pairs[i]), "the pairs are out of order");
        const bool is_recent = (a < known && set_contains(recent, a)) || (b < known && set_contains(recent, b));
        INVARIANT(is_recent == (part == &list->recent), "a pair is in the wrong part");
    }
    return NULL;
}

/* Moves *at on to where the pair would be. */
static bool part_has(const pair_part *part, int32_t *at, slot_pair pair)
{
    while (*at < array_count(part->pairs) && part->pairs[*at] < pair)
        (*at)++;
    return *at < array_count(part->pairs) && part->pairs[*at] == pair;
}

static const char *list_invariants(const contact_list *list)
{
    const pair_list *pairs = &list->pairs;
    INVARIANTS_OF(part_invariants(pairs, &pairs->settled));
    INVARIANTS_OF(part_invariants(pairs, &pairs->recent));
    for (int32_t i = 0, settled = 0, recent = 0; i < array_count(list->items); i++) {
        const slot_pair pair = contact_pair(&list->items[i]);
        INVARIANT(part_has(&pairs->settled, &settled, pair) || part_has(&pairs->recent, &recent, pair),
                  "a contact is out of order, or has no pair");
    }
    return NULL;
}

const char *world_broken_invariant(const graze_world *world)
{
    INVARIANTS_OF(store_broken_invariant(world));
    INVARIANTS_OF(index_broken_invariant(world));
    INVARIANTS_OF(digest_invariants(&world->digests));
    for (int32_t i = 0; i < array_count(world->store.shapes.composites); i++)
        INVARIANTS_OF(composite_invariants(&world->store.shapes.composites[i].parts));
    return list_invariants(&world->contacts);
}

bool world_has_neighbour_list(const graze_world *world)
{
    return world->contacts.neighbours.is_made;
}
