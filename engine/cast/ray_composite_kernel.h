/* A ray down a compound's tree, or across a map's tiles. It is searched for in their space, and tested against each
 * piece in the world's. Follows ray_piece_kernel.h. */

typedef struct wide_local_ray {
    lanes2 origin, step;
    lanes2 half; /* of the box that is swept along it, to cover all rounding */
    const placed_composite *placed;
    uint32_t slot;
    float least_thickness; /* of a piece that can be placed in lanes */
} wide_local_ray;

/* The frame's margin covers the pieces, and its offset. */
GRAZE_INLINE void wide_localise_ray(const wide_ray *ray, const placed_composite *placed, uint32_t slot,
                                    wide_local_ray *out)
{
    const search_frame *frame = &placed->frame;
    const lanes2 first = lanes2_set(frame->rows[0]), second = lanes2_set(frame->rows[1]), step = ray->line.step;
    lanes2 arm = lanes2_sub(ray->line.origin, lanes2_set(frame->position));
    lanes size = lanes_add(lanes2_magnitude(arm), lanes2_magnitude(step));
    lanes margin = lanes_add(lanes_set(frame->margin), lanes_scale(size, LOCAL_PATH_ERROR));
    out->origin = lanes2_sub((lanes2){lanes2_dot(first, arm), lanes2_dot(second, arm)}, lanes2_set(frame->offset));
    out->step = (lanes2){lanes2_dot(first, step), lanes2_dot(second, step)};
    out->half = (lanes2){lanes_mul(lanes_add(lanes_abs(first.x), lanes_abs(first.y)), margin),
                         lanes_mul(lanes_add(lanes_abs(second.x), lanes_abs(second.y)), margin)};
    out->placed = placed;
    out->slot = slot;
    bool is_plain = placed->parts.radius == 0 && !placed->is_one_way && !placed->is_mirrored;
    out->least_thickness = is_plain ? placed->least_thickness : FLT_MAX;
}

static GRAZE_NOINLINE void wide_ray_at_any_piece(wide_ray *ray, const wide_local_ray *local, piece_id id)
{
    child_storage storage;
    const piece *p = &storage.piece;
    graze_composite_piece(local->placed, id, &storage.points, &storage.piece);
    if (piece_is_one_way(p) && ray->search->filter->pieces.skips_one_way)
        return;
    if (piece_has_plain_core(p)) {
        const piece_core core = core_of_piece(p);
        wide_ray_at_any_core(ray, &core, piece_is_one_way(p), local->slot, id);
        return;
    }
    segment_storage origin;
    const disc_path *path = &ray->search->path;
    const piece point = piece_of_segment(path->center, path->center, 0, &origin);
    const impact hit = graze_piece_impact(p, &point, path->step, true);
    if (hit.found && hit.fraction <= ray->limit)
        wide_take_impact(ray, !piece_is_one_way(p) && hit.fraction > 0, &hit, local->slot, id);
}

/* Its local points are (point + shift) * unit, as graze_composite_piece has them. */
GRAZE_INLINE void wide_ray_at_piece(wide_ray *ray, const wide_local_ray *local, const local_piece *p, graze_vec2 shift,
                                    graze_vec2 unit, piece_id id)
{
    /* Rounding turns a longer segment too little to bring its back round to the side that it faces. */
    float least = p->is_one_sided ? 4 * local->least_thickness : local->least_thickness;
    if (GRAZE_UNLIKELY(p->point_count > 8 || p->radius > 0 || !(p->thickness > least) ||
                       (p->is_one_sided && ray->search->filter->pieces.skips_one_way))) {
        wide_ray_at_any_piece(ray, local, id);
        return;
    }
    const lanes_transform at = lanes_transform_of(&local->placed->at);
    float x[8], y[8];
    GRAZE_UNROLL
    for (int32_t i = 0; i < 8; i += LANE_COUNT) {
        lanes2 within = lanes2_load_polygon(table_points(&local->placed->table, p), p->point_count, i);
        lanes2 world = lanes_transform_point(&at, lanes2_mul(lanes2_add(within, lanes2_set(shift)), lanes2_set(unit)));
        lanes_store(x + i, world.x);
        lanes_store(y + i, world.y);
    }
    const piece_core core = {x, y, p->point_count, 0};
    wide_ray_at_sharp(ray, &core, p->is_one_sided, local->slot, id);
}

/* ---- Trees. ---- */

typedef struct wide_tree_ray {
    wide_path path;
    const wide_local_ray *local;
    size_t near_x, near_y; /* which of a box's sides it comes to first */
} wide_tree_ray;

