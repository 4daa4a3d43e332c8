/* Writing one piece as a record. */
#include "shapes/record.h"

#include "simd/lanes.h"

#include "shapes/frame_kernel.h"

GRAZE_INLINE void write_padded(const piece *p, float *x, float *y, const int32_t run)
{
    GRAZE_UNROLL
    for (int32_t i = 0; i < run; i += LANE_COUNT) {
        lanes2 loaded = lanes2_load_columns(p->x, p->y, p->count, i);
        lanes_store(x + i, loaded.x);
        lanes_store(y + i, loaded.y);
    }
}

/* No quad is taken for a box. */
GRAZE_INLINE shape_class write_vertices(const piece *p, world_disc *disc, world_hull *hull)
{
    if (piece_is_general(p))
        return CLASS_GENERAL;
    if (p->count == 1) {
        *disc = (world_disc){piece_point(p, 0), p->radius, 0};
        return CLASS_CIRCLE;
    }
    if (p->count > 4) {
        write_padded(p, hull->oct.x, hull->oct.y, 8);
        return CLASS_OCT;
    }
    if (p->count == 2) {
        *hull = (world_hull){.capsule = {{p->x[0], p->x[1]}, {p->y[0], p->y[1]}, p->radius, {0, 0, 0}}};
        return CLASS_CAPSULE;
    }
    *hull = (world_hull){.quad.radius = p->radius};
    write_padded(p, hull->quad.x, hull->quad.y, 4);
    return p->radius > 0 ? CLASS_ROUNDED : CLASS_QUAD;
}

static bool follows_the_axes(const piece *p)
{
    return p->count == 4 && quad_is_rect(piece_point(p, 0), piece_point(p, 1), piece_point(p, 2), piece_point(p, 3));
}

shape_class graze_write_record(const piece *p, world_disc *disc, world_hull *hull)
{
    shape_class class = write_vertices(p, disc, hull);
    if (class != CLASS_QUAD || !follows_the_axes(p))
        return class;
    hull_frame_rect(hull);
    return CLASS_RECT;
}

shape_class graze_write_box_frame(const local_polygon *box, const graze_transform *at, float magnitude,
                                  world_hull *hull)
{
    int32_t first = scale_mirrors(at->scale) ? 3 : 0;
    const lanes_transform wide = lanes_transform_of(at);
    lanes words[7];
    lanes_box_frame(words, &wide, (lanes_box){lanes2_set(box->points[first]), lanes2_set(box->points[first ^ 2])},
                    lanes_set(magnitude));
    hull->quad.center = lanes2_first_value((lanes2){words[0], words[1]});
    hull->quad.axis = lanes2_first_value((lanes2){words[2], words[3]});
    hull->quad.half_size = lanes2_first_value((lanes2){words[4], words[5]});
    hull->quad.slack = lanes_first_value(words[6]);
    hull->quad.radius = 0;
    return transform_is_aligned(at) ? CLASS_RECT : CLASS_BOX;
}

shape_class graze_write_slot_record(const piece *p, const local_polygon *local, shape_form form,
                                    const graze_transform *at, piece_record *record)
{
    shape_class class = write_vertices(p, &record->disc, &record->hull);
    return class == CLASS_QUAD && form == FORM_BOX
               ? graze_write_box_frame(local, at, box_magnitude(p->bounds), &record->hull)
               : class;
}
