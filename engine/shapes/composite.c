/* Bringing a composite's pieces to world space. */
#include "shapes/composite.h"

#include "simd/lanes.h"

/* Rows beyond this, or below its inverse, could overflow or underflow in float32. */
#define WIDEST_ROW 1e15

/* Between these scales, a world thickness stays finite and above zero as a local one. */
#define LEAST_SHRINK 1e-30f
#define MOST_SHRINK 1e30f

static graze_aabb composite_cores(const composite *parts)
{
    graze_aabb box = parts->tiles ? tilemap_box(parts->tiles, tilemap_rect(parts->tiles)) : parts->compound->cores;
    return (graze_aabb){point_add(box.min, parts->offset), point_add(box.max, parts->offset)};
}

extent graze_composite_extent(const composite *parts)
{
    float radius = parts->tiles ? parts->tiles->kinds.radius * parts->tiles->tile_size.x : parts->compound->radius;
    return extent_of(composite_cores(parts), radius + parts->radius);
}

/* Each step of transform_point is monotone in x and in y, so no point inside can round past the corners. */
static graze_aabb transform_box(const graze_transform *at, graze_aabb box)
{
    const graze_vec2 corners[4] = {transform_point(at, box.min), transform_point(at, box.max),
                                   transform_point(at, (graze_vec2){box.min.x, box.max.y}),
                                   transform_point(at, (graze_vec2){box.max.x, box.min.y})};
    return box_around(corners, 4);
}

/* The very bounds that the pieces have when they are placed, one piece a lane. Returns the box around them all. */
static graze_aabb bound_small_compound(placed_composite *placed)
{
    _Static_assert(offsetof(local_piece, point_count) == 4 && offsetof(local_piece, radius) == 8, "read together");
    const piece_table *table = &placed->table;
    const lanes_transform at = lanes_transform_of(&placed->at);
    const lanes2 offset = lanes2_set(placed->parts.offset);
    const lanes_box empty = {lanes2_set(EMPTY_BOX.min), lanes2_set(EMPTY_BOX.max)};
    lanes_box all = empty;
    for (int32_t first = 0; first < placed->small_count; first += LANE_COUNT) {
        uint32_t places[LANE_COUNT];
        for (int32_t i = 0; i < LANE_COUNT; i++)
            places[i] = (uint32_t)min_int(first + i, placed->small_count - 1);
        lanes head[4];
        lanes_gather4(head, table->pieces, places, sizeof *table->pieces);
        /* Two points at a time. Past its end a piece gives its last two again, or its only one twice. */
        lanes_int count = lanes_mask(lanes_as_int(head[1]), UINT16_MAX), place = lanes_as_int(head[0]);
        lanes_int has_two = lanes_int_less(lanes_int_set(1), count);
        lanes_int last = lanes_int_add(lanes_int_add(place, has_two), lanes_int_sub(count, lanes_int_set(1)));
        lanes_box box = empty;
        for (int32_t k = 0; k < placed->most_points; k += 2, place = lanes_int_add(place, lanes_int_set(2))) {
            lanes_int_store(places, lanes_int_select(lanes_int_less(place, last), place, last));
            lanes two[4];
            lanes_gather4(two, table->points, places, sizeof *table->points);
            lanes2 one = {two[0], two[1]}, other = lanes2_select(has_two, (lanes2){two[2], two[3]}, one);
            one = lanes_transform_point(&at, lanes2_add(one, offset));
            other = lanes_transform_point(&at, lanes2_add(other, offset));
            box = (lanes_box){lanes2_min(box.min, lanes2_min(one, other)), lanes2_max(box.max, lanes2_max(one, other))};
        }
        lanes radius = lanes_mul(lanes_add(head[2], lanes_set(placed->parts.radius)), lanes_abs(at.scale.x));
        box = (lanes_box){lanes2_sub(box.min, (lanes2){radius, radius}), lanes2_add(box.max, (lanes2){radius, radius})};
        lanes_store(placed->piece_sides[0][0] + first, box.min.x);
        lanes_store(placed->piece_sides[0][1] + first, box.max.x);
        lanes_store(placed->piece_sides[1][0] + first, box.min.y);
        lanes_store(placed->piece_sides[1][1] + first, box.max.y);
        all = (lanes_box){lanes2_min(all.min, box.min), lanes2_max(all.max, box.max)};
    }
    return lanes_box_union(all);
}

