/* A character's move.
 *
 * The principle: the character is a point. Each piece near it is grown by the character's shape into an obstacle
 * (obstacle.h), once a move, and the point slides among those in double. One rule says what stops it:
 *
 *     an obstacle blocks a direction only if each of its planes within a skin of the point opposes that direction.
 *
 * At a seam the next piece has its top within the skin as well as its buried side, so it does not block a walk along
 * the top. That holds whatever the two pieces belong to, so tiles, outlines and separate bodies need no cases.
 *
 * A move is then a few slides (slide.c), and one rounding:
 *
 *   1. Ride. It slides as far as its floor has moved (carry.c), among the others that ride there (company.c).
 *   2. Push. Each solid that has moved into it is swept relative to it, and it slides ahead of that (carry.c).
 *   3. Get free. What it still overlaps it leaves by the shortest way (push_out.c). Without room it is stuck.
 *   4. Shove. The crates in its way slide first (company.c).
 *   5. Slide by its translation. At a wall it may step up, or slip past a corner (detour.c).
 *   6. Settle. It finds its floor, or snaps down to one.
 *   7. Land. Its position is rounded to floats at which it overlaps nothing, exactly (land.c).
 */
#include "character/move.h"

#include "character/carry.h"
#include "character/company.h"
#include "character/land.h"

/* A translation that rises by less than this share of its length is level, but for its own rounding. */
#define LEVEL_SHARE (4 * FLT_EPSILON)
enum { MAX_PADDING_LIFTS = 3 };

typedef struct move_in_hand {
    mover *mover;
    const move_request *request;
    graze_move_result *result;
    graze_filter filter;
    graze_transform start;
    vec translation;
    const ground_state *ground; /* NULL if it had no floor */
    index_range pushes;
    move_path path;
} move_in_hand;

static const ground_state *ground_of_move(const move_in_hand *move)
{
    const body_store *store = move->mover->view.store;
    const body_extra *extra = store_extra(store, move->request->slot);
    if (move->request->from || !store_has_floor(store, extra) || !store_is_enabled(store, extra->ground.floor.index))
        return NULL;
    /* It still rides the floor that it drops through. */
    body_filter filter = move->mover->filter;
    filter.skipped_tags &= move->request->def->drop_through ? ~TAG_ONE_WAY : ~0u;
    return body_passes(&filter, store, extra->ground.floor.index) ? &extra->ground : NULL;
}

/* Makes the mover this character, at the end of its path. */
static void load_character(move_in_hand *move)
{
    mover *m = move->mover;
    graze_mover_load(m, move->request->slot, NULL, move->start, &move->filter);
    m->position = move->path.points[move->path.count - 1];
    graze_mover_expect(m, vec_sub(m->position, vec_of(move->start.position)));
    graze_mover_expect(m, move->translation);
    m->is_grounded = move->ground != NULL;
}

/* For all that a plain move asks: its way, as a slope of 45 degrees may bend it, and the snap below that. */
static void gather_for_move(move_in_hand *move, vec carry)
{
    mover *m = move->mover;
    vec up = m->footing.up, way = vec_add(carry, move->translation), level = across(way, up);
    double bend = max_double(fabs(level.x), fabs(level.y)), spare = 8 * mover_skin(m);
    vec margin = has_up(m) ? (vec){fabs(up.x) * bend + spare, fabs(up.y) * bend + spare}
                           : (vec){bend / 2 + spare, bend / 2 + spare};
    vec snap = vec_scale(up, -min_double(move->request->def->snap_distance, m->shape.size));
    vec low = {min_double(way.x, 0) + min_double(snap.x, 0), min_double(way.y, 0) + min_double(snap.y, 0)};
    vec high = {max_double(way.x, 0) + max_double(snap.x, 0), max_double(way.y, 0) + max_double(snap.y, 0)};
    graze_mover_gather(m, vec_add(m->position, vec_sub(low, margin)), vec_add(m->position, vec_add(high, margin)));
}

/* A move without an `up` rides, and keeps its floor, by that of the move which found the floor. */
static footing footing_for_floor(const move_in_hand *move)
{
    if (has_up(move->mover) || !move->ground)
        return move->mover->footing;
    return (footing){vec_unit(vec_of(move->ground->up)), move->ground->floor_cosine};
}

