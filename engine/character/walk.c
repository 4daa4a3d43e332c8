/* The second half of a move: the character's own translation, from a place where it is free. */
#include "character/carry.h"
#include "character/displace.h"
#include "character/land.h"
#include "character/steps.h"

/* Of its size. If it finds room in floats only this far back along its path, its floor may be another. */
#define LONG_RETREAT (1.0 / 64)
/* In skins. It is twice the limit for padding, since each obstacle has a skin of its own. */
#define MAYBE_THIN (2 * THIN_CHARACTER)

static uint32_t last_floor(const move_in_hand *move)
{
    return move->ground ? move->ground->floor.index : NO_SLOT;
}

static void shove_crates(move_in_hand *move)
{
    mover *m = move->mover;
    const bool is_grounded = m->is_grounded;
    graze_displace_crates(m, move->translation, &move->filter, move->request->def->shove, move->result);
    graze_load_character(move);
    m->is_grounded = is_grounded;
}

static bool may_be_padded(const silhouette *shape)
{
    return shape->thickness < MAYBE_THIN * skin_at(shape, box_magnitude(shape->range));
}

/* Above the lowest place of its slide. */
static double height_climbed(const move_in_hand *move, vec from, int32_t first_point)
{
    const mover *m = move->mover;
    double most = max_double(vec_dot(vec_sub(m->position, from), m->floors.up), 0);
    for (int32_t i = first_point; i < move->path.count; i++)
        most = max_double(most, vec_dot(vec_sub(m->position, move->path.points[i]), m->floors.up));
    return most;
}

/* What a slope has lifted it by is taken back past the top, so that a hill is no ramp to fly off. A move up leaves the
 * floor, unless it was running up that very floor. */
static floor_contact settle(move_in_hand *move, double climbed)
{
    mover *m = move->mover;
    const vec up = m->floors.up;
    double level = DIRECTION_ROUNDING * (fabs(move->translation.x) + fabs(move->translation.y));
    double snap = move->request->def->snap_distance + climbed;
    bool rises = vec_dot(move->translation, up) > level;
    if (!rises && move->pushes.begin < move->pushes.end) {
        const vec before = m->position;
        graze_mover_board_lifts(m, move->pushes, &move->path);
        move->result->pushed = vec_round(vec_add(vec_of(move->result->pushed), vec_sub(m->position, before)));
    }
    floor_contact floor = graze_mover_floor(m, last_floor(move));
    if (rises && vec_dot(move->translation, vec_of(floor.normal)) > level)
        floor.slot = NO_SLOT;
    if (floor.slot != NO_SLOT || rises || !m->is_grounded || snap == 0)
        return floor;
    const vec above = m->position;
    if (mover_advance(m, vec_scale(up, -snap - mover_skin(m))).found)
        floor = graze_mover_floor(m, last_floor(move));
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

floor_contact graze_walk(move_in_hand *move)
{
    mover *m = move->mover;
    const graze_move_def *def = move->request->def;
    if (def->shove)
        shove_crates(move);
    /* A point that was put right on a floor is inside the padding, where it would meet the side of the next piece's. */
    if (may_be_padded(&m->shape) && !vec_is_zero(move->translation))
        graze_mover_rise(m, CLEAR_SKINS * mover_skin(m), &move->path);

    const vec from = m->position;
    const int32_t first_point = move->path.count;
    const slide_def slide = {.is_on_floor = m->is_grounded,
                             .takes_detours = def->step_height > 0 || def->corner_slip > 0,
                             .corner_slip = def->corner_slip,
                             .path = &move->path,
                             .result = move->result};
    const bool is_stopped = graze_mover_slide(m, move->translation, &slide) > 0;
    floor_contact floor = has_up(m) ? settle(move, height_climbed(move, from, first_point)) : NO_FLOOR;

    if (is_stopped && has_gone_nowhere(move))
        move->path.count = move->path.free_count;
    const vec end = m->position;
    graze_mover_land(m, &move->path);
    const vec retreat = vec_sub(end, m->position);
    if (has_up(m) && (vec_is_zero(retreat) || vec_length(retreat) <= LONG_RETREAT * m->shape.size + mover_skin(m)))
        return floor;
    m->floors = rule_for_floor(move);
    return has_up(m) ? graze_mover_floor(m, last_floor(move)) : NO_FLOOR;
}
