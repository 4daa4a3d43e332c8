/* A piece against an axis-aligned box. */
#include "narrow/region.h"

static GRAZE_NOINLINE bool rounded_meets_box(const piece *p, graze_aabb box)
{
    piece region;
    piece_set_box(&region, box);
    return graze_piece_relation(p, &region) != GRAZE_SEPARATE;
}

bool graze_piece_meets_box(const piece *p, graze_aabb box)
{
    if (p->count == 1)
        return length_sign(span_of(p->points[0], box_nearest_point(box, p->points[0])), (reach){p->radius, 0}) <= 0;
    if (p->radius > 0)
        return rounded_meets_box(p, box);
    /* The bounds have settled the box's own axes. That leaves each edge against the corner furthest in. */
    const graze_vec2 corners[2] = {box.min, box.max};
    bool apart = false;
    graze_vec2 from = p->points[p->count - 1];
    for (int32_t i = 0; i < p->count; from = p->points[i++]) {
        graze_vec2 to = p->points[i];
        apart |= orient(from, to, (graze_vec2){corners[to.y < from.y].x, corners[to.x > from.x].y}) < 0;
    }
    return !apart;
}