/* ---- Steps 1 to 3. ---- */

/* Back to where it was, with nothing to report. */
static void start_again(move_in_hand *move)
{
    memset(move->result, 0, sizeof *move->result);
    path_start(&move->path, move->start.position);
    move->mover->position = vec_of(move->start.position);
}

/* Returns the slot of its floor if that leaves it no room. */
static uint32_t ride_floor(move_in_hand *move)
{
    mover *m = move->mover;
    const body_store *store = m->view.store;
    const footing own = m->footing;
    vec carry = ground_carry(store, move->ground);
    uint32_t squeezer = NO_SLOT;
    gather_for_move(move, carry);
    m->has_seen_character |= may_be_character(store, move->ground->floor.index);
    m->footing = footing_for_floor(move);
    if (m->has_seen_character && graze_displace_riders(m, vec_length(move->translation)))
        load_character(move);
    if (!vec_is_zero(carry) ||
        turn_between(move->ground->turn, store->shapes.poses[move->ground->floor.index].rotation) > 0) {
        graze_move_result *result = move->result;
        graze_mover_expect(m, carry);
        squeezer = graze_mover_ride(m, move->ground, move->pushes, &(slide_def){.path = &move->path, .result = result});
        result->carried = vec_round(vec_sub(m->position, vec_of(move->start.position)));
        for (int32_t i = 0; i < result->hit_count; i++)
            result->hits[i].fraction = 0;
        if (vec_is_zero(own.up)) {
            result->on_wall = result->hit_count > 0;
            result->on_ceiling = false;
        }
    }
    for (int32_t i = 0; i < m->displaced.count; i++) {
        m->displaced.items[i].is_placed = true;
        m->near.is_valid = false;
    }
    m->footing = own;
    return squeezer;
}

/* Ends its path at a float position that is free. */
static bool get_free(move_in_hand *move)
{
    mover *m = move->mover;
    graze_vec2 position = move->start.position;
    bool has_moved = move->path.count > 1;
    if (!has_moved && graze_mover_is_free(m, position))
        return true;
    if (!has_moved || !graze_mover_round(m, &position)) {
        const graze_vec2 inside = position = vec_round(m->position);
        if (check_point(position) != GRAZE_OK || !graze_mover_work_free(m, &position))
            return false;
        move->result->pushed = vec_round(vec_add(vec_of(move->result->pushed), vec_between(inside, position)));
    }
    m->position = vec_of(position);
    graze_path_add(&move->path, m);
    move->path.free_count = move->path.count;
    return true;
}

/* `way` is what it was pushed along. A thin solid may have gone right through it. */
static move_outcome report_stuck(move_in_hand *move, uint32_t squeezer)
{
    mover *m = move->mover;
    const body_store *store = m->view.store;
    vec way = vec_sub(m->position, vec_of(move->start.position));
    start_again(move);
    m->displaced.count = 0;
    mover_set_scope(m, (mover_scope){squeezer, NO_SLOT, {0, 0}});
    graze_hit hit = graze_mover_overlap(m, move->start.position);
    bool is_inside = hit.found;
    if (!is_inside)
        hit = (graze_hit){true, false, store_handle(store, squeezer), 0, move->start.position, vec_round(vec_unit(way)),
                          0};
    move->result->stuck = true;
    move->result->hit_count = 1;
    move->result->hits[0] = hit;
    bool is_in_floor = move->ground && same_body(move->ground->floor, hit.body);
    return (move_outcome){is_in_floor ? *move->ground : NO_GROUND, is_inside};
}

/* False if it is stuck, and then `squeezer` is what has moved into it, if anything has. If only its ride has taken it
 * where there is no room, it lets the floor go. */
