/* The exposed edges of tiles. A kind knows those that its own pieces leave, and which sides of its tile it seals, so
 * one look at a neighbour's id mostly settles an edge. Nothing is stored for a tile, and an edit has nothing to mend.
 */
#include "shapes/cover.h"
#include "shapes/tilemap.h"

enum { MAX_TILE_COVERS = 64 };

/* No coordinate is larger, counted from a tile to one that it can touch. */
#define TILE_REACH 4.0f

typedef struct tile_place {
    int32_t column, row;
} tile_place;

/* NULL unless the tile is there, and hides edges. */
static const tile_kind *solid_kind_at(const tile_view *view, tile_place at)
{
    const tilemap *map = view->map;
    if ((uint32_t)at.column >= (uint32_t)map->columns || (uint32_t)at.row >= (uint32_t)map->rows ||
        map->ids[at.row * map->columns + at.column] == 0)
        return NULL;
    const tile_kind *kind = tile_kind_at(map, at.row * map->columns + at.column);
    return kind->is_solid && tile_is_seen(view, kind) ? kind : NULL;
}

static uint8_t flips_at(const tilemap *map, tile_place at)
{
    return tile_flips(map, at.row * map->columns + at.column);
}

static tile_place across_side(tile_place at, tile_side side)
{
    return (tile_place){at.column + (side == SIDE_MAX_X) - (side == SIDE_MIN_X),
                        at.row + (side == SIDE_MAX_Y) - (side == SIDE_MIN_Y)};
}

/* The edge has been flipped, and is in its own tile. */
static exposure state_of_edge(const tile_view *view, tile_place at, graze_vec2 from, graze_vec2 to, float radius)
{
    tile_side side = side_of_edge(from, to);
    const tile_kind *other = side == NO_SIDE ? NULL : solid_kind_at(view, across_side(at, side));
    if (view->map->kinds.overhang > 0)
        return EXPOSURE_UNKNOWN;
    if (!other)
        return EXPOSURE_OPEN;
    tile_side facing = unflip_side((tile_side)(side ^ 1), flips_at(view->map, across_side(at, side)));
    return other->sealed_sides >> facing & 1 && radius == 0 ? EXPOSURE_HIDDEN : EXPOSURE_UNKNOWN;
}

static tile_place place_of_tile(const tilemap *map, int32_t index)
{
    return (tile_place){index % map->columns, index / map->columns};
}

exposure graze_tilemap_edge_exposure(const tile_view *view, piece_id id, int32_t edge)
{
    const tilemap *map = view->map;
    const local_piece *p = &map->kinds.table.pieces[tile_kind_at(map, id.index)->first_piece + id.part];
    const graze_vec2 *points = table_points(&map->kinds.table, p);
    uint8_t flips = tile_flips(map, id.index);
    int mirrored = flips_mirror(flips);
    edge = mirrored ? reversed_edge(edge, p->point_count) : edge;
    exposure in_kind = exposure_of_bits(p->open_edges, p->hidden_edges, edge);
    if (in_kind != EXPOSURE_OPEN)
        return in_kind;
    const graze_vec2 ends[2] = {flip_point(points[edge], flips),
                                flip_point(points[next_vertex(edge, p->point_count)], flips)};
    return state_of_edge(view, place_of_tile(map, id.index), ends[mirrored], ends[!mirrored], p->radius);
}

exposure graze_tilemap_corner_exposure(const tile_view *view, piece_id id, int32_t corner)
{
    const tilemap *map = view->map;
    const tile_kind *kind = tile_kind_at(map, id.index);
    const local_piece *p = &map->kinds.table.pieces[kind->first_piece + id.part];
    if (map->kinds.overhang > 0 || p->radius > 0)
        return EXPOSURE_UNKNOWN;
    uint8_t flips = tile_flips(map, id.index);
    graze_vec2 point = flip_point(
        table_points(&map->kinds.table, p)[flips_mirror(flips) ? p->point_count - 1 - corner : corner], flips);
    tile_place at = place_of_tile(map, id.index),
               step = {(point.x == 1) - (point.x == 0), (point.y == 1) - (point.y == 0)};
    const tile_kind *beside = step.column ? solid_kind_at(view, (tile_place){at.column + step.column, at.row}) : NULL;
    const tile_kind *over = step.row ? solid_kind_at(view, (tile_place){at.column, at.row + step.row}) : NULL;
    /* Two full tiles side by side have a straight surface, or a concave one. */
    if (kind->is_full && ((beside && beside->is_full) || (over && over->is_full)))
        return EXPOSURE_HIDDEN;
    bool has_diagonal =
        step.column && step.row && solid_kind_at(view, (tile_place){at.column + step.column, at.row + step.row});
    return kind->piece_count == 1 && !beside && !over && !has_diagonal ? EXPOSURE_OPEN : EXPOSURE_UNKNOWN;
}

