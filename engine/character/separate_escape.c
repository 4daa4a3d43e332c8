/* Where a corridor is not enough, which is rare. The nearest faces of two pieces may disagree, as on a seam or in the
 * mouth of a passage: then the characters' search tries every face. Or they leave no room for rounding: then the exact
 * tests judge the move. */
#include "character/push_out.h"
#include "character/separate_walls.h"

static bool are_clear_pieces(void *context, child wall, child own)
{
    (void)context;
    return wall.piece->is_sensor || own.piece->is_sensor || !solids_overlap(wall, own);
}

typedef struct clearance_test {
    const body_store *store;
    body_filter filter;
    placed_shape own;
} clearance_test;

static bool is_clear_of_wall(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    clearance_test *test = context;
    if (!body_passes(&test->filter, test->store, slot))
        return true;
    const placed_shape wall = placed_through(&test->filter, test->store, slot);
    test->own.parts.filter = (piece_filter){.mask = test->store->filters[slot].mask};
    return graze_visit_pairs(&wall, &test->own, 0, are_clear_pieces, NULL);
}

bool graze_is_clear_of_walls(const body_view *bodies, uint32_t slot, graze_vec2 position)
{
    clearance_test test = {.store = bodies->store, .filter = wall_filter(bodies->store, slot)};
    graze_transform at = columns_transform(&bodies->store->shapes, slot);
    at.position = position;
    local_shape local;
    placed_storage storage;
    graze_columns_local(&bodies->store->shapes, slot, &local);
    graze_place(&local, &at, &storage, &test.own);
    return graze_search_box(bodies, &test.filter, test.own.whole.bounds, is_clear_of_wall, &test);
}

static bool misses_point(void *context, uint32_t slot, child found)
{
    (void)slot;
    const placed_shape *point = context;
    return are_clear_pieces(NULL, found, (child){point, &point->whole});
}

static bool has_buried_center(mover *m)
{
    graze_vec2 center = vec_round(vec_add(m->position, mover_center(m)));
    segment_storage storage;
    placed_shape point = placed_of_piece(piece_of_segment(center, center, 0, &storage));
    const swept_box where = swept_box_at(point.whole.bounds);
    return !graze_mover_search(m, &where, misses_point, &point);
}

/* The search takes a convex shape, so a composite goes as the box around it, with room for its rounding at a position
 * as large as `farthest`. False if that is out of range. */
static bool load_escaping_body(mover *m, uint32_t slot, float farthest)
{
    const shape_columns *shapes = &m->view.store->shapes;
    graze_transform at = columns_transform(shapes, slot);
    if (store_form(m->view.store, slot) != FORM_COMPOSITE) {
        graze_mover_load(m, slot, NULL, &at, NULL);
        return true;
    }
    graze_aabb box = box_grow(shapes->bounds[slot], 2 * few_steps(box_magnitude(shapes->bounds[slot]) + farthest));
    const graze_vec2 back = point_negate(at.position);
    const graze_shape around = {.kind = GRAZE_SHAPE_BOX, .a = point_add(box.min, back), .b = point_add(box.max, back)};
    at = (graze_transform){at.position, {1, 0}, {1, 1}};
    local_shape local;
    if (graze_local_from_shape(&around, &at, &local) != GRAZE_OK)
        return false;
    graze_mover_load(m, slot, &local, &at, NULL);
    return true;
}

static GRAZE_NOINLINE bool find_exit(const body_view *bodies, uint32_t slot, float farthest, graze_vec2 *position)
{
    mover m;
    graze_mover_start(&m, *bodies);
    if (!load_escaping_body(&m, slot, farthest))
        return false;
    m.filter.only_static = true;
    *position = m.start.position;
    /* What is buried is on no side of a wall, so any way out will do. */
    return graze_mover_work_free(&m, position) ||
           (has_buried_center(&m) && graze_mover_push_out(&m, position, INFINITY));
}

bool graze_escape_walls(const body_view *bodies, uint32_t slot, graze_vec2 *position)
{
    if (!find_exit(bodies, slot, point_magnitude(bodies->store->shapes.poses[slot].position), position))
        return false;
    if (store_form(bodies->store, slot) != FORM_COMPOSITE || graze_is_clear_of_walls(bodies, slot, *position))
        return true;
    /* At a far exit its pieces round by more than they did here. */
    return find_exit(bodies, slot, 2 * point_magnitude(*position), position) &&
           graze_is_clear_of_walls(bodies, slot, *position);
}