static bool follow_the_world(move_in_hand *move, uint32_t *squeezer)
{
    mover *m = move->mover;
    *squeezer = NO_SLOT;
    if (move->ground)
        *squeezer = ride_floor(move);
    else
        gather_for_move(move, (vec){0, 0});
    if (*squeezer == NO_SLOT && move->pushes.begin < move->pushes.end) {
        const vec carried = m->position;
        *squeezer = graze_mover_take_pushes(m, move->pushes, &move->path);
        if (*squeezer != NO_SLOT)
            return false;
        move->result->pushed = vec_round(vec_sub(m->position, carried));
    }
    if (*squeezer == NO_SLOT && get_free(move))
        return true;
    m->displaced.count = 0;
    mover_set_scope(m, WHOLE_WORLD);
    if (!graze_mover_is_free(m, move->start.position))
        return false;
    start_again(move);
    move->ground = NULL;
    m->is_grounded = false;
    return true;
}

/* ---- Steps 4 to 7. ---- */

typedef struct padding_search {
    mover *mover;
    double depth;
    vec normal;
} padding_search;

static bool note_padding(void *context, const obstacle *o)
{
    padding_search *search = context;
    mover *m = search->mover;
    obstacle_gap nearest = graze_obstacle_gap(o, m->position);
    double depth = -nearest.gap;
    plane_set planes;
    if (o->padding > 0 && depth > o->skin / 2 &&
        (depth > search->depth ||
         (depth == search->depth && point_before(vec_round(nearest.normal), vec_round(search->normal)))) &&
        graze_mover_planes(m, o, m->position, &nearest, &planes) && planes.items[0].is_surface) {
        search->depth = depth;
        search->normal = nearest.normal;
    }
    return true;
}

/* A point that was put right on a floor is inside the padding, where it would meet the side of the next piece's. */
static GRAZE_NOINLINE void leave_padding(move_in_hand *move)
{
    mover *m = move->mover;
    m->wish = move->translation;
    for (int32_t i = 0; i < MAX_PADDING_LIFTS; i++) {
        padding_search search = {m, 0, {0, 0}};
        graze_mover_visit_near(m, m->position, 0, note_padding, &search);
        if (search.depth == 0)
            break;
        mover_advance(m, vec_scale(away_from(m, search.normal), search.depth));
        graze_path_add(&move->path, m);
    }
}

/* What a slope has lifted it by is taken back past the top, so that a hill is no ramp to fly off. A move up leaves the
 * floor, unless it was running up that very floor. */
static floor_contact settle(move_in_hand *move, vec from)
{
    mover *m = move->mover;
    const vec up = m->footing.up;
    uint32_t last_floor = move->ground ? move->ground->floor.index : NO_SLOT;
    double level = LEVEL_SHARE * (fabs(move->translation.x) + fabs(move->translation.y));
    double snap = move->request->def->snap_distance + max_double(vec_dot(vec_sub(m->position, from), up), 0);
    bool rises = vec_dot(move->translation, up) > level;
    if (!rises && move->pushes.begin < move->pushes.end) {
        const vec before = m->position;
        graze_mover_board_lifts(m, move->pushes, &move->path);
        move->result->pushed = vec_round(vec_add(vec_of(move->result->pushed), vec_sub(m->position, before)));
    }
    floor_contact floor = graze_mover_floor(m, last_floor);
    if (rises && vec_dot(move->translation, vec_of(floor.normal)) > level)
        floor.slot = NO_SLOT;
    if (floor.slot != NO_SLOT || rises || !m->is_grounded || snap == 0)
        return floor;
    const vec above = m->position;
    if (mover_advance(m, vec_scale(up, -snap - mover_skin(m))).found)
        floor = graze_mover_floor(m, last_floor);
    if (floor.slot == NO_SLOT)
        m->position = above;
    graze_path_add(&move->path, m);
    return floor;
}

/* A character that is pressed against a slope ends within rounding of where it was, and stays there, or it would creep
 * and shake. Only a place that floats hold exactly is worth so small a move. */
static bool has_gone_nowhere(const move_in_hand *move)
{
    const mover *m = move->mover;
    vec gone = vec_sub(m->position, move->path.points[move->path.free_count - 1]);
    double skin = mover_skin(m);
    return vec_dot(gone, gone) <= skin * skin && !vec_is_zero(vec_sub(vec_of(vec_round(m->position)), m->position));
}

