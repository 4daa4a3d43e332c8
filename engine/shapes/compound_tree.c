/* The tree that finds a compound's pieces: built in linear time, by packing them along a Hilbert curve. */
#include "shapes/compound.h"

static graze_aabb compound_piece_box(const graze_compound *compound, int32_t index)
{
    const int32_t *start = compound->starts + index;
    return box_grow(box_around(compound->points + start[0], start[1] - start[0]),
                    compound->radii ? compound->radii[index] : 0);
}

/* For 16-bit coordinates. */
static uint32_t hilbert_position(uint32_t x, uint32_t y)
{
    uint32_t position = 0;
    for (int bit = 15; bit >= 0; bit--) {
        uint32_t right = x >> bit & 1, upper = y >> bit & 1;
        position = position << 2 | (3 * right ^ upper);
        /* The two lower quarters hold the curve mirrored in a diagonal. */
        uint32_t flip = (upper - 1) & (0 - right), swap = (upper - 1) & (x ^ y);
        x ^= flip ^ swap, y ^= flip ^ swap;
    }
    return position;
}

/* The position on the curve, above the piece's number. */
static uint64_t curve_key(const graze_compound *compound, int32_t index)
{
    vec size = vec_between(compound->cores.min, compound->cores.max);
    graze_aabb box = compound_piece_box(compound, index);
    vec doubled = vec_add(vec_between(compound->cores.min, box.min), vec_between(compound->cores.min, box.max));
    vec cell = vec_scale(doubled, 32767 / max_double(max_double(size.x, size.y), FLT_MIN));
    uint64_t position =
        hilbert_position((uint32_t)clamp_double(cell.x, 0, 65535), (uint32_t)clamp_double(cell.y, 0, 65535));
    return position << 32 | (uint32_t)index;
}

/* By their upper halves, a byte at a time. After four passes they are back in `keys`. */
static void sort_curve_keys(uint64_t *keys, uint64_t *spare, int32_t count)
{
    for (int shift = 32; shift < 64; shift += 8) {
        int32_t starts[257] = {0};
        for (int32_t i = 0; i < count; i++)
            starts[(keys[i] >> shift & 255) + 1]++;
        for (int byte = 0; byte < 256; byte++)
            starts[byte + 1] += starts[byte];
        for (int32_t i = 0; i < count; i++)
            spare[starts[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys, keys = sorted;
    }
}

static void grow_tree_levels(box_tree *tree)
{
    for (int32_t start = 0;;) {
        int32_t end = array_count(tree->boxes);
        tree->level_starts[++tree->level_count] = end;
        if (end - start == 1)
            return;
        for (; start < end; start = min_int(start + TREE_FAN, end)) {
            graze_aabb box = tree->boxes[start];
            for (int32_t i = start + 1; i < min_int(start + TREE_FAN, end); i++)
                box = box_union(box, tree->boxes[i]);
            array_push(tree->boxes, box);
        }
    }
}

graze_status graze_compound_build_tree(graze_compound *compound)
{
    box_tree *tree = &compound->tree;
    int32_t count = graze_compound_piece_count(compound);
    uint64_t *keys = NULL;
    GRAZE_TRY(array_reserve(&compound->heap, tree->boxes, count + count / (TREE_FAN - 1) + TREE_MAX_LEVELS));
    GRAZE_TRY(array_reserve(&compound->heap, tree->pieces, count));
    GRAZE_TRY(array_reserve(&compound->heap, keys, 2 * count));
    for (int32_t i = 0; i < count; i++)
        keys[i] = curve_key(compound, i);
    sort_curve_keys(keys, keys + count, count);
    for (int32_t i = 0; i < count; i++) {
        int32_t index = (int32_t)(keys[i] & UINT32_MAX);
        array_push(tree->pieces, index);
        array_push(tree->boxes, compound_piece_box(compound, index));
    }
    array_release(&compound->heap, keys);
    grow_tree_levels(tree);
    return GRAZE_OK;
}

/* Depth first, with no stack: a node's number gives its parent and its next sibling. */
bool graze_compound_search(const graze_compound *compound, const local_swept_box *where, index_visitor *visit,
                           void *context)
{
    const box_tree *tree = &compound->tree;
    for (int32_t level = tree->level_count - 1, node = 0;;) {
        graze_aabb box = tree->boxes[tree->level_starts[level] + node];
        interval during = swept_box_crossing(where, vec_of(box.min), vec_of(box.max));
        if (during.from <= during.to && level > 0) {
            level--, node *= TREE_FAN;
            continue;
        }
        if (during.from <= during.to && !visit(context, tree->pieces[node]))
            return false;
        if (tree->level_starts[level] + ++node == tree->level_starts[level + 1])
            return true;
        while (node % TREE_FAN == 0)
            level++, node /= TREE_FAN;
    }
}