void graze_composite_start(placed_composite *placed, const composite *parts, graze_vec2 one_way, uint64_t category)
{
    placed->parts = *parts;
    composite_set_one_way(placed, one_way);
    placed->category = category;
    placed->table = parts->tiles ? parts->tiles->kinds.table : parts->compound->table;
    placed->size = graze_composite_extent(parts);
    const tilemap *map = parts->tiles;
    placed->has_intricate_tiles =
        map && (tilemap_has_own_filters(map) || map->kinds.overhang > 0 || kinds_have_parts(&map->kinds));
    bool is_small = parts->compound && array_count(placed->table.pieces) <= SMALL_COMPOUND_PIECES &&
                    array_count(placed->table.points) <= SMALL_COMPOUND_POINTS;
    placed->small_count = is_small ? array_count(placed->table.pieces) : 0;
    placed->most_points = 0;
    for (int32_t i = 0; i < placed->small_count; i++)
        placed->most_points = max_int(placed->most_points, placed->table.pieces[i].point_count);
}

/* As robust_range has it. `reach` is that of its vertices from its origin. */
static float least_thickness(const placed_composite *placed, float reach)
{
    const composite *parts = &placed->parts;
    const graze_transform *at = &placed->at;
    graze_vec2 unit = parts->tiles ? parts->tiles->tile_size : (graze_vec2){1, 1};
    graze_vec2 scale = {fabsf(at->scale.x), fabsf(at->scale.y)};
    /* Local points that are worked out have been rounded already. Others are only moved, unless they are turned or
     * scaled. */
    if (parts->tiles || !point_is_zero(parts->offset))
        reach *= 2;
    else if (scale.x == 1 && scale.y == 1 && at->rotation.sine == 0 && fabsf(at->rotation.cosine) == 1)
        reach = 0;
    float shrink = min_float(min_float(scale.x * unit.x, scale.y * unit.y), MOST_SHRINK);
    float least = max_float(ROBUST_ERROR * (box_magnitude(placed->bounds) + 2 * reach), LEAST_ROBUST_THICKNESS);
    return shrink > LEAST_SHRINK ? least / shrink : FLT_MAX;
}

/* A box's centre goes through four roundings on each axis, which cost less than twice the margin. Its height over a
 * piece's edge goes through four more, of lengths that are at most twice the shape's: that is the margin once more. */
static search_frame frame_of(const placed_composite *placed)
{
    const composite *parts = &placed->parts;
    const vec *rows = placed->to_search;
    double first = fabs(rows[0].x) + fabs(rows[0].y), second = fabs(rows[1].x) + fabs(rows[1].y);
    if (max_double(first, second) > WIDEST_ROW || min_double(first, second) < 1 / WIDEST_ROW)
        return (search_frame){.largest = -1};
    search_frame frame = {{vec_round(rows[0]), vec_round(rows[1])},
                          placed->at.position,
                          parts->offset,
                          4 * (float)placed->margin + SHORTEST_EDGE,
                          FLT_MAX,
                          {0, 0},
                          {0, 0},
                          {1, 1}};
    if (parts->tiles) {
        frame.margin += (float)(parts->tiles->kinds.overhang * (1 + FLT_EPSILON) / min_double(first, second));
        frame.largest = SMALL_BOX_PIECES;
        frame.last_cell = (graze_vec2){(float)(parts->tiles->columns - 1), (float)(parts->tiles->rows - 1)};
    } else if (placed->small_count == 0) {
        const piece_tree *tree = &parts->compound->tree;
        frame.largest = SMALL_BOX_PIECES * tree->piece_size;
        frame.last_cell = tree->entries.last_cell;
        frame.cell_origin = tree->bounds.min;
        frame.cells_a_unit = tree->entries.cells_a_unit;
    }
    return frame;
}

void graze_composite_move(placed_composite *placed, const graze_transform *at)
{
    const composite *parts = &placed->parts;
    extent local = placed->size;
    float scale = fabsf(at->scale.x);
    placed->at = *at;
    placed->is_mirrored = scale_mirrors(at->scale);
    placed->is_aligned = transform_is_aligned(at);
    placed->position_size = point_magnitude(at->position);
    placed->bounds = placed->small_count > 0
                         ? bound_small_compound(placed)
                         : box_grow(transform_box(at, composite_cores(parts)), local.radius * scale);
    local.size = point_add(local.size, (graze_vec2){fabsf(parts->offset.x), fabsf(parts->offset.y)});
    float reach = scaled_reach(local, at->scale);
    placed->least_thickness = least_thickness(placed, reach);
    /* A rotation that is not quite unit stretches the core, but not the radius. */
    placed->margin = (double)few_steps(reach + box_magnitude(placed->bounds)) +
                     ((double)parts->radius + ROTATION_SLACK * local.radius) * scale;
    vec axis = rotation_vec(at->rotation), unit = parts->tiles ? vec_of(parts->tiles->tile_size) : (vec){1, 1};
    double size = vec_dot(axis, axis);
    placed->to_search[0] = vec_scale(axis, 1 / (size * at->scale.x * unit.x));
    placed->to_search[1] = vec_scale(vec_right(axis), -1 / (size * at->scale.y * unit.y));
    placed->frame = frame_of(placed);
}

