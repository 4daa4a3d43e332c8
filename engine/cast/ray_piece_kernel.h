/* A ray at one convex piece, and the first hit so far. Follows disc_kernel.h. */
#include "cast/ray.h"

typedef struct wide_ray {
    wide_line line;
    ray_search *search;
    vec origin, step;
    float limit;  /* how far it must still look; negative once it is done, or has given up */
    float first;  /* the fraction of the first hit */
    bool is_tied; /* another has that fraction too */
    bool has_given_up;
} wide_ray;

GRAZE_INLINE void wide_give_up(wide_ray *ray)
{
    ray->has_given_up = true;
    ray->limit = -1;
}

/* Whether a hit is the first so far. The caller then writes its impact. A piece may be met more than once. */
GRAZE_INLINE bool wide_take_hit(wide_ray *ray, double fraction, uint32_t slot, piece_id id)
{
    ray_search *search = ray->search;
    if ((float)fraction >= ray->first) {
        ray->is_tied |= (float)fraction == ray->first && !(slot == search->slot && piece_id_equal(id, search->piece));
        return false;
    }
    ray->first = (float)fraction;
    ray->is_tied = false;
    ray->limit = search->takes_any ? -1 : ray->first * (1 + 2 * FLT_EPSILON) + FLT_MIN;
    search->slot = slot;
    search->piece = id;
    return true;
}

GRAZE_INLINE void wide_take_impact(wide_ray *ray, bool is_certain, const impact *hit, uint32_t slot, piece_id id)
{
    if (GRAZE_UNLIKELY(!is_certain || (hit->found && hit->inside)))
        wide_give_up(ray);
    else if (hit->found && wide_take_hit(ray, hit->fraction, slot, id))
        ray->search->impact = *hit;
}

static GRAZE_NOINLINE void wide_ray_at_any_core(wide_ray *ray, const piece_core *core, bool is_one_way, uint32_t slot,
                                                piece_id id)
{
    impact hit = NO_IMPACT;
    bool is_certain = LANES_EXPORT(graze_disc_impact)(&ray->search->path, core, &hit);
    if (!is_certain || (hit.found && hit.fraction <= ray->limit))
        wide_take_impact(ray, is_certain && !is_one_way, &hit, slot, id);
}

GRAZE_INLINE void wide_ray_at_circle(wide_ray *ray, const world_disc *disc, uint32_t slot)
{
    impact hit = NO_IMPACT;
    const piece_core core = {&disc->center.x, &disc->center.y, 1, disc->radius};
    bool is_certain = wide_disc_at_disc(&ray->search->path, &core, &hit);
    wide_take_impact(ray, is_certain, &hit, slot, (piece_id){0, 0});
}

/* An edge that the ray's line crosses, as in entry_at_edge. */
typedef struct wide_crossed_edge {
    vec corner, edge;
    double gap, noise;
} wide_crossed_edge;

/* The noise has sums of coordinates for lengths. They are no less, and need no square root. */
GRAZE_INLINE wide_crossed_edge wide_cross_edge(const wide_ray *ray, const piece_core *core, int32_t vertex)
{
    int32_t next = next_vertex(vertex, core->count);
    graze_vec2 from = {core->x[vertex], core->y[vertex]};
    vec corner = vec_sub(vec_of(from), ray->origin),
        edge = vec_between(from, (graze_vec2){core->x[next], core->y[next]});
    double length = fabs(edge.x) + fabs(edge.y), size = fabs(corner.x) + fabs(corner.y) + length;
    return (wide_crossed_edge){corner, edge, vec_cross(edge, corner),
                               (size + ray->search->path.length) * (length * (2 * ENTRY_ERROR))};
}

/* For a core with no radius, of which 8 vertices can be read. A one-sided one is a segment with only its first edge. */
GRAZE_INLINE void wide_ray_at_sharp(wide_ray *ray, const piece_core *core, bool is_one_sided, uint32_t slot,
                                    piece_id id)
{
    const wide_crossings c = wide_cross_sharp(&ray->line, core, LANE_COUNT == 1 ? core->count : 8);
    uint32_t entries = c.starts_left & ~c.ends_left & (is_one_sided ? 1 : UINT32_MAX);
    if (GRAZE_UNLIKELY(c.uncertain)) {
        wide_give_up(ray);
        return;
    }
    if (entries == 0)
        return;
    const disc_path *path = &ray->search->path;
    const wide_crossed_edge in = wide_cross_edge(ray, core, lowest_bit(entries));
    double closing = vec_cross(in.edge, ray->step);
    if (in.gap - in.noise > closing * ray->limit)
        return;
    if (min_double(in.gap, closing - in.gap) <= in.noise) {
        const wide_crossed_edge out = wide_cross_edge(ray, core, lowest_bit(c.ends_left & ~c.starts_left));
        if (out.gap <= out.noise)
            wide_give_up(ray);
    } else if (wide_take_hit(ray, in.gap / closing, slot, id)) {
        const path_entry entry = entry_at_edge(in.corner, in.edge, ray->step, 0);
        wide_write_entry(&(wide_entry){entry, fabs(in.corner.x) + fabs(in.corner.y) + entry.unit}, path, 0,
                         &ray->search->impact);
    }
}

static GRAZE_NOINLINE void wide_ray_at_other_convex(wide_ray *ray, uint32_t slot, uint32_t tag)
{
    if (!tag_has_plain_core(tag, 0)) {
        wide_give_up(ray);
        return;
    }
    const piece_core core = columns_core(ray->search->shapes, slot);
    wide_ray_at_any_core(ray, &core, tag & TAG_ONE_WAY, slot, (piece_id){0, 0});
}

GRAZE_INLINE void wide_ray_at_convex(wide_ray *ray, uint32_t slot, uint32_t tag)
{
    const shape_columns *shapes = ray->search->shapes;
    const uint32_t class = tag & (TAG_CLASS | TAG_ONE_WAY);
    if (class == CLASS_CIRCLE) {
        wide_ray_at_circle(ray, &shapes->discs[slot], slot);
    } else if (class <= CLASS_OCT) {
        const float *x = shapes->hulls[slot].oct.x;
        const piece_core core = {x, x + (class == CLASS_OCT ? 8 : 4), (int32_t)((tag & TAG_COUNT) >> TAG_COUNT_SHIFT),
                                 0};
        wide_ray_at_sharp(ray, &core, false, slot, (piece_id){0, 0});
    } else {
        wide_ray_at_other_convex(ray, slot, tag);
    }
}
