/* Moving one shape into and out of the columns. */
#include "shapes/columns.h"

shape_form graze_form_of(const local_shape *local)
{
    if (!local_is_convex(local))
        return FORM_COMPOSITE;
    const graze_vec2 *p = local->polygon.points;
    int32_t count = local->polygon.count;
    if (count <= 2)
        return count == 1 ? FORM_CIRCLE : FORM_CAPSULE;
    if (count == 4 && p[0].x == p[3].x && p[1].x == p[2].x && p[0].y == p[1].y && p[2].y == p[3].y && p[0].x < p[2].x &&
        p[0].y < p[2].y)
        return FORM_BOX;
    return count <= 4 ? FORM_QUAD : count <= 8 ? FORM_OCT : FORM_LARGE;
}

static void store_composite_source(const shape_columns *shapes, uint32_t slot, uint32_t place, const local_shape *local,
                                   graze_vec2 scale)
{
    graze_composite_start(&shapes->composites[place], &local->parts, local->one_way, 0);
    shapes->sources[slot] = (shape_source){.scale = scale, .core.polygon.start = place};
    shapes->traits[slot] = (shape_traits){.one_way = local->one_way};
    shapes->tags[slot] = (shapes->tags[slot] & TAG_OWNED) | CLASS_GENERAL | FORM_COMPOSITE << TAG_FORM_SHIFT |
                         (point_is_zero(local->one_way) ? 0 : TAG_ONE_WAY);
}

void graze_columns_store(const shape_columns *shapes, uint32_t slot, uint32_t start, const local_shape *local,
                         graze_vec2 scale)
{
    const local_polygon *p = &local->polygon;
    shape_form form = graze_form_of(local);
    if (form == FORM_COMPOSITE) {
        store_composite_source(shapes, slot, start, local, scale);
        return;
    }
    float thickness = local->thickness > 0 ? local->thickness : graze_thickness(p->points, p->count);
    shapes->traits[slot] = (shape_traits){local->one_way, p->radius, thickness};
    shapes->tags[slot] = (shapes->tags[slot] & TAG_OWNED) | (uint32_t)form << TAG_FORM_SHIFT | 1 << TAG_COUNT_SHIFT |
                         (point_is_zero(local->one_way) ? 0 : TAG_ONE_WAY);
    shape_source *source = &shapes->sources[slot];
    *source = (shape_source){.scale = scale,
                             .radius = p->radius * fabsf(scale.x),
                             .robust_range = robust_range(thickness, scaled_reach(polygon_extent(p), scale), scale)};
    int32_t last = p->count - 1;
    bool mirrored = scale_mirrors(scale);
    if (!form_has_block(form)) {
        int32_t first = mirrored ? last : 0, opposite = mirrored ? last - p->count / 2 : p->count / 2;
        source->core.box = (graze_aabb){p->points[first], p->points[opposite]};
        return;
    }
    source->core.polygon.start = start;
    source->core.polygon.count = p->count;
    int32_t run = block_run(p->count);
    float *x = shapes->vertices + start, *y = x + run;
    for (int32_t i = 0; i < run; i++) {
        int32_t k = i <= last ? i : 0;
        graze_vec2 point = p->points[mirrored ? last - k : k];
        x[i] = point.x;
        y[i] = point.y;
    }
}

void graze_columns_local(const shape_columns *shapes, uint32_t slot, local_shape *out)
{
    const shape_source *source = &shapes->sources[slot];
    shape_form form = tag_form(shapes->tags[slot]);
    local_polygon *p = local_start(out);
    out->one_way = shapes->traits[slot].one_way;
    if (form == FORM_COMPOSITE) {
        out->parts = columns_composite(shapes, slot)->parts;
        out->category = columns_composite(shapes, slot)->category;
        return;
    }
    if (form_has_block(form)) {
        p->count = source->core.polygon.count;
        const float *x = shapes->vertices + source->core.polygon.start, *y = x + block_run(p->count);
        for (int32_t i = 0; i < p->count; i++)
            p->points[i] = (graze_vec2){x[i], y[i]};
    } else if (form == FORM_BOX) {
        polygon_set_box(p, source->core.box);
    } else {
        p->count = form == FORM_CIRCLE ? 1 : 2;
        p->points[0] = source->core.box.min;
        p->points[1] = source->core.box.max;
    }
    if (scale_mirrors(source->scale))
        graze_reverse_points(p->points, p->count);
    p->radius = shapes->traits[slot].radius;
    out->thickness = shapes->traits[slot].thickness;
}

uint32_t graze_columns_refit(const shape_columns *shapes, uint32_t slot, uint32_t plain)
{
    vertex_run run = columns_vertices(shapes, slot, tag_form(shapes->tags[slot]));
    hull_fit fit = graze_fit_hull(run.x, run.y, (int32_t)((plain & TAG_COUNT) >> TAG_COUNT_SHIFT));
    if (!fit.is_renumbered && !fit.is_tiny)
        return plain;
    return CLASS_GENERAL | (uint32_t)fit.count << TAG_COUNT_SHIFT | (uint32_t)fit.extra_count << TAG_EXTRA_SHIFT |
           (fit.is_tiny ? TAG_TINY : 0);
}
