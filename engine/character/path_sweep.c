/* The pieces that a character goes into along a path. */
#include "character/listing.h"
#include "character/surfaces.h"
#include "query/body_cast.h"

typedef struct sweep_listing {
    piece_listing listing;
    const graze_vec2 *path;
    int32_t last;          /* point */
    double before, length; /* of the legs before the one in hand, and of all */
} sweep_listing;

/* How far along a leg it goes into an obstacle by more than a skin; negative if it does not. */
static double distance_into(obstacle *o, vec from, vec to)
{
    double length = vec_length(vec_sub(to, from));
    if (is_deep_in(o, obstacle_gap_at(o, from)->gap))
        return 0;
    vec direction = vec_unit(vec_sub(to, from));
    double entry = graze_obstacle_entry(o, from, direction).distance;
    double exit = length - graze_obstacle_entry(o, to, vec_negate(direction)).distance;
    if (length == 0 || entry > length || exit < 0)
        return -1;
    /* The depth is concave along the leg, so the middle has at least half of the most. */
    entry = max_double(entry, 0);
    vec middle = vec_along(from, direction, (entry + min_double(exit, length)) / 2);
    return obstacle_gap_at(o, middle)->gap < -o->skin ? entry : -1;
}

static bool meet_on_path(piece_listing *listing, obstacle *o, int32_t leg, piece_meeting *out)
{
    const sweep_listing *sweep = (const sweep_listing *)listing;
    const mover *m = listing->mover;
    vec from = vec_of(sweep->path[leg]), to = vec_of(sweep->path[min_int(leg + 1, sweep->last)]);
    double distance = distance_into(o, from, to), width;
    if (distance < 0)
        return false;
    vec position = vec_along(from, vec_unit(vec_sub(to, from)), distance);
    const obstacle_gap *nearest = obstacle_gap_at(o, position);
    graze_hit *hit = &out->item.hit;
    hit->found = true;
    hit->started_inside = leg == 0 && is_deep_in(o, nearest->gap);
    hit->body = store_handle(m->view.store, o->slot);
    hit->piece = o->piece.id.index;
    hit->point = vec_round(graze_obstacle_point(o, &m->shape, position, nearest, &width));
    hit->normal = vec_round(nearest->normal);
    hit->fraction = sweep->length > 0 ? (float)min_double((sweep->before + distance) / sweep->length, 1) : 0;
    out->distance = leg < listing->leg ? -1 : distance;
    return true;
}

static bool swept_hit_before(const void *a, const void *b)
{
    return hit_before(a, b);
}

int32_t graze_mover_sweep(mover *m, const graze_vec2 *path, int32_t path_count, graze_hit *out, int32_t capacity)
{
    sweep_listing sweep = {
        {m, meet_on_path, 0, 0, {out, sizeof *out, swept_hit_before, capacity, 0}}, path, path_count - 1, 0, 0};
    for (int32_t i = 0; i < path_count; i++) {
        const graze_aabb *own = &m->shape.hull.bounds;
        m->shape.range =
            box_union(m->shape.range, (graze_aabb){point_add(own->min, path[i]), point_add(own->max, path[i])});
        sweep.length += vec_length(vec_between(path[max_int(i - 1, 0)], path[i]));
    }
    for (int32_t leg = 0; leg < max_int(sweep.last, 1); leg++) {
        vec translation = vec_between(path[leg], path[min_int(leg + 1, sweep.last)]);
        sweep.listing.leg = leg;
        sweep.listing.leg_count = leg + 1;
        graze_list_along(&sweep.listing, vec_of(path[leg]), translation);
        sweep.before += vec_length(translation);
    }
    graze_shortlist_finish(&sweep.listing.list);
    return sweep.listing.list.offered;
}
