/* Moving one shape into and out of the columns. */
#include "shapes/columns.h"

shape_form graze_form_of(const piece *local)
{
    const graze_vec2 *p = local->points;
    if (local->count <= 2)
        return local->count == 1 ? FORM_CIRCLE : FORM_CAPSULE;
    if (local->count == 4 && p[0].x == p[3].x && p[1].x == p[2].x && p[0].y == p[1].y && p[2].y == p[3].y &&
        p[0].x < p[2].x && p[0].y < p[2].y)
        return FORM_BOX;
    return local->count <= 4 ? FORM_QUAD : local->count <= 8 ? FORM_OCT : FORM_LARGE;
}

/* The least height of any triangle of three vertices in a row; 0 unless each turns left. */
static double thickness_of(const piece *local)
{
    double least = DBL_MAX;
    vec before = piece_edge(local, local->count - 1);
    for (int32_t i = 0; i < local->count; i++) {
        vec after = piece_edge(local, i), across = vec_add(before, after);
        double area = vec_cross(before, after);
        if (!(area > 0))
            return 0;
        double longest =
            max_double(vec_dot(across, across), max_double(vec_dot(before, before), vec_dot(after, after)));
        least = min_double(least, area * area / longest);
        before = after;
    }
    return sqrt(least);
}

/* Scaling, turning and moving round a vertex by at most sqrt(2) u (3 reach + coordinate), u being one
 * rounding, and a turn keeps its sign while the thickness is above twice that. Lanes square lengths, so
 * a shape that is tiny by any measure is left to the general path. */
static float robust_range_of(const piece *local, graze_vec2 scale)
{
    /* A rounded oct has no kernel, and would be given one if it were robustly convex. */
    if (local->count == 1 || (local->count > 4 && local->count <= 8 && local->radius > 0))
        return -1;
    double thickness = local->count == 2 ? vec_length(piece_edge(local, 0)) : thickness_of(local);
    thickness *= min_float(fabsf(scale.x), fabsf(scale.y));
    return thickness < 1e-9
               ? -1
               : (float)(thickness / (4 * FLOAT_ROUNDING) - 3.0 * scaled_reach(piece_extent(local), scale));
}

void graze_columns_store(const shape_columns *shapes, uint32_t slot, shape_form form, uint32_t start,
                         const piece *local, graze_vec2 scale)
{
    shape_source *source = &shapes->sources[slot];
    *source = (shape_source){
        .scale = scale, .radius = local->radius * fabsf(scale.x), .robust_range = robust_range_of(local, scale)};
    int32_t last = local->count - 1;
    bool mirrored = scale_mirrors(scale);
    if (!form_has_block(form)) {
        int32_t first = mirrored ? last : 0;
        source->core.box = (graze_aabb){local->points[first], local->points[(first + local->count / 2) % local->count]};
        return;
    }
    source->core.polygon.start = start, source->core.polygon.count = local->count;
    int32_t run = block_run(local->count);
    float *x = shapes->vertices + start, *y = x + run;
    for (int32_t i = 0; i < run; i++) {
        int32_t k = i <= last ? i : 0;
        graze_vec2 point = local->points[mirrored ? last - k : k];
        x[i] = point.x, y[i] = point.y;
    }
}

GRAZE_INLINE void read_run(const float *x, int32_t run, int32_t count, piece *out)
{
    out->count = count;
    for (int32_t i = 0; i < count; i++)
        out->points[i] = (graze_vec2){x[i], x[run + i]};
}

/* In a robustly convex polygon only padding repeats the first vertex. That gives the count without a look at the
 * source, which may be out of the cache. */
GRAZE_INLINE void read_padded_run(const float *x, const int32_t run, piece *out)
{
    read_run(x, run, run, out);
    for (int32_t i = run / 2 + 1; i < run; i++)
        out->count -= (x[i] == x[0]) & (x[run + i] == x[run]);
}

void graze_columns_local(const shape_columns *shapes, uint32_t slot, shape_form form, piece *local)
{
    const shape_source *source = &shapes->sources[slot];
    piece_set_box(local, form_has_block(form) ? (graze_aabb){{0, 0}, {0, 0}} : source->core.box);
    if (form == FORM_CAPSULE)
        piece_set_segment(local, source->core.box.min, source->core.box.max, 0);
    else if (form_has_block(form))
        read_run(shapes->vertices + source->core.polygon.start, block_run(source->core.polygon.count),
                 source->core.polygon.count, local);
    if (scale_mirrors(source->scale))
        graze_reverse_points(local->points, local->count);
}

void graze_columns_piece(const shape_columns *shapes, uint32_t slot, shape_form form, piece *world)
{
    if (form == FORM_CIRCLE) {
        const world_disc *disc = &shapes->discs[slot];
        piece_set_segment(world, disc->center, disc->center, disc->radius);
        return;
    }
    if (form == FORM_CAPSULE) {
        const world_corners *corners = &shapes->corners[slot];
        piece_set_segment(world, corners->capsule.ends[0], corners->capsule.ends[1], corners->capsule.radius);
        return;
    }
    const shape_source *source = &shapes->sources[slot];
    world->index = 0;
    world->facing = (graze_vec2){0, 0};
    world->radius = 0;
    world->bounds = shapes->bounds[slot];
    if (form == FORM_LARGE) {
        int32_t run = block_run(source->core.polygon.count);
        read_run(shapes->vertices + source->core.polygon.start + 2 * (size_t)run, run, source->core.polygon.count,
                 world);
    } else if (form == FORM_OCT) {
        read_padded_run((const float *)&shapes->corners[slot], 8, world);
    } else {
        read_padded_run((const float *)&shapes->corners[slot], 4, world);
    }
    if (proxy_class(shapes->proxies[slot]) == CLASS_ROUNDED) {
        world->radius = source->radius;
    } else if (proxy_class(shapes->proxies[slot]) == CLASS_GENERAL) {
        world->count = form == FORM_BOX ? 4 : source->core.polygon.count;
        world->radius = source->radius;
        if (form != FORM_LARGE || !(box_magnitude(world->bounds) < source->robust_range))
            graze_piece_take_hull(world);
    }
}