/* When it comes to each child, tagged with that one's number; FLT_MAX if it does not. */
GRAZE_INLINE lanes wide_reach_children(const wide_tree_ray *t, const tree_node *node, int32_t first, float limit,
                                       uint32_t *met)
{
    lanes2 near = {lanes_load(node->sides[0][t->near_x] + first), lanes_load(node->sides[1][t->near_y] + first)};
    lanes2 far = {lanes_load(node->sides[0][t->near_x ^ 1] + first), lanes_load(node->sides[1][t->near_y ^ 1] + first)};
    wide_interval during = wide_path_within(&t->path, near, far, lanes_set(limit));
    lanes_int meets = lanes_at_most(during.from, during.to);
    if (node->has_thin_slab)
        meets = lanes_and(
            meets, wide_passes_slabs(&node->slabs, first, t->local->origin, t->local->half, t->local->step, during));
    *met |= lanes_bits(meets) << first;
    return lanes_select(meets, wide_tagged(during.from, first), lanes_set(FLT_MAX));
}

/* Children that wait for their turn, and when the ray comes to each. */
typedef struct wide_waiting {
    uint32_t children[TREE_STACK + MAX_LANES], turns[TREE_STACK + MAX_LANES];
} wide_waiting;

/* A short ray enters the tree near its leaves. */
GRAZE_INLINE int32_t wide_first_node(const wide_ray *ray, const wide_local_ray *local, const piece_tree *tree)
{
    const lanes2 end = lanes2_along(local->origin, local->step, lanes_set(ray->limit)),
                 both = lanes2_add(local->half, local->half);
    return tree_entry(tree, (graze_aabb){lanes2_first_value(lanes2_sub(lanes2_min(local->origin, end), both)),
                                         lanes2_first_value(lanes2_add(lanes2_max(local->origin, end), both))});
}

/* Returns a node's nearest child, and leaves the others waiting; 0, which is no child, if it comes to none. */
GRAZE_INLINE int32_t wide_open_node(const wide_tree_ray *t, const tree_node *node, float limit, wide_waiting *waiting,
                                    int32_t *count)
{
    uint32_t met = 0;
    lanes turns[TREE_FAN / LANE_COUNT], nearest = lanes_set(FLT_MAX);
    GRAZE_UNROLL
    for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT) {
        turns[i / LANE_COUNT] = wide_reach_children(t, node, i, limit, &met);
        nearest = lanes_min(turns[i / LANE_COUNT], nearest);
    }
    if (met == 0)
        return 0;
    uint32_t index = fraction_tag(lanes_first_value(lanes_min_across(nearest)));
    GRAZE_UNROLL
    for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT) {
        uint32_t others = (met ^ 1u << index) >> i & lanes_first(LANE_COUNT);
        lanes_pack(waiting->children + *count, lanes_int_load((const uint32_t *)node->children + i), others);
        lanes_pack(waiting->turns + *count, lanes_as_int(turns[i / LANE_COUNT]), others);
        *count += lanes_count(others);
    }
    return node->children[index];
}

GRAZE_INLINE void wide_ray_in_tree(wide_ray *ray, const wide_local_ray *local)
{
    const placed_composite *placed = local->placed;
    const piece_tree *tree = &placed->parts.compound->tree;
    const wide_tree_ray t = {wide_path_around(local->origin, local->half, local->step), local,
                             wide_goes_back(local->step.x), wide_goes_back(local->step.y)};
    wide_waiting waiting;
    int32_t count = 0;
    for (int32_t next = wide_first_node(ray, local, tree);;) {
        if (next < 0)
            wide_ray_at_piece(ray, local, &placed->table.pieces[~next], placed->parts.offset, (graze_vec2){1, 1},
                              (piece_id){~next, 0});
        else if ((next = wide_open_node(&t, &tree->nodes[next], ray->limit, &waiting, &count)) != 0)
            continue;
        do {
            if (count == 0)
                return;
        } while (tagged_is_beyond(bits_float(waiting.turns[--count]), ray->limit));
        next = (int32_t)waiting.children[count];
    }
}

/* ---- Tiles. ---- */

GRAZE_INLINE void wide_ray_at_tile(wide_ray *ray, const wide_local_ray *local, int32_t column, int32_t row)
{
    const placed_composite *placed = local->placed;
    const tile_view view = tiles_through(placed, &ray->search->filter->pieces);
    int32_t index = row * view.map->columns + column;
    if (view.map->ids[index] == 0 || !tile_is_seen(&view, tile_kind_at(view.map, index)))
        return;
    const tile_kind *kind = tile_kind_at(view.map, index);
    bool is_plain = tile_flips(view.map, index) == 0 && point_is_zero(kind->facing);
    for (int32_t part = 0; part < kind->piece_count && ray->limit >= 0; part++) {
        if (is_plain)
            wide_ray_at_piece(ray, local, &placed->table.pieces[kind->first_piece + part],
                              (graze_vec2){(float)column, (float)row}, view.map->tile_size, (piece_id){index, part});
        else
            wide_ray_at_any_piece(ray, local, (piece_id){index, part});
    }
}

