/* Finding tiles. A volume is scanned row by row, and the pyramid lets the scan leap over empty ground. */
#include "shapes/tilemap.h"

/* A node may have a tile that is seen only if its contents meet each of these. */
typedef struct seen_contents {
    uint64_t unignored, wanted, masked;
} seen_contents;

static uint64_t contents_with(const tile_view *view, uint64_t categories)
{
    if (categories == 0)
        return UINT64_MAX;
    uint64_t half = fold_categories(categories & view->map->kinds.categories) |
                    (categories & view->category ? BODY_CATEGORY_BIT : 0);
    return half << 32 | half;
}

static seen_contents contents_seen_by(const tile_view *view)
{
    const piece_filter *filter = view->filter;
    if (!filter)
        return (seen_contents){UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return (seen_contents){contents_with(view, filter->ignore ? ~filter->ignore : 0) &
                               (filter->skips_sensors ? UINT32_MAX : UINT64_MAX),
                           contents_with(view, filter->only), contents_with(view, filter->mask)};
}

static bool node_is_seen(const tilemap *map, const seen_contents *seen, int32_t level, int32_t x, int32_t y)
{
    uint64_t contents = map->nodes[tile_node_at(map, level, x, y)].contents;
    return (contents & seen->unignored) && (contents & seen->wanted) && (contents & seen->masked);
}

typedef struct tile_search {
    const tile_view *view;
    seen_contents seen;
    const search_volume *volume;
    box_path path; /* grown by the overhang, so that it meets the tile itself */
} tile_search;

/* Ends included; empty if first is above last. */
typedef struct tile_span {
    int32_t first, last;
} tile_span;

static tile_span tiles_within(interval span, int32_t count)
{
    /* Truncation rounds down only from zero on. */
    return (tile_span){(int32_t)clamp_double(span.from, 0, count),
                       (int32_t)(clamp_double(span.to, -1, count - 1) + 1) - 1};
}

/* Around all that a node could hold. */
static graze_aabb node_box(const tilemap *map, int32_t level, int32_t x, int32_t y)
{
    int32_t shift = TILE_FAN_SHIFT * level;
    graze_aabb tiles = {{(float)(x << shift), (float)(y << shift)},
                        {(float)min_int((x + 1) << shift, map->columns), (float)min_int((y + 1) << shift, map->rows)}};
    return box_grow(tiles, map->kinds.overhang > 0 ? 1 : 0);
}

static bool node_is_void(const tile_search *search, int32_t level, int32_t x, int32_t y)
{
    const tilemap *map = search->view->map;
    const search_volume *volume = search->volume;
    return !node_is_seen(map, &search->seen, level, x, y) ||
           (volume->may_enter && !volume->may_enter(volume->context, node_box(map, level, x, y)));
}

/* The columns that the volume meets in some rows. */
GRAZE_INLINE tile_span columns_met(const tile_search *search, int32_t first_row, int32_t last_row)
{
    const search_volume *volume = search->volume;
    interval span = {search->path.low[0], search->path.high[0]};
    if (volume->moves) {
        interval during = path_clip(&search->path, (interval){0, *volume->limit}, 1, first_row, last_row + 1);
        if (interval_is_empty(during))
            return (tile_span){1, 0};
        span = path_span(&search->path, 0, during);
    }
    double overhang = search->view->map->kinds.overhang;
    for (int32_t i = 0; i < volume->plane_count; i++) {
        const half_plane *p = &volume->planes[i];
        double room = p->height - p->normal.y * (p->normal.y > 0 ? first_row - overhang : last_row + 1 + overhang);
        if (p->normal.x > 0)
            span.to = min_double(span.to, room / p->normal.x + overhang);
        else if (p->normal.x < 0)
            span.from = max_double(span.from, room / p->normal.x - overhang);
    }
    return tiles_within(span, search->view->map->columns);
}

GRAZE_INLINE bool visit_tile(const tile_search *search, int32_t column, int32_t row)
{
    const tilemap *map = search->view->map;
    const search_volume *volume = search->volume;
    int32_t index = row * map->columns + column;
    const tile_kind *kind = tile_kind_at(map, index);
    if (!tile_is_seen(search->view, kind))
        return true;
    if (kind->is_full && kind->piece_count == 1 && map->kinds.overhang == 0)
        return volume->visit(volume->context, (piece_id){index, 0});
    for (int32_t part = 0; part < kind->piece_count; part++) {
        graze_aabb box = flip_box(map->kinds.piece_boxes[kind->first_piece + part], tile_flips(map, index));
        interval during = path_clip(&volume->path, (interval){0, *volume->limit}, 0, column + (double)box.min.x,
                                    column + (double)box.max.x);
        during = path_clip(&volume->path, during, 1, row + (double)box.min.y, row + (double)box.max.y);
        if (!interval_is_empty(during) && !volume->visit(volume->context, (piece_id){index, part}))
            return false;
    }
    return true;
}

/* Whether a scan in this direction comes into a node of this level here. */
static bool begins_node(int32_t place, int32_t step, int32_t level)
{
    return ((place + (step < 0)) & ((1 << TILE_FAN_SHIFT * level) - 1)) == 0;
}

/* How many tiles of a row can be passed over from here. */
static int32_t void_columns(const tile_search *search, int32_t column, int32_t row, int32_t step)
{
    for (int32_t level = search->view->map->top_level; level > 0; level--) {
        int32_t shift = TILE_FAN_SHIFT * level;
        if (begins_node(column, step, level) && node_is_void(search, level, column >> shift, row >> shift))
            return 1 << shift;
    }
    return 0;
}

static bool scan_row(const tile_search *search, int32_t row)
{
    const uint16_t *ids = search->view->map->ids + (ptrdiff_t)row * search->view->map->columns;
    int32_t step = search->path.step[0] < 0 ? -1 : 1;
    tile_span span = columns_met(search, row, row);
    bool is_long = span.last - span.first >= 2 * TILE_FAN;
    for (int32_t column = step < 0 ? span.last : span.first; column >= span.first && column <= span.last;) {
        int32_t leap = is_long && begins_node(column, step, 1) ? void_columns(search, column, row, step) : 0;
        if (leap == 0 && ids[column] != 0) {
            if (!visit_tile(search, column, row))
                return false;
            span = search->volume->moves ? columns_met(search, row, row) : span;
        }
        column += step * max_int(leap, 1);
    }
    return true;
}

/* How many rows can be passed over from here. */
static int32_t void_rows(const tile_search *search, int32_t row, int32_t step)
{
    for (int32_t level = search->view->map->top_level; level > 0; level--) {
        int32_t shift = TILE_FAN_SHIFT * level, y = row >> shift;
        if (!begins_node(row, step, level))
            continue;
        tile_span span = columns_met(search, y << shift, ((y + 1) << shift) - 1);
        bool is_void = true;
        for (int32_t x = span.first >> shift; is_void && span.first <= span.last && x <= span.last >> shift; x++)
            is_void = node_is_void(search, level, x, y);
        if (is_void)
            return 1 << shift;
    }
    return 0;
}

static tile_span rows_met(const tile_search *search)
{
    return tiles_within(path_span(&search->path, 1, (interval){0, *search->volume->limit}), search->view->map->rows);
}

/* A box of a few tiles that stays where it is needs no leaps, and no clipping of each row. */
static bool scan_block(const tile_search *search, tile_span columns, tile_span rows)
{
    const tilemap *map = search->view->map;
    for (int32_t row = rows.first; row <= rows.last; row++)
        for (int32_t column = columns.first; column <= columns.last; column++)
            if (map->ids[(ptrdiff_t)row * map->columns + column] != 0 && !visit_tile(search, column, row))
                return false;
    return true;
}

bool graze_tilemap_search(const tile_view *view, const search_volume *volume)
{
    tile_search search = {view, contents_seen_by(view), volume, volume->path};
    path_grow(&search.path, view->map->kinds.overhang);
    if (!volume->moves && volume->plane_count == 0) {
        const box_path *box = &search.path;
        tile_span columns = tiles_within((interval){box->low[0], box->high[0]}, view->map->columns);
        tile_span rows = tiles_within((interval){box->low[1], box->high[1]}, view->map->rows);
        if (max_int(columns.last - columns.first, rows.last - rows.first) < 2 * TILE_FAN)
            return scan_block(&search, columns, rows);
    }
    int32_t step = search.path.step[1] < 0 ? -1 : 1;
    tile_span rows = rows_met(&search);
    for (int32_t row = step < 0 ? rows.last : rows.first; row >= rows.first && row <= rows.last;) {
        bool may_leap = rows.last - rows.first >= 2 * TILE_FAN && begins_node(row, step, 1);
        int32_t leap = may_leap ? void_rows(&search, row, step) : 0;
        if (leap == 0 && !scan_row(&search, row))
            return false;
        rows = volume->moves ? rows_met(&search) : rows;
        row += step * max_int(leap, 1);
    }
    return true;
}

static bool visit_near_tile(const tile_view *view, const nearest_volume *volume, int32_t index)
{
    const tile_kind *kind = tile_kind_at(view->map, index);
    for (int32_t part = 0; part < kind->piece_count; part++)
        if (!volume->visit(volume->context, (piece_id){index, part}))
            return false;
    return true;
}

typedef struct near_node {
    double squared;
    int32_t x, y;
} near_node;

/* The children that are in range, of a node above level 0. */
static int32_t list_near_children(const tile_view *view, const nearest_volume *volume, int32_t level, near_node parent,
                                  near_node *out)
{
    const tilemap *map = view->map;
    const seen_contents seen = contents_seen_by(view);
    int32_t end_x = min_int((parent.x + 1) * TILE_FAN, tile_nodes_along(map->columns, level - 1));
    int32_t end_y = min_int((parent.y + 1) * TILE_FAN, tile_nodes_along(map->rows, level - 1)), count = 0;
    for (int32_t y = parent.y * TILE_FAN; y < end_y; y++) {
        for (int32_t x = parent.x * TILE_FAN; x < end_x; x++) {
            if (level == 1 ? map->ids[y * map->columns + x] == 0 ||
                                 !tile_is_seen(view, tile_kind_at(map, y * map->columns + x))
                           : !node_is_seen(map, &seen, level - 1, x, y))
                continue;
            graze_aabb box = node_box(map, level - 1, x, y);
            out[count] = (near_node){nearest_squared(volume, vec_of(box.min), vec_of(box.max)), x, y};
            count += nearest_reaches(volume, out[count].squared);
        }
    }
    return count;
}

// NOLINTNEXTLINE(misc-no-recursion): at most TILE_MAX_LEVELS deep
static bool search_near_node(const tile_view *view, const nearest_volume *volume, int32_t level, near_node node)
{
    if (level == 0)
        return visit_near_tile(view, volume, node.y * view->map->columns + node.x);
    if (volume->may_enter && !volume->may_enter(volume->context, node_box(view->map, level, node.x, node.y)))
        return true;
    near_node children[TILE_FAN * TILE_FAN];
    for (int32_t count = list_near_children(view, volume, level, node, children); count > 0; count--) {
        near_node *nearest = children;
        for (int32_t i = 1; i < count; i++)
            nearest = children[i].squared < nearest->squared ? &children[i] : nearest;
        if (!nearest_reaches(volume, nearest->squared))
            break;
        if (!search_near_node(view, volume, level - 1, *nearest))
            return false;
        *nearest = children[count - 1];
    }
    return true;
}

bool graze_tilemap_nearest(const tile_view *view, const nearest_volume *volume)
{
    return search_near_node(view, volume, view->map->top_level, (near_node){0, 0, 0});
}
