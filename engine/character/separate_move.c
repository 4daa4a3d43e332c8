/* Taking a crowd's bodies to where their moves end. */
#include "character/separate.h"
#include "simd/lanes.h"

/* Up to SLOT_BLOCK bodies, as the pose kernel takes them. */
typedef struct destinations {
    graze_body bodies[SLOT_BLOCK];
    float x[SLOT_BLOCK], y[SLOT_BLOCK];
} destinations;

/* Scaled first, so that no square underflows. */
GRAZE_INLINE lanes2 shortened_to(lanes2 move, lanes longest)
{
    const lanes least = lanes_set(FLT_MIN), magnitude = lanes_max(lanes2_magnitude(move), least);
    const lanes2 scaled = lanes2_scale(move, lanes_div(lanes_set(1), magnitude));
    const lanes length = lanes_mul(lanes_sqrt(lanes2_dot(scaled, scaled)), magnitude);
    return lanes2_scale(move, lanes_div(longest, lanes_max(length, lanes_max(longest, least))));
}

/* As if no body had a corridor. One that would leave the range of coordinates stays. */
static void aim_freely(const crowd_scratch *scratch, const shape_pose *poses, const uint32_t *slots, int32_t count,
                       graze_separate_def def, destinations *out)
{
    const graze_vec2 *moves = scratch->moves;
    const crowd_body *bodies = scratch->bodies;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes pose[4], body[4];
        lanes_gather4(pose, poses, slots + i, sizeof *poses);
        lanes_gather4(body, bodies, slots + i, sizeof *bodies);
        const lanes longest = def.max_distance > 0 ? lanes_set(def.max_distance) : lanes_abs(body[2]);
        const lanes2 start = {pose[0], pose[1]}, move = shortened_to(lanes2_gather(moves, slots + i), longest);
        /* Adding a move of zero would turn -0 into 0, which counts as a change. */
        lanes2 end = lanes2_sub(start, lanes2_negate(move));
        end = lanes2_select(lanes_at_most(lanes2_magnitude(end), lanes_set(GRAZE_MAX_COORDINATE)), end, start);
        lanes_store(out->x + i, end.x);
        lanes_store(out->y + i, end.y);
        lanes_store_halves(out->bodies + i, lanes_int_load(slots + i), lanes_int_set(0));
    }
}

/* The corridor has held the move to the longest already. */
static graze_vec2 end_in_corridor(const body_view *bodies, const corridor *own, graze_vec2 start, graze_vec2 move)
{
    if (own->has_exit)
        return own->exit;
    const graze_vec2 end = point_add(start, move);
    if (check_point(end) != GRAZE_OK || (own->is_tight && !graze_is_clear_of_walls(bodies, own->slot, end)))
        return start;
    return end;
}

/* For the corridors from `*next` on that are of these bodies. Returns how many of them are stuck in a wall. */
static int32_t aim_in_corridors(const crowd_scratch *scratch, const body_view *bodies, int32_t count, int32_t *next,
                                destinations *out)
{
    int32_t stuck = 0;
    for (int32_t i = 0; i < count && *next < array_count(scratch->corridors); i++) {
        const corridor *own = &scratch->corridors[*next];
        if (own->slot != out->bodies[i].index)
            continue;
        ++*next;
        const graze_vec2 start = bodies->store->shapes.poses[own->slot].position;
        const graze_vec2 end = end_in_corridor(bodies, own, start, scratch->moves[own->slot]);
        const bool stays = point_equal(end, start);
        out->x[i] = stays ? start.x : end.x;
        out->y[i] = stays ? start.y : end.y;
        stuck += stays && own->is_in_wall;
    }
    return stuck;
}

void graze_crowd_move(const crowd_scratch *scratch, const body_view *bodies, body_store *store, graze_separate_def def,
                      graze_separate_result *out)
{
    const int32_t all = array_count(scratch->slots);
    if (all > 0)
        lanes_pad(scratch->slots, all);
    for (int32_t first = 0, next_corridor = 0; first < all; first += SLOT_BLOCK) {
        const int32_t count = min_int(all - first, SLOT_BLOCK);
        destinations ends;
        aim_freely(scratch, store->shapes.poses, scratch->slots + first, count, def, &ends);
        out->stuck += aim_in_corridors(scratch, bodies, count, &next_corridor, &ends);
        uint32_t moved[SLOT_BLOCK + MAX_LANES];
        const pose_columns columns = {.bodies = ends.bodies, .x = ends.x, .y = ends.y};
        const int32_t moved_count = bodies->kernels->poses.store(store->shapes.poses, &columns, count, moved);
        bodies->kernels->poses.transform(&store->shapes, moved, moved_count);
        graze_store_note_moves(store, moved, moved_count, true);
        out->moved += moved_count;
    }
}