/* Some tiles of one column, or of one row for a steep ray. */
static GRAZE_NOINLINE void wide_ray_at_strip(wide_ray *ray, const wide_local_ray *local, bool is_steep, int32_t place,
                                             index_range strip)
{
    for (int32_t i = strip.begin; i < strip.end; i++)
        wide_ray_at_tile(ray, local, is_steep ? i : place, is_steep ? place : i);
}

/* One axis of a map, and the ray on it. */
typedef struct wide_tile_axis {
    lanes origin, step, half;
    float last;
    int32_t stride;
} wide_tile_axis;

GRAZE_INLINE lanes_int wide_tile_at(lanes place, const wide_tile_axis *axis)
{
    return lanes_floor(lanes_clamp(place, 0, axis->last));
}

/* The last tile that it comes to on one axis, by its limit. */
GRAZE_INLINE int32_t wide_last_tile(const wide_ray *ray, const wide_tile_axis *axis)
{
    lanes end = lanes_add(axis->origin, lanes_scale(axis->step, ray->limit));
    return (int32_t)lanes_first_int(wide_tile_at(lanes_add(end, wide_toward(axis->half, axis->step)), axis));
}

/* It goes tile by tile along the axis on which it is faster, and so is over at most three tiles across that. Beside
 * the map it looks at the tiles on its edge, which does no harm. */
GRAZE_INLINE void wide_ray_in_tiles(wide_ray *ray, const wide_local_ray *local)
{
    /* Past so many, the search that leaps over empty ground is faster. */
    enum { MOST_STEPS = 128 };
    const tilemap *map = local->placed->parts.tiles;
    const graze_vec2 last = local->placed->frame.last_cell;
    const wide_tile_axis axes[2] = {{local->origin.x, local->step.x, local->half.x, last.x, 1},
                                    {local->origin.y, local->step.y, local->half.y, last.y, map->columns}};
    const size_t is_steep = lanes_bits(lanes_less(lanes_abs(local->step.x), lanes_abs(local->step.y))) & 1;
    const wide_tile_axis *along = &axes[is_steep], *across = &axes[is_steep ^ 1];
    const lanes slope = lanes_mul(across->step, wide_inverse_step(along->step)),
                sign = wide_toward(lanes_set(1), along->step);
    const lanes spread = lanes_add(lanes_mul(lanes_add(lanes_set(0.5f), along->half), lanes_abs(slope)), across->half);
    const int32_t forward = 1 - 2 * (int32_t)wide_goes_back(along->step);
    int32_t place =
        (int32_t)lanes_first_int(wide_tile_at(lanes_sub(along->origin, lanes_mul(sign, along->half)), along));
    int32_t left = (wide_last_tile(ray, along) - place) * forward;
    for (int32_t steps = 0; steps < MOST_STEPS; steps += LANE_COUNT) {
        lanes centers = lanes_add(lanes_set((float)place + 0.5f),
                                  lanes_mul(sign, lanes_load((const float[MAX_LANES]){0, 1, 2, 3, 4, 5, 6, 7})));
        lanes middle = lanes_add(across->origin, lanes_mul(lanes_sub(centers, along->origin), slope));
        uint32_t lows[LANE_COUNT], highs[LANE_COUNT];
        lanes_int_store(lows, wide_tile_at(lanes_sub(middle, spread), across));
        lanes_int_store(highs, wide_tile_at(lanes_add(middle, spread), across));
        for (int32_t i = 0; i < LANE_COUNT; i++, place += forward) {
            const uint16_t *ids = map->ids + (ptrdiff_t)place * along->stride;
            const size_t low = lows[i], high = highs[i], stride = (size_t)across->stride;
            if (ids[low * stride] | ids[(low + high) / 2 * stride] | ids[high * stride]) {
                wide_ray_at_strip(ray, local, is_steep, place, (index_range){(int32_t)low, (int32_t)high + 1});
                left = ray->limit < 0 ? 0 : (wide_last_tile(ray, along) - place) * forward;
            }
            if (--left < 0)
                return;
        }
    }
    wide_give_up(ray);
}

static GRAZE_NOINLINE void wide_ray_at_composite(wide_ray *ray, uint32_t slot)
{
    const placed_composite *placed = columns_composite(ray->search->shapes, slot);
    wide_local_ray local;
    wide_localise_ray(ray, placed, slot, &local);
    float piece_size = placed->parts.tiles ? 1 : placed->parts.compound->tree.piece_size;
    if (placed->frame.largest < 0 ||
        !(lanes_first_value(lanes_max(local.half.x, local.half.y)) < WIDEST_LOCAL_MARGIN * piece_size))
        wide_give_up(ray);
    else if (placed->parts.tiles)
        wide_ray_in_tiles(ray, &local);
    else
        wide_ray_in_tree(ray, &local);
}