/* Returns its floor. */
static floor_contact walk(move_in_hand *move)
{
    mover *m = move->mover;
    const graze_move_def *def = move->request->def;
    if (def->shove) {
        bool is_grounded = m->is_grounded;
        graze_displace_crates(m, move->translation, &move->filter, def->shove, move->result);
        load_character(move);
        m->is_grounded = is_grounded;
    }
    if (m->shape.thickness < 2 * THIN_CHARACTER * skin_at(&m->shape, box_magnitude(m->shape.range)) &&
        !vec_is_zero(move->translation))
        leave_padding(move);
    const vec from = m->position;
    const slide_def slide = {.may_step = def->step_height > 0 || def->corner_slip > 0,
                             .corner_slip = def->corner_slip,
                             .path = &move->path,
                             .result = move->result};
    bool is_stopped = graze_mover_slide(m, move->translation, &slide) > 0;

    floor_contact floor = {.slot = NO_SLOT};
    if (has_up(m))
        floor = settle(move, from);
    if (is_stopped && has_gone_nowhere(move))
        move->path.count = move->path.free_count;
    const vec end = m->position;
    graze_mover_land(m, &move->path);
    bool went_back = !vec_is_zero(vec_sub(end, m->position));
    if (has_up(m) && !(went_back && vec_length(vec_sub(end, m->position)) > m->shape.size / 64 + mover_skin(m)))
        return floor;
    m->footing = footing_for_floor(move);
    return has_up(m) ? graze_mover_floor(m, move->ground ? move->ground->floor.index : NO_SLOT) : floor;
}

static ground_state ground_on(const mover *m, const floor_contact *floor)
{
    const body_store *store = m->view.store;
    const graze_transform at = columns_transform(&store->shapes, floor->slot);
    graze_vec2 anchor = vec_round(untransform_vector(&at, vec_sub(floor->point, vec_of(at.position))));
    return (ground_state){store_handle(store, floor->slot),
                          store->records[floor->slot].teleports,
                          anchor,
                          transform_point(&at, anchor),
                          at.rotation,
                          vec_round(m->footing.up),
                          (float)m->footing.floor_cosine};
}

static move_outcome solve_enabled(move_in_hand *move)
{
    mover *m = move->mover;
    const move_request *request = move->request;
    const body_store *store = m->view.store;
    move->filter = graze_mover_follow(m, request->def);
    load_character(move);
    move->ground = ground_of_move(move);
    if (request->from)
        m->is_grounded = has_up(m) && graze_mover_floor(m, NO_SLOT).slot != NO_SLOT;
    else
        m->is_grounded = move->ground != NULL;
    if (!request->from && array_count(store->pushes) > 0)
        move->pushes = graze_store_pushes_of(store, request->slot);

    uint32_t squeezer;
    if (!follow_the_world(move, &squeezer))
        return report_stuck(move, squeezer);
    floor_contact floor = walk(move);
    if (floor.slot == NO_SLOT)
        return (move_outcome){NO_GROUND, false};
    if (!point_is_zero(request->def->up)) {
        move->result->on_floor = true;
        move->result->floor_normal = floor.normal;
        move->result->floor_body = store_handle(store, floor.slot);
        move->result->floor_piece = floor.piece;
    }
    return (move_outcome){ground_on(m, &floor), false};
}

move_outcome graze_solve_move(mover *m, body_view view, const move_request *request, graze_move_result *result)
{
    move_in_hand move;
    move.mover = m;
    move.request = request;
    move.result = result;
    move.start = request->from ? *request->from : columns_transform(&view.store->shapes, request->slot);
    move.translation = vec_of(request->translation);
    move.ground = NULL;
    move.pushes = (index_range){0, 0};
    graze_mover_start(m, view);
    start_again(&move);

    move_outcome outcome = {NO_GROUND, false};
    if (store_is_enabled(view.store, request->slot))
        outcome = solve_enabled(&move);
    else
        move.path.points[move.path.count++] = vec_of(point_add(move.start.position, request->translation));
    result->path_count = move.path.count;
    for (int32_t i = 0; i < move.path.count; i++)
        result->path[i] = vec_round(move.path.points[i]);
    result->position = move.path.count > 1 ? result->path[move.path.count - 1] : move.start.position;
    return outcome;
}
