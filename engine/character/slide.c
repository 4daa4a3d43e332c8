/* The slide: cast, touch, deflect, and again with what is left.
 *
 * Each leg starts from the wished-for translation, less the share that has been used, and not from the leg before. So
 * no error grows from leg to leg, and a corner cannot turn the mover back.
 */
#include "character/deflect.h"

enum {
    MAX_LEGS = 48,  /* so that a move has a bounded cost */
    MAX_STALLS = 4, /* legs in a row that get nowhere */
    PATH_SPARE = 6  /* for a step, a lift and a snap after the last leg */
};

/* Directions this near are those of one surface, whose pieces have each been rounded. It is 0.1 degrees. */
#define SAME_SURFACE_SINE 0.00175

void graze_path_add(move_path *path, const mover *m)
{
    if (!path)
        return;
    vec *last = &path->points[path->count - 1], leg = vec_sub(m->position, *last);
    if (vec_is_zero(leg))
        return;
    /* A corner that is within a skin of the straight way is none. */
    if (path->count > path->free_count) {
        vec before = vec_sub(*last, last[-1]), both = vec_add(before, leg);
        double aside = vec_cross(before, both), skin = mover_skin(m);
        if (aside * aside <= skin * skin * vec_dot(both, both) && vec_dot(before, both) >= -skin * skin &&
            vec_dot(leg, both) >= 0)
            path->count--;
    }
    path->count = min_int(path->count + 1, GRAZE_MAX_MOVE_PATH);
    path->points[path->count - 1] = m->position;
}

typedef struct slide {
    mover *mover;
    const slide_def *def;
    vec translation;
    double left;       /* the share of it that has not been used */
    int32_t first_hit; /* of those that it has met without getting any further */
    contact_set contacts;
} slide;

static void record_hit(slide *s, const mover_contact *contact, const contact_plane *plane, vec wish)
{
    mover *m = s->mover;
    graze_move_result *result = s->def->result;
    bool is_walked_on = walks_on(m, plane, wish), is_ceiling = is_floor(m, vec_negate(plane->normal));
    m->is_grounded |= plane->is_floor;
    if (!result)
        return;
    result->on_ceiling |= is_ceiling;
    result->on_wall |= !is_ceiling && !is_walked_on;
    graze_vec2 normal = is_walked_on ? told_normal(m, contact, plane) : vec_round(plane->normal);
    for (int32_t i = s->first_hit; i < result->hit_count; i++)
        if (vec_dot(vec_of(result->hits[i].normal), vec_of(normal)) >= 1 - SAME_SURFACE_SINE * SAME_SURFACE_SINE / 2)
            return;
    if (result->hit_count == GRAZE_MAX_MOVE_HITS)
        return;
    const graze_body body = store_handle(m->view.store, contact->slot);
    result_add_hit(result, &(graze_hit){true, false, body, contact->id.index, vec_round(contact->point), normal,
                                        (float)(1 - s->left)});
}

static void record_hits(slide *s, const deflection *turn, vec wish)
{
    const mover_contact *buried = NULL;
    bool is_explained = turn->along != NULL;
    for (uint32_t left = turn->met; left; left &= left - 1) {
        const mover_contact *contact = &s->contacts.items[lowest_bit(left)];
        const contact_plane *plane = plane_met(contact, turn, wish);
        if (plane)
            record_hit(s, contact, plane, wish);
        else if (!buried && !contact->planes.items[0].is_floor)
            buried = contact;
        is_explained |= plane && !walks_on(s->mover, plane, wish);
    }
    /* In a pocket that fits exactly, the wall's planes are all buried in the floor and the ceiling. */
    if (buried && !is_explained && vec_is_zero(turn->heading))
        record_hit(s, buried, buried->planes.items, wish);
}

/* The first plane that it has run into and does not walk on; NULL if there is none. */
static const contact_plane *wall_met(const slide *s, const deflection *turn, vec wish)
{
    for (uint32_t left = turn->met; left; left &= left - 1) {
        const contact_plane *plane = plane_met(&s->contacts.items[lowest_bit(left)], turn, wish);
        if (plane && !walks_on(s->mover, plane, wish))
            return plane;
    }
    return NULL;
}

static bool has_floor_contact(const contact_set *contacts)
{
    for (const mover_contact *c = contacts->items; c < contacts->items + contacts->count; c++)
        for (const contact_plane *p = c->planes.items; p < c->planes.items + c->planes.count; p++)
            if (p->is_surface && p->is_floor)
                return true;
    return false;
}

