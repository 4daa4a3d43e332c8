/* Building the tree from the top: a node's pieces are split in two until there is a group for each child.
 *
 * A group is halved across the direction in which its centres are spread most, compared with the pieces' own lengths.
 * That keeps the spikes of a star with their neighbours. A few very long pieces are set apart first, or each would
 * stretch the boxes of all its ancestors.
 */
#include "shapes/piece_tree.h"

/* How far ahead of the item in hand the points are fetched, and the pieces twice as far. So many spare ones follow. */
enum { ITEMS_AHEAD = 8, SPARE_ITEMS = 2 * ITEMS_AHEAD };

typedef struct tree_item {
    graze_vec2 center, half_length; /* of its longest chord, roughly */
    float key;
    int32_t piece;
} tree_item;

typedef struct item_group {
    tree_item *items;
    int32_t count;
} item_group;

/* A symmetric matrix of second moments. */
typedef struct spread {
    double xx, xy, yy;
} spread;

typedef struct group_shape {
    spread centers, lengths;
} group_shape;

static void add_spread(spread *sum, vec v)
{
    sum->xx += v.x * v.x;
    sum->xy += v.x * v.y;
    sum->yy += v.y * v.y;
}

static double spread_along(spread s, vec direction)
{
    return s.xx * direction.x * direction.x + 2 * s.xy * direction.x * direction.y + s.yy * direction.y * direction.y;
}

/* The eigenvector of the lesser eigenvalue. */
static vec narrowest_direction(spread s)
{
    double half = (s.xx - s.yy) / 2, root = sqrt(half * half + s.xy * s.xy);
    return vec_unit(half > 0 ? (vec){-s.xy, half + root} : (vec){root - half, -s.xy});
}

static group_shape shape_of_group(item_group group)
{
    group_shape shape = {{0, 0, 0}, {0, 0, 0}};
    vec sum = {0, 0};
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): only children that are set are asked
    for (int32_t i = 0; i < group.count; i++) {
        vec center = vec_between(group.items[0].center, group.items[i].center);
        sum = vec_add(sum, center);
        add_spread(&shape.centers, center);
        add_spread(&shape.lengths, vec_of(group.items[i].half_length));
    }
    shape.centers.xx -= sum.x * sum.x / group.count;
    shape.centers.xy -= sum.x * sum.y / group.count;
    shape.centers.yy -= sum.y * sum.y / group.count;
    return shape;
}

/* Moves the items with keys below `pivot` to the front, and counts them. It has no branch to mispredict. */
static int32_t partition_items(item_group group, float pivot)
{
    int32_t below = 0;
    for (int32_t i = 0; i < group.count; i++) {
        const tree_item held = group.items[i];
        group.items[i] = group.items[below];
        group.items[below] = held;
        below += held.key < pivot;
    }
    return below;
}

/* Quickselect: the `count` least keys come first. Past a bound on its work it leaves them as they are, which only
 * makes the tree worse. */
static void select_least(item_group group, int32_t count)
{
    for (int64_t work = 16 * (int64_t)group.count; count > 0 && count < group.count && work > 0; work -= group.count) {
        float pivot = group.items[hash_mix(0, (uint64_t)work) % (uint32_t)group.count].key;
        int32_t below = partition_items(group, pivot);
        if (below == 0)
            below = partition_items(group, pivot + max_float(fabsf(pivot) * FLT_EPSILON, FLT_MIN));
        if (count <= below) {
            group.count = below;
        } else {
            group = (item_group){group.items + below, group.count - below};
            count -= below;
        }
    }
}

