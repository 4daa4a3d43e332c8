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

typedef enum edge_state { EDGE_OPEN, EDGE_HIDDEN, EDGE_UNKNOWN } edge_state;

/* The edge has been flipped, and is in its own tile. */
static edge_state state_of_edge(const tile_view *view, tile_place at, graze_vec2 from, graze_vec2 to, float radius)
{
    tile_side side = side_of_edge(from, to);
    const tile_kind *other = side == NO_SIDE ? NULL : solid_kind_at(view, across_side(at, side));
    if (view->map->kinds.overhang > 0)
        return EDGE_UNKNOWN;
    if (!other)
        return EDGE_OPEN;
    tile_side facing = unflip_side((tile_side)(side ^ 1), flips_at(view->map, across_side(at, side)));
    return other->sealed_sides >> facing & 1 && radius == 0 ? EDGE_HIDDEN : EDGE_UNKNOWN;
}

bool graze_tilemap_edge_is_open(const tile_view *view, piece_id id, int32_t edge)
{
    const tilemap *map = view->map;
    const local_piece *p = &map->kinds.table.pieces[tile_kind_at(map, id.index)->first_piece + id.part];
    const graze_vec2 *points = table_points(&map->kinds.table, p);
    uint8_t flips = tile_flips(map, id.index);
    int mirrored = flips_mirror(flips);
    edge = mirrored ? reversed_edge(edge, p->point_count) : edge;
    const graze_vec2 ends[2] = {flip_point(points[edge], flips),
                                flip_point(points[next_vertex(edge, p->point_count)], flips)};
    tile_place at = {id.index % map->columns, id.index / map->columns};
    return edge < OPEN_EDGE_BITS && p->open_edges >> edge & 1 &&
           state_of_edge(view, at, ends[mirrored], ends[!mirrored], p->radius) == EDGE_OPEN;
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
        graze_cover_with(cover, points, p->point_count);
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
        edge_state state = state_of_edge(request->view, at, edge.from, edge.to, edge.radius);
        if (state == EDGE_HIDDEN)
            continue;
        interval parts[MAX_TILE_COVERS];
        parts[0] = (interval){edge.begin, edge.end};
        int32_t count = state == EDGE_OPEN ? 1 : expose_tile_edge(request->view, at, &edge, parts);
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

static bool is_among_full_tiles(const tile_view *view, tile_place at)
{
    for (int32_t row = at.row - 1; row <= at.row + 1; row++) {
        for (int32_t column = at.column - 1; column <= at.column + 1; column++) {
            const tile_kind *kind = solid_kind_at(view, (tile_place){column, row});
            if (!kind || !kind->is_full)
                return false;
        }
    }
    return true;
}

void graze_tilemap_surface(const tile_view *view, piece_id id, edge_visitor *visit, void *context)
{
    const tilemap *map = view->map;
    tile_place at = {id.index % map->columns, id.index / map->columns};
    if (is_among_full_tiles(view, at))
        return;
    int32_t own = tile_kind_at(map, id.index)->first_piece + id.part;
    graze_aabb near = box_grow(flip_box(map->kinds.piece_boxes[own], tile_flips(map, id.index)), few_steps(TILE_REACH));
    tile_window window = window_around(map, near);
    const surface_request request = {view, visit, context};
    for (int32_t row = window.first.row; row <= window.last.row; row++)
        for (int32_t column = window.first.column; column <= window.last.column; column++)
            visit_tile_edges(&request, (tile_place){at.column + column, at.row + row},
                             shifted_box(near, (tile_place){-column, -row}), row == 0 && column == 0 ? own : -1);
}
