/* The hits of many circles, in passes, so that few branches wait for a long chain of arithmetic.
 * Follows disc_kernel.h. */

/* The edge whose line a point is furthest outside of; -1 if another may be. */
GRAZE_INLINE int32_t wide_outermost_edge(const piece_core *core, graze_vec2 point)
{
    enum { MOST_EDGES = 8 };
    if (core->count > MOST_EDGES)
        return -1;
    lanes depths[MOST_EDGES / LANE_COUNT] = {lanes_zero()}, least = lanes_set(FLT_MAX), size = lanes_zero();
    for (int32_t i = 0; i < MOST_EDGES && (i == 0 || i < core->count); i += LANE_COUNT) {
        const wide_core_edges e = wide_edges_of_core(core, i);
        const lanes_int present = lanes_below(core->count - i);
        lanes2 arm = lanes2_sub(lanes2_set(point), e.from);
        depths[i / LANE_COUNT] =
            lanes_select(present, lanes2_cross(lanes2_unit(lanes2_sub(e.to, e.from)), arm), lanes_set(FLT_MAX));
        least = lanes_min(least, depths[i / LANE_COUNT]);
        size = lanes_max(size, lanes_keep(present, lanes2_magnitude(arm)));
    }
    least = lanes_add(lanes_min_across(least), lanes_set(lanes_most(size) * CIRCLE_EDGE_ERROR));
    uint32_t rivals = 0;
    for (int32_t i = 0; i < MOST_EDGES && (i == 0 || i < core->count); i += LANE_COUNT)
        rivals |= lanes_bits(lanes_at_most(depths[i / LANE_COUNT], least)) << i;
    return rivals & (rivals - 1) ? -1 : lowest_bit(rivals);
}

typedef struct wide_disc_batch {
    disc_cast *casts;
    uint32_t starts_left[DISC_BATCH], ends_left[DISC_BATCH];
    impact impacts[DISC_BATCH];
    uint64_t arriving, beyond, inside, uncertain; /* a bit for each */
} wide_disc_batch;

/* Returns those whose lines surely cross their polygons. */
GRAZE_INLINE uint64_t wide_cross_polygons(wide_disc_batch *b, uint64_t polygons)
{
    uint64_t crossed = 0;
    for (; polygons; polygons &= polygons - 1) {
        int32_t i = lowest_bit(polygons);
        const wide_crossings c = wide_cross_core(b->casts[i].path, &b->casts[i].target);
        b->starts_left[i] = c.starts_left;
        b->ends_left[i] = c.ends_left;
        crossed |= (uint64_t)c.is_crossed << i;
        b->uncertain |= (uint64_t)(c.uncertain != 0) << i;
    }
    return crossed & ~b->uncertain;
}

GRAZE_INLINE void wide_enter_polygons(wide_disc_batch *b, uint64_t crossed)
{
    for (; crossed; crossed &= crossed - 1) {
        int32_t i = lowest_bit(crossed);
        const disc_cast *cast = &b->casts[i];
        double radius = (double)cast->target.radius + cast->path->radius;
        const wide_entry first = wide_enter_core(cast->path, &cast->target, vec_of(cast->path->step), radius,
                                                 b->starts_left[i], b->ends_left[i]);
        entry_time time = wide_arrive(&first, cast->path, radius, &b->impacts[i]);
        b->arriving |= (uint64_t)(time == ENTRY_ON_THE_WAY) << i;
        b->beyond |= (uint64_t)(time == ENTRY_BEFORE_START) << i;
        b->uncertain |= (uint64_t)(time == ENTRY_UNCERTAIN) << i;
    }
    for (uint64_t left = b->beyond; left; left &= left - 1) {
        int32_t i = lowest_bit(left);
        bool is_certain =
            wide_leave_core(b->casts[i].path, &b->casts[i].target, b->starts_left[i], b->ends_left[i], &b->impacts[i]);
        b->inside |= (uint64_t)(is_certain & b->impacts[i].found) << i;
        b->uncertain |= (uint64_t)!is_certain << i;
    }
}

GRAZE_INLINE void wide_enter_circles(wide_disc_batch *b, uint64_t circles)
{
    for (; circles; circles &= circles - 1) {
        int32_t i = lowest_bit(circles);
        impact *hit = &b->impacts[i];
        if (!wide_disc_at_disc(b->casts[i].path, &b->casts[i].target, hit))
            b->uncertain |= UINT64_C(1) << i;
        else if (hit->found)
            *(hit->inside ? &b->inside : &b->arriving) |= UINT64_C(1) << i;
    }
}

disc_verdicts LANES_EXPORT(graze_disc_hits)(disc_cast *casts, int32_t count)
{
    wide_disc_batch b;
    b.casts = casts;
    b.arriving = b.beyond = b.inside = b.uncertain = 0;
    uint64_t circles = 0, polygons = 0;
    for (int32_t i = count - 1; i >= 0; i--) {
        circles += circles + (casts[i].target.count == 1);
        polygons += polygons + (casts[i].target.count > 1);
    }
    wide_enter_polygons(&b, wide_cross_polygons(&b, polygons));
    wide_enter_circles(&b, circles);
    for (uint64_t left = b.arriving; left; left &= left - 1) {
        int32_t i = lowest_bit(left);
        b.uncertain |= (uint64_t)!describe_disc_impact(casts[i].path, &b.impacts[i], true, &casts[i].hit) << i;
    }
    for (uint64_t left = b.inside; left; left &= left - 1) {
        disc_cast *cast = &casts[lowest_bit(left)];
        int32_t edge = cast->target.count > 1 ? wide_outermost_edge(&cast->target, cast->path->center) : 0;
        if (edge >= 0)
            describe_disc_at_edge(cast->path, &cast->target, edge, &cast->hit);
        else
            graze_describe_disc_inside(cast->path, &cast->target, &cast->hit);
    }
    return (disc_verdicts){(b.arriving | b.inside) & ~b.uncertain, b.uncertain};
}