/* Returns the size of the first half, which is a multiple of `unit`. */
static int32_t halve_group(item_group group, int32_t unit)
{
    group_shape shape = shape_of_group(group);
    const vec directions[] = {{1, 0}, {0, 1}, narrowest_direction(shape.lengths)};
    /* Small pieces are best split along an axis, so their lengths must not count. */
    double least_length = (shape.centers.xx + shape.centers.yy) / 16 + DBL_MIN, best_score = -1;
    vec best = directions[0];
    for (int i = 0; i < 3; i++) {
        double score = spread_along(shape.centers, directions[i]) /
                       (spread_along(shape.lengths, directions[i]) + least_length) * (i < 2 ? 1 : 0.5);
        best = score > best_score ? directions[i] : best;
        best_score = max_double(score, best_score);
    }
    for (int32_t i = 0; i < group.count; i++)
        group.items[i].key = (float)vec_dot(vec_between(group.items[0].center, group.items[i].center), best);
    int32_t half = (group.count + unit) / (2 * unit) * unit;
    select_least(group, half);
    return half;
}

/* Moves the pieces that are as long as much of the group to the front, and counts them, if they are few. */
static int32_t set_long_pieces_apart(item_group group)
{
    graze_aabb centers = EMPTY_BOX;
    for (int32_t i = 0; i < group.count; i++) {
        centers = box_union(centers, box_at(group.items[i].center));
        group.items[i].key = -point_magnitude(group.items[i].half_length);
    }
    float length = max_float(centers.max.x - centers.min.x, centers.max.y - centers.min.y) / (2 * TREE_FAN);
    int32_t count = partition_items(group, -length);
    return count <= group.count / 4 ? count : 0;
}

static int32_t split_into_children(item_group all, item_group children[TREE_FAN])
{
    if (all.count <= TREE_FAN) {
        for (int32_t i = 0; i < all.count; i++)
            children[i] = (item_group){all.items + i, 1};
        return all.count;
    }
    int32_t long_count = all.count > TREE_FAN * TREE_FAN ? set_long_pieces_apart(all) : 0, count = 0;
    children[count++] = (item_group){all.items + long_count, all.count - long_count};
    if (long_count > 0)
        children[count++] = (item_group){all.items, long_count};
    for (; count < TREE_FAN; count++) {
        item_group *largest = children;
        for (int32_t i = 1; i < count; i++)
            largest = children[i].count > largest->count ? &children[i] : largest;
        if (largest->count <= TREE_FAN)
            break;
        int32_t half = halve_group(*largest, TREE_FAN);
        children[count] = (item_group){largest->items + half, largest->count - half};
        largest->count = half;
    }
    return count;
}

/* Finds one child's box and slab. Returns whether the slab leaves out much of the box. */
static bool bound_group(const piece_table *table, item_group group, graze_aabb *out, tree_slabs *slabs, int32_t index)
{
    group_shape shape = shape_of_group(group);
    graze_vec2 normal =
        vec_round(narrowest_direction((spread){shape.centers.xx + shape.lengths.xx, shape.centers.xy + shape.lengths.xy,
                                               shape.centers.yy + shape.lengths.yy}));
    graze_aabb box = EMPTY_BOX;
    interval heights = {DBL_MAX, -DBL_MAX};
    for (int32_t i = 0; i < group.count; i++) {
        const local_piece *p = &table->pieces[group.items[i].piece];
        GRAZE_PREFETCH(&table->pieces[group.items[i + SPARE_ITEMS].piece]);
        GRAZE_PREFETCH(table_points(table, &table->pieces[group.items[i + ITEMS_AHEAD].piece]));
        graze_aabb core = EMPTY_BOX;
        interval own = {DBL_MAX, -DBL_MAX};
        for (int32_t k = 0; k < p->point_count; k++) {
            const graze_vec2 point = table_points(table, p)[k];
            double height = vec_dot(vec_of(point), vec_of(normal));
            core = box_union(core, box_at(point));
            own = (interval){min_double(own.from, height), max_double(own.to, height)};
        }
        box = box_union(box, box_grow(core, p->radius));
        heights =
            (interval){min_double(heights.from, own.from - p->radius), max_double(heights.to, own.to + p->radius)};
    }
    *out = box;
    slabs->normal_x[index] = normal.x;
    slabs->normal_y[index] = normal.y;
    slabs->middle[index] = (float)((heights.from + heights.to) / 2);
    slabs->half_width[index] = (float)((heights.to - heights.from) / 2) + few_steps(box_magnitude(box));
    vec size = vec_between(box.min, box.max);
    return heights.to - heights.from < (size.x * fabsf(normal.x) + size.y * fabsf(normal.y)) / 3;
}