/* The tiles that may touch a box, counted from the one that it is given in. */
typedef struct tile_window {
    tile_place first, last;
} tile_window;

static tile_window window_around(const tilemap *map, graze_aabb box)
{
    box = box_grow(box, map->kinds.overhang + few_steps(TILE_REACH));
    return (tile_window){{(int32_t)(box.min.x + TILE_REACH) - (int32_t)TILE_REACH,
                          (int32_t)(box.min.y + TILE_REACH) - (int32_t)TILE_REACH},
                         {(int32_t)(box.max.x + TILE_REACH) - (int32_t)TILE_REACH,
                          (int32_t)(box.max.y + TILE_REACH) - (int32_t)TILE_REACH}};
}

static graze_aabb shifted_box(graze_aabb box, tile_place by)
{
    graze_vec2 shift = {(float)by.column, (float)by.row};
    return (graze_aabb){point_add(box.min, shift), point_add(box.max, shift)};
}

static void cover_with_tile(const tile_view *view, tile_place at, tile_place offset, const exposed_edge *edge,
                            edge_cover *cover)
{
    const tile_kinds *kinds = &view->map->kinds;
    tile_place there = {at.column + offset.column, at.row + offset.row};
    const tile_kind *kind = solid_kind_at(view, there);
    graze_aabb near = box_grow(box_union(box_at(edge->from), box_at(edge->to)), few_steps(TILE_REACH));
    for (int32_t part = 0; kind && part < kind->piece_count; part++) {
        const local_piece *p = &kinds->table.pieces[kind->first_piece + part];
        uint8_t flips = flips_at(view->map, there);
        if (p->radius < edge->radius ||
            !box_meets(near, shifted_box(flip_box(kinds->piece_boxes[kind->first_piece + part], flips), offset)))
            continue;
        graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES], shift = {(float)offset.column, (float)offset.row};
        for (int32_t i = 0; i < p->point_count; i++)
            points[i] = point_add(flip_point(table_points(&kinds->table, p)[i], flips), shift);
        if (flips_mirror(flips))
            graze_reverse_points(points, p->point_count);
        /* It may have a dent, or have got one from its flips and its shift. */
        bool is_robust = p->thickness > few_steps(TILE_REACH);
        graze_cover_with(cover, points, is_robust ? p->point_count : graze_take_hull(points, p->point_count));
    }
}

/* Counts the stretches of an edge that the other tiles leave exposed. */
static GRAZE_NOINLINE int32_t expose_tile_edge(const tile_view *view, tile_place at, const exposed_edge *edge,
                                               interval parts[MAX_TILE_COVERS])
{
    edge_cover cover = graze_cover_start(edge->from, edge->to, TILE_REACH, parts, MAX_TILE_COVERS);
    tile_window window = window_around(view->map, box_union(box_at(edge->from), box_at(edge->to)));
    for (int32_t row = window.first.row; row <= window.last.row; row++)
        for (int32_t column = window.first.column; column <= window.last.column && !cover.is_complete; column++)
            if (row != 0 || column != 0)
                cover_with_tile(view, at, (tile_place){column, row}, edge, &cover);
    return graze_cover_finish(&cover, (interval){edge->begin, edge->end});
}

static exposed_edge flip_edge(exposed_edge edge, uint8_t flips)
{
    graze_vec2 from = flip_point(edge.from, flips), to = flip_point(edge.to, flips);
    return flips_mirror(flips) ? (exposed_edge){to, from, 1 - edge.end, 1 - edge.begin, edge.radius, edge.piece}
                               : (exposed_edge){from, to, edge.begin, edge.end, edge.radius, edge.piece};
}

typedef struct surface_request {
    const tile_view *view;
    edge_visitor *visit;
    void *context;
} surface_request;

/* Those that meet `near`, a box in this tile. `own` is a piece of the table, or -1. */
static void visit_tile_edges(const surface_request *request, tile_place at, graze_aabb near, int32_t own)
{
    const tilemap *map = request->view->map;
    const tile_kind *kind = solid_kind_at(request->view, at);
    for (int32_t i = 0; kind && i < kind->edge_count; i++) {
        exposed_edge edge = flip_edge(map->kinds.table.edges[kind->first_edge + i], flips_at(map, at));
        if (!box_meets(near, box_grow(box_union(box_at(edge.from), box_at(edge.to)), edge.radius)))
            continue;
        exposure state = state_of_edge(request->view, at, edge.from, edge.to, edge.radius);
        if (state == EXPOSURE_HIDDEN)
            continue;
        interval parts[MAX_TILE_COVERS];
        parts[0] = (interval){edge.begin, edge.end};
        int32_t count = state == EXPOSURE_OPEN ? 1 : expose_tile_edge(request->view, at, &edge, parts);
        edge.from = tile_point(map, at.column, at.row, edge.from);
        edge.to = tile_point(map, at.column, at.row, edge.to);
        edge.radius *= map->tile_size.x;
        for (int32_t k = 0; k < count; k++) {
            edge.begin = (float)parts[k].from;
            edge.end = (float)parts[k].to;
            request->visit(request->context, &edge, edge.piece == own);
        }
    }
}

