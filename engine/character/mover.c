/* Setting a mover up. */
#include "character/mover.h"

#include "math/angle.h"

/* So that a wall is no floor, whatever the limit. */
#define LEAST_FLOOR_COSINE 0.001
#define DEFAULT_MAX_SLOPE (HALF_TURN / 4)

void graze_mover_start(mover *m, body_view view)
{
    m->view = view;
    m->displaced.count = 0;
    m->floors = (floor_rule){{0, 0}, 1};
    m->step_height = 0;
    m->searched = EMPTY_BOX;
    m->has_seen_character = false;
}

graze_filter graze_mover_follow(mover *m, const graze_move_def *def)
{
    if (!point_is_zero(def->up)) {
        double steepest = (def->max_slope > 0 ? def->max_slope : DEFAULT_MAX_SLOPE) + SLOPE_SLACK;
        double half_sine = small_rotation(steepest / 2).y;
        m->floors =
            (floor_rule){vec_unit(vec_of(def->up)), max_double(1 - 2 * half_sine * half_sine, LEAST_FLOOR_COSINE)};
        m->step_height = def->step_height;
    }
    graze_filter filter = def->filter;
    filter.skip_one_way |= def->drop_through;
    return filter;
}

void graze_mover_load(mover *m, uint32_t slot, const local_shape *local, const graze_transform *at,
                      const graze_filter *filter)
{
    const body_store *store = m->view.store;
    if (local)
        m->local = *local;
    else
        graze_columns_local(&store->shapes, slot, &m->local);
    m->local.one_way = (graze_vec2){0, 0};
    m->filter = filter_for(store, filter, false);
    graze_filter_narrow(&m->filter, store, slot);
    m->start = *at;
    m->position = vec_of(at->position);
    m->is_grounded = false;
    m->wish = (vec){0, 0};
    mover_set_scope(m, WHOLE_WORLD);

    silhouette *shape = &m->shape;
    const graze_transform centred = {{0, 0}, at->rotation, at->scale};
    place_convex(&m->local, &centred, &m->hull_points, &shape->hull);
    shape->last_vertex = end_vertex(&shape->hull, true);
    const graze_aabb own = shape->hull.bounds;
    shape->size = max_float(own.max.x - own.min.x, own.max.y - own.min.y);
    shape->thickness = piece_thickness(&shape->hull);
    shape->range = (graze_aabb){point_add(own.min, at->position), point_add(own.max, at->position)};
    shape->magnitude = point_magnitude(at->position) + box_magnitude(own);
}