/* Until its turn comes, a node holds the place of its group in children[0]. */
static graze_status add_node(piece_tree *tree, memory *heap, int32_t first_item, int32_t count)
{
    GRAZE_TRY(array_reserve_more(heap, tree->nodes, 1));
    tree_node node = empty_tree_node();
    node.children[0] = first_item;
    node.piece_count = count;
    array_push(tree->nodes, node);
    return GRAZE_OK;
}

static graze_status fill_node(piece_tree *tree, memory *heap, const piece_table *table, tree_item *items, int32_t index)
{
    tree_node node = tree->nodes[index];
    item_group children[TREE_FAN];
    int32_t count = split_into_children((item_group){items + node.children[0], node.piece_count}, children);

    for (int32_t i = 0; i < count; i++) {
        graze_aabb box;
        node.has_thin_slab |= bound_group(table, children[i], &box, &node.slabs, i);
        tree_set_child(&node, i, box, children[i].count == 1 ? ~children[i].items->piece : array_count(tree->nodes));
        if (children[i].count > 1)
            GRAZE_TRY(add_node(tree, heap, (int32_t)(children[i].items - items), children[i].count));
    }
    tree->nodes[index] = node;
    return GRAZE_OK;
}

static graze_vec2 farthest_point(const graze_vec2 *points, int32_t count, graze_vec2 from)
{
    graze_vec2 farthest = from;
    double most = 0;
    for (int32_t i = 0; i < count; i++) {
        vec arm = vec_between(from, points[i]);
        farthest = vec_dot(arm, arm) > most ? points[i] : farthest;
        most = max_double(vec_dot(arm, arm), most);
    }
    return farthest;
}

static tree_item item_of(const piece_table *table, int32_t index)
{
    const local_piece *p = &table->pieces[index];
    const graze_vec2 *points = table_points(table, p);
    graze_vec2 from = farthest_point(points, p->point_count, points[0]),
               to = farthest_point(points, p->point_count, from);
    vec half = vec_scale(vec_between(from, to), 0.5);
    float size = 2 * (point_magnitude(vec_round(half)) + p->radius);
    return (tree_item){vec_round(vec_add(vec_of(from), half)), vec_round(half), size, index};
}

static graze_status fill_nodes(piece_tree *tree, memory *heap, const piece_table *table, item_group all)
{
    /* The mean of a float's bits is near its logarithm's. */
    uint64_t size_bits = 0;
    for (int32_t i = 0; i < all.count; i++) {
        all.items[i] = item_of(table, i);
        size_bits += float_bits(all.items[i].key);
    }
    tree->piece_size = bits_float((uint32_t)(size_bits / (uint32_t)max_int(all.count, 1)));
    GRAZE_TRY(array_reserve(heap, tree->nodes, 1 + all.count / (TREE_FAN - 2)));
    GRAZE_TRY(add_node(tree, heap, 0, all.count));
    for (int32_t index = 0; index < array_count(tree->nodes); index++)
        GRAZE_TRY(fill_node(tree, heap, table, all.items, index));
    tree->bounds = EMPTY_BOX;
    for (int32_t i = 0; i < TREE_FAN; i++)
        tree->bounds = box_union(tree->bounds, tree_child_box(tree->nodes, i));
    return graze_tree_add_entries(tree, heap);
}

graze_status graze_tree_build(piece_tree *tree, memory *heap, const piece_table *table)
{
    item_group all = {NULL, array_count(table->pieces)};
    GRAZE_TRY(array_reserve(heap, all.items, all.count + SPARE_ITEMS));
    memset(all.items + all.count, 0, SPARE_ITEMS * sizeof *all.items);
    graze_status status = fill_nodes(tree, heap, table, all);
    array_release(heap, all.items);
    return status;
}

void graze_tree_release(piece_tree *tree, memory *heap)
{
    array_release(heap, tree->nodes);
}
