/* Bringing a composite's pieces to world space. */
#include "shapes/composite.h"

#include "simd/lanes.h"

/* So few points are transformed for its bounds, which are then tight at any angle. */
enum { FEW_POINTS = 64 };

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

static graze_aabb transformed_bounds(const graze_vec2 *points, int32_t count, graze_vec2 offset,
                                     const graze_transform *at)
{
    const lanes_transform t = lanes_transform_of(at);
    lanes_box box = {lanes2_set(EMPTY_BOX.min), lanes2_set(EMPTY_BOX.max)};
    for (int32_t first = 0; first < count; first += LANE_COUNT) {
        float x[LANE_COUNT], y[LANE_COUNT];
        for (int32_t i = 0; i < LANE_COUNT; i++) {
            x[i] = points[min_int(first + i, count - 1)].x;
            y[i] = points[min_int(first + i, count - 1)].y;
        }
        lanes2 world =
            lanes_transform_point(&t, lanes2_add((lanes2){lanes_load(x), lanes_load(y)}, lanes2_set(offset)));
        box = (lanes_box){lanes2_min(box.min, world), lanes2_max(box.max, world)};
    }
    return lanes_box_union(box);
}

static graze_aabb world_cores(const composite *parts, const graze_transform *at)
{
    const graze_vec2 *points = parts->compound ? parts->compound->table.points : NULL;
    if (!points || array_count(points) > FEW_POINTS)
        return transform_box(at, composite_cores(parts));
    return transformed_bounds(points, array_count(points), parts->offset, at);
}

void graze_composite_move(placed_composite *placed, const graze_transform *at)
{
    const composite *parts = &placed->parts;
    extent local = graze_composite_extent(parts);
    float scale = fabsf(at->scale.x);
    placed->at = *at;
    placed->bounds = box_grow(world_cores(parts, at), local.radius * scale);
    local.size = point_add(local.size, (graze_vec2){fabsf(parts->offset.x), fabsf(parts->offset.y)});
    placed->reach = scaled_reach(local, at->scale);
    /* A rotation that is not quite unit stretches the core, but not the radius. */
    placed->margin = (double)few_steps(placed->reach + box_magnitude(placed->bounds)) +
                     ((double)parts->radius + ROTATION_SLACK * local.radius) * scale;

    vec axis = rotation_vec(at->rotation), unit = parts->tiles ? vec_of(parts->tiles->tile_size) : (vec){1, 1};
    double size = vec_dot(axis, axis);
    placed->to_search[0] = vec_scale(axis, 1 / (size * at->scale.x * unit.x));
    placed->to_search[1] = vec_scale(vec_right(axis), -1 / (size * at->scale.y * unit.y));
}

graze_aabb graze_composite_box(const placed_composite *placed, graze_aabb local)
{
    graze_aabb box = {point_add(local.min, placed->parts.offset), point_add(local.max, placed->parts.offset)};
    return box_grow(transform_box(&placed->at, box), 2 * (float)placed->margin);
}

static graze_vec2 right_of_segment(const graze_vec2 *ends)
{
    return vec_round(vec_unit(vec_right(vec_between(ends[0], ends[1]))));
}

/* Both give the piece's local facing. */
static graze_vec2 place_tile(const placed_composite *placed, piece_id id, piece_storage *storage, piece *out)
{
    const tilemap *map = placed->parts.tiles;
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES], scale = placed->at.scale;
    const local_piece *p = graze_tilemap_points(map, id, points);
    float shrink = min_float(fabsf(scale.x) * map->tile_size.x, fabsf(scale.y) * map->tile_size.y);
    /* Its local points have been rounded three times already. */
    float range = robust_range(p->thickness * min_float(shrink, 1e30f), 2 * placed->reach);
    graze_place_points(points, p->point_count, p->radius * map->tile_size.x, &placed->at, range, storage, out);
    const tile_kind *kind = tile_kind_at(map, id.index);
    uint8_t flips = tile_flips(map, id.index);
    out->is_sensor = kind->is_sensor;
    if (!p->is_one_sided || !point_is_zero(kind->facing))
        return flip_direction(kind->facing, flips);
    return flips_mirror(flips) ? point_negate(right_of_segment(points)) : right_of_segment(points);
}

static graze_vec2 place_compound_piece(const placed_composite *placed, piece_id id, piece_storage *storage, piece *out)
{
    const composite *parts = &placed->parts;
    const local_piece *p = &parts->compound->table.pieces[id.index];
    const graze_vec2 *own = table_points(&parts->compound->table, p), *points = own;
    graze_vec2 shifted[GRAZE_MAX_POLYGON_VERTICES], scale = placed->at.scale;
    float reach = placed->reach;
    if (!point_is_zero(parts->offset)) {
        for (int32_t i = 0; i < p->point_count; i++)
            shifted[i] = point_add(own[i], parts->offset);
        points = shifted;
        reach *= 2;
    }
    float range = robust_range(p->thickness * min_float(fabsf(scale.x), fabsf(scale.y)), reach);
    graze_place_points(points, p->point_count, p->radius + parts->radius, &placed->at, range, storage, out);
    return p->is_one_sided ? right_of_segment(own) : (graze_vec2){0, 0};
}

void graze_composite_piece(const placed_composite *placed, piece_id id, piece_storage *storage, piece *out)
{
    graze_vec2 facing =
        placed->parts.tiles ? place_tile(placed, id, storage, out) : place_compound_piece(placed, id, storage, out);
    out->id = id;
    out->facing = transform_normal(&placed->at, point_is_zero(placed->one_way) ? facing : placed->one_way);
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

bool graze_composite_edge_is_open(const composite_view *view, const piece *p, int32_t edge)
{
    const composite *parts = &view->placed->parts;
    if (p->is_renumbered)
        return false;
    edge = scale_mirrors(view->placed->at.scale) ? reversed_edge(edge, p->count) : edge;
    if (parts->compound)
        return edge < OPEN_EDGE_BITS && parts->compound->table.pieces[p->id.index].open_edges >> edge & 1;
    tile_view tiles = tiles_of_view(view);
    return graze_tilemap_edge_is_open(&tiles, p->id, edge);
}