static bool steps_up(slide *s, vec wish, vec normal)
{
    mover *m = s->mover;
    vec forward = across(wish, m->floors.up);
    double noise = DIRECTION_ROUNDING * vec_length(wish);
    if (m->step_height == 0 || vec_dot(wish, m->floors.up) > noise || vec_dot(forward, normal) >= -noise ||
        !(m->is_grounded || has_floor_contact(&s->contacts)))
        return false;
    m->is_grounded = true;
    double share = graze_step_up(m, forward, s->def->path);
    s->left *= 1 - share;
    return share > 0;
}

/* A head bump slips sideways, and a dash up or down. Seen from above it slips across its own way. */
static bool slips_past(slide *s, vec wish, vec normal)
{
    mover *m = s->mover;
    vec level = across(wish, m->floors.up), upright = vec_sub(wish, level);
    bool is_rising = vec_dot(wish, m->floors.up) > 0;
    bool is_upright = is_floor(m, vec_negate(normal)) || vec_dot(upright, upright) > vec_dot(level, level);
    vec forward = is_upright ? upright : level;
    bool drifts = is_upright && vec_length(level) > DIRECTION_ROUNDING * vec_length(wish);
    if (s->def->corner_slip == 0 || (is_upright && !is_rising) || vec_dot(forward, normal) >= 0 ||
        !graze_slip_past(m, forward, drifts ? level : (vec){0, 0}, s->def->corner_slip))
        return false;
    graze_path_add(s->def->path, m);
    /* It gets a hold first, or the rest of the wish could take it back into the corner. */
    double share = min_double(CLEAR_SKINS * mover_skin(m) / vec_length(forward), 1);
    share *= mover_advance(m, vec_scale(forward, share)).fraction;
    s->left *= 1 - share;
    return true;
}

/* From the contacts where a leg has ended, the next. Zero if there is none. */
static vec next_heading(slide *s, vec last_heading)
{
    vec wish = vec_scale(s->translation, s->left);
    deflection turn = graze_choose_heading(s->mover, &s->contacts, wish, s->def->is_push);
    const contact_plane *wall = s->def->takes_detours ? wall_met(s, &turn, wish) : NULL;
    if (wall && (steps_up(s, wish, wall->normal) || slips_past(s, wish, wall->normal)))
        return vec_scale(s->translation, s->left);
    if (turn.met)
        record_hits(s, &turn, wish);
    else /* only the bent way ran into this */
        record_hits(s, &(deflection){.heading = wish, .met = contacts_blocking(&s->contacts, last_heading)},
                    last_heading);
    return turn.heading;
}

/* Gravity presses a character on its floor in every move, so the first leg would have no length. */
static bool is_held_at_once(slide *s)
{
    graze_mover_touch(s->mover, s->translation, &s->contacts);
    const mover_contact *first = s->contacts.items;
    return s->contacts.count > 0 && first->is_blocking && first->is_snug;
}

double graze_mover_slide(mover *m, vec translation, const slide_def *def)
{
    slide s;
    s.mover = m;
    s.def = def;
    s.translation = m->wish = translation;
    s.left = 1;
    s.first_hit = def->result ? def->result->hit_count : 0;
    vec heading = translation;
    if (def->is_on_floor && is_held_at_once(&s)) {
        heading = next_heading(&s, heading);
        if (vec_is_zero(heading))
            return s.left;
    }
    for (int32_t legs = 0, stalls = 0; legs < MAX_LEGS && stalls < MAX_STALLS; legs++) {
        mover_cast leg = mover_advance(m, heading);
        graze_path_add(def->path, m);
        if (!leg.found)
            return 0;
        s.left *= 1 - leg.fraction;
        if (s.left == 0 || (def->path && def->path->count > GRAZE_MAX_MOVE_PATH - PATH_SPARE))
            break;
        stalls = leg.fraction > 0 ? 0 : stalls + 1;
        if (def->result && leg.fraction * vec_length(heading) > mover_skin(m))
            s.first_hit = max_int(def->result->hit_count - 1, s.first_hit);
        graze_mover_touch(m, heading, &s.contacts);
        heading = next_heading(&s, heading);
        if (vec_is_zero(heading))
            break;
    }
    return s.left;
}