graze_aabb graze_composite_box(const placed_composite *placed, graze_aabb local)
{
    graze_aabb box = {point_add(local.min, placed->parts.offset), point_add(local.max, placed->parts.offset)};
    return box_grow(transform_box(&placed->at, box), 2 * (float)placed->margin);
}

static vec right_of_segment(const graze_vec2 *ends)
{
    return vec_right(vec_between(ends[0], ends[1]));
}

static vec facing_of_tile(const tilemap *map, piece_id id)
{
    const tile_kind *kind = tile_kind_at(map, id.index);
    if (!point_is_zero(kind->facing))
        return vec_of(flip_direction(kind->facing, tile_flips(map, id.index)));
    if (!map->kinds.table.pieces[kind->first_piece + id.part].is_one_sided)
        return (vec){0, 0};
    graze_vec2 ends[2];
    graze_tilemap_points(map, id, ends);
    return right_of_segment(ends);
}

static vec facing_of_piece(const piece_table *table, const local_piece *p)
{
    return p->is_one_sided ? right_of_segment(table_points(table, p)) : (vec){0, 0};
}

graze_vec2 graze_composite_facing(const placed_composite *placed, piece_id id)
{
    const composite *parts = &placed->parts;
    vec local = vec_of(placed->one_way);
    if (vec_is_zero(local))
        local = parts->tiles ? facing_of_tile(parts->tiles, id)
                             : facing_of_piece(&placed->table, &placed->table.pieces[id.index]);
    return transform_direction(&placed->at, local);
}

static float known_thickness(const placed_composite *placed, const local_piece *p)
{
    return p->thickness > placed->least_thickness ? KNOWN_ROBUST : 0;
}

static void place_tile(const placed_composite *placed, piece_id id, piece_storage *storage, piece *out)
{
    const tilemap *map = placed->parts.tiles;
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    const local_piece *p = graze_tilemap_points(map, id, points);
    graze_place_points(points, p->point_count, p->radius * map->tile_size.x, &placed->at, known_thickness(placed, p),
                       storage, out);
    out->is_sensor = tile_kind_at(map, id.index)->is_sensor;
}

static void place_compound_piece(const placed_composite *placed, piece_id id, piece_storage *storage, piece *out)
{
    const composite *parts = &placed->parts;
    const local_piece *p = &parts->compound->table.pieces[id.index];
    const graze_vec2 *points = table_points(&parts->compound->table, p);
    graze_vec2 shifted[GRAZE_MAX_POLYGON_VERTICES];
    if (!point_is_zero(parts->offset)) {
        for (int32_t i = 0; i < p->point_count; i++)
            shifted[i] = point_add(points[i], parts->offset);
        points = shifted;
    }
    graze_place_points(points, p->point_count, p->radius + parts->radius, &placed->at, known_thickness(placed, p),
                       storage, out);
}

void graze_composite_piece(const placed_composite *placed, piece_id id, piece_storage *storage, piece *out)
{
    if (placed->parts.tiles)
        place_tile(placed, id, storage, out);
    else
        place_compound_piece(placed, id, storage, out);
    out->id = id;
    out->facing = graze_composite_facing(placed, id);
}

void graze_composite_surface(const composite_view *view, piece_id id, edge_visitor *visit, void *context)
{
    if (view->placed->parts.tiles) {
        tile_view tiles = tiles_of_view(view);
        graze_tilemap_surface(&tiles, id, visit, context);
        return;
    }
    const piece_table *table = &view->placed->parts.compound->table;
    const local_piece *p = &table->pieces[id.index];
    for (int32_t i = p->first_near; i < p->first_near + p->near_count; i++)
        visit(context, &table->edges[table->near[i]], table->edges[table->near[i]].piece == id.index);
}
