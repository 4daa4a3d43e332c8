/* Checking a map's kinds, and working out what each can hide of its neighbours. */
#include "shapes/tile_kinds.h"

#include "shapes/compound.h"
#include "shapes/cover.h"

enum { MAX_SIDE_COVERS = 64 };

graze_tile_kind graze_tile_box(graze_vec2 min, graze_vec2 max)
{
    return (graze_tile_kind){.shape = {.kind = GRAZE_SHAPE_BOX, .a = min, .b = max}};
}

static graze_status add_convex_kind(piece_table *table, memory *heap, const graze_shape *shape)
{
    local_polygon local;
    GRAZE_TRY(graze_polygon_from_shape(shape, &local, &(float){0}));
    GRAZE_TRY(graze_table_add(table, heap, local.points, local.count, local.radius));
    return graze_table_expose_all(table, heap, array_count(table->pieces) - 1);
}

/* The compound knows its own seams already. */
static graze_status add_compound_kind(piece_table *table, memory *heap, const graze_shape *shape)
{
    GRAZE_REQUIRE(shape->compound);
    GRAZE_TRY(check_length(shape->radius));
    GRAZE_TRY(check_point(shape->offset));
    const piece_table *from = &shape->compound->table;
    int32_t first = array_count(table->pieces);
    for (int32_t index = 0; index < array_count(from->pieces); index++) {
        const local_piece *p = &from->pieces[index];
        graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
        for (int32_t i = 0; i < p->point_count; i++)
            points[i] = point_add(table_points(from, p)[i], shape->offset);
        GRAZE_TRY(graze_table_add(table, heap, points, p->point_count, p->radius + shape->radius));
        table->pieces[first + index].is_one_sided = p->is_one_sided;
        table->pieces[first + index].open_edges = p->open_edges;
        table->pieces[first + index].hidden_edges = p->hidden_edges;
    }
    GRAZE_TRY(array_reserve_more(heap, table->edges, array_count(from->edges)));
    for (int32_t i = 0; i < array_count(from->edges); i++) {
        exposed_edge edge = from->edges[i];
        edge.from = point_add(edge.from, shape->offset);
        edge.to = point_add(edge.to, shape->offset);
        edge.radius += shape->radius;
        edge.piece += first;
        array_push(table->edges, edge);
    }
    return GRAZE_OK;
}

static bool seals_side(const piece_table *table, const tile_kind *kind, tile_side side)
{
    /* As the neighbour's edge runs. */
    const graze_vec2 ends[NO_SIDE][2] = {{{0, 0}, {0, 1}}, {{1, 1}, {1, 0}}, {{1, 0}, {0, 0}}, {{0, 1}, {1, 1}}};
    interval buffer[MAX_SIDE_COVERS];
    edge_cover cover = graze_cover_start(ends[side][0], ends[side][1], 1, buffer, MAX_SIDE_COVERS);
    for (int32_t i = kind->first_piece; i < kind->first_piece + kind->piece_count; i++) {
        graze_vec2 storage[GRAZE_MAX_POLYGON_VERTICES];
        int32_t count;
        const graze_vec2 *hull = table_hull(table, &table->pieces[i], storage, &count);
        graze_cover_with(&cover, hull, count);
    }
    return graze_cover_finish(&cover, (interval){0, 1}) == 0;
}

static void find_sealed_sides(const piece_table *table, tile_kind *kind)
{
    for (tile_side side = SIDE_MIN_X; side < NO_SIDE; side++)
        kind->sealed_sides |= (uint8_t)(seals_side(table, kind, side) << side);
    kind->is_full = kind->sealed_sides == 15;
    for (const exposed_edge *e = table->edges + kind->first_edge;
         e < table->edges + kind->first_edge + kind->edge_count; e++)
        kind->is_full &= e->radius == 0 && side_of_edge(e->from, e->to) != NO_SIDE;
}

static graze_status add_kind(tile_kinds *kinds, memory *heap, const graze_tile_kind *def, graze_vec2 tile_size)
{
    piece_table *table = &kinds->table;
    tile_kind kind = {.first_piece = array_count(table->pieces),
                      .first_edge = array_count(table->edges),
                      .box = EMPTY_BOX,
                      .facing = def->one_way,
                      .category = def->category,
                      .is_sensor = def->is_sensor,
                      .is_solid = !def->is_sensor && point_is_zero(def->one_way)};
    GRAZE_TRY(def->shape.kind == GRAZE_SHAPE_COMPOUND ? add_compound_kind(table, heap, &def->shape)
                                                      : add_convex_kind(table, heap, &def->shape));
    GRAZE_TRY(check_direction(def->one_way));
    kind.piece_count = array_count(table->pieces) - kind.first_piece;
    kind.edge_count = array_count(table->edges) - kind.first_edge;
    GRAZE_TRY(array_reserve_more(heap, kinds->piece_boxes, kind.piece_count));
    for (int32_t i = kind.first_piece; i < kind.first_piece + kind.piece_count; i++) {
        array_push(kinds->piece_boxes, table_box(table, &table->pieces[i]));
        kind.box = box_union(kind.box, kinds->piece_boxes[i]);
        kinds->radius = max_float(kinds->radius, table->pieces[i].radius);
    }
    float overhang =
        max_float(max_float(-kind.box.min.x, -kind.box.min.y), max_float(kind.box.max.x, kind.box.max.y) - 1);
    GRAZE_REQUIRE(overhang <= 1);
    if (kinds->radius > 0 && tile_size.x != tile_size.y)
        return GRAZE_ERROR_UNEVEN_SCALE;
    if (kind.edge_count > 0)
        find_sealed_sides(table, &kind);
    kinds->overhang = max_float(overhang, kinds->overhang);
    kinds->categories |= kind.category;
    kinds->has_sensors |= kind.is_sensor;
    kinds->hash = hash_mix(hash_words(kinds->hash, &kind.facing, sizeof kind.facing), kind.category);
    kinds->hash = hash_mix(kinds->hash, (uint64_t)kind.piece_count << 1 | kind.is_sensor);
    array_push(kinds->items, kind);
    return GRAZE_OK;
}

graze_status graze_kinds_build(tile_kinds *kinds, memory *heap, const graze_tiles_def *def, graze_fault *fault)
{
    GRAZE_TRY(array_reserve(heap, kinds->items, def->kind_count));
    for (int32_t i = 0; i < def->kind_count; i++) {
        graze_status status = add_kind(kinds, heap, &def->kinds[i], def->tile_size);
        GRAZE_TRY(status == GRAZE_ERROR_OUT_OF_MEMORY ? status : blame(status, fault, i, (graze_vec2){0, 0}));
    }
    kinds->hash = hash_mix(kinds->hash, graze_table_hash(&kinds->table));
    return GRAZE_OK;
}

graze_status graze_kinds_clone(tile_kinds *to, memory *heap, const tile_kinds *from)
{
    *to = *from;
    to->items = NULL;
    to->piece_boxes = NULL;
    to->table = (piece_table){NULL, NULL, NULL, NULL};
    GRAZE_TRY(array_clone(heap, to->items, from->items));
    GRAZE_TRY(array_clone(heap, to->piece_boxes, from->piece_boxes));
    return graze_table_clone(&to->table, heap, &from->table);
}

void graze_kinds_release(tile_kinds *kinds, memory *heap)
{
    array_release(heap, kinds->items);
    array_release(heap, kinds->piece_boxes);
    graze_table_release(&kinds->table, heap);
}