/* The nine tiles around one, as bits in rows of three. */
typedef struct tile_block {
    uint32_t solid, full;
} tile_block;

enum { BLOCK_MIDDLE = 1 << 4, WHOLE_BLOCK = (1 << 9) - 1 };

static tile_block block_around(const tile_view *view, tile_place at)
{
    const tilemap *map = view->map;
    tile_block block = {0, 0};
    bool is_plain =
        !view->filter && at.column > 0 && at.row > 0 && at.column < map->columns - 1 && at.row < map->rows - 1;
    GRAZE_UNROLL
    for (int32_t i = 0; i < 9; i++) {
        tile_place there = {at.column + i % 3 - 1, at.row + i / 3 - 1};
        /* Which tiles are empty is a coin toss, so mostly no branch asks. */
        uint16_t id = is_plain || solid_kind_at(view, there) ? map->ids[there.row * map->columns + there.column] : 0;
        const tile_kind *kind = &map->kinds.items[id - (id != 0)];
        block.solid |= (uint32_t)((id != 0) & kind->is_solid) << i;
        block.full |= (uint32_t)kind->is_full << i;
    }
    block.full &= block.solid;
    return block;
}

/* The twelve sides between the tiles of a block, by the tile before each: those across x, and then those across y. */
enum { ACROSS_Y = 9, SIDES_ACROSS_X = 0333, SIDES_ACROSS_Y = 0077 };

static uint32_t sides_near(graze_aabb near)
{
    uint32_t left = 0111 | 0011 << ACROSS_Y, right = 0222 | 0044 << ACROSS_Y;
    uint32_t below = 0003 | 0007 << ACROSS_Y, above = 0300 | 0070 << ACROSS_Y;
    return ~((near.min.x > 0 ? left : 0) | (near.max.x < 1 ? right : 0) | (near.min.y > 0 ? below : 0) |
             (near.max.y < 1 ? above : 0));
}

/* Among full and empty tiles, the surface is the sides that have one of each. */
static void visit_block_edges(const surface_request *request, tile_place at, uint32_t solid, graze_aabb near)
{
    uint32_t sides = ((solid ^ solid >> 1) & SIDES_ACROSS_X) | ((solid ^ solid >> 3) & SIDES_ACROSS_Y) << ACROSS_Y;
    for (sides &= sides_near(near); sides; sides &= sides - 1) {
        int32_t side = lowest_bit(sides), across_y = side >= ACROSS_Y, before = side - ACROSS_Y * across_y;
        int32_t is_after = !(solid >> before & 1), column = at.column + before % 3 - 1, row = at.row + before / 3 - 1;
        graze_vec2 ends[2] = {tile_point(request->view->map, column + !across_y, row + across_y, (graze_vec2){0, 0}),
                              tile_point(request->view->map, column + 1, row + 1, (graze_vec2){0, 0})};
        const exposed_edge edge = {ends[across_y ^ is_after], ends[!(across_y ^ is_after)], 0, 1, 0, 0};
        request->visit(request->context, &edge, 1 << (before + is_after * (1 + 2 * across_y)) == BLOCK_MIDDLE);
    }
}

void graze_tilemap_surface(const tile_view *view, piece_id id, edge_visitor *visit, void *context)
{
    const tilemap *map = view->map;
    const surface_request request = {view, visit, context};
    tile_place at = place_of_tile(map, id.index);
    tile_block block = block_around(view, at);
    if (block.full == WHOLE_BLOCK)
        return;
    int32_t own = tile_kind_at(map, id.index)->first_piece + id.part;
    graze_aabb near = box_grow(flip_box(map->kinds.piece_boxes[own], tile_flips(map, id.index)), few_steps(TILE_REACH));
    if (block.full == block.solid && map->kinds.overhang == 0) {
        visit_block_edges(&request, at, block.solid, near);
        return;
    }
    tile_window window = window_around(map, near);
    for (int32_t row = window.first.row; row <= window.last.row; row++)
        for (int32_t column = window.first.column; column <= window.last.column; column++)
            visit_tile_edges(&request, (tile_place){at.column + column, at.row + row},
                             shifted_box(near, (tile_place){-column, -row}), row == 0 && column == 0 ? own : -1);
}
