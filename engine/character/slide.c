/* The slide: cast, touch, deflect, and again with what is left.
 *
 * Each leg starts from the wished-for translation, less the share that has been used. The planes that oppose that wish
 * each bend it their own way, and the leg takes the best of those ways that no contact blocks. If there is none, the
 * mover has come to rest.
 */
#include "character/slide.h"

enum {
    MAX_LEGS = 48,
    MAX_STALLS = 4, /* legs in a row that get nowhere */
    PATH_SPARE = 6  /* for a step, a lift and a snap after the last leg */
};

/* A wish that is bent to less than this share of itself was square to the plane, but for its own rounding. */
#define HEAD_ON (4 * FLT_EPSILON)
/* A push goes at most this many times as far as the solid did. In a sharper wedge the character is stuck. */
#define MOST_PUSH_GAIN 4.0
/* Hits in a row whose normals are this near, as a cosine, are on one surface. It is 0.1 degrees. */
#define SAME_SURFACE (1 - 0x1.8p-20)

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

/* ---- Deflecting. ---- */

static vec deflect_push(vec wish, vec normal)
{
    vec bent = across(wish, normal);
    double squared = vec_dot(bent, bent), whole = vec_dot(wish, wish);
    return squared * MOST_PUSH_GAIN * MOST_PUSH_GAIN > whole ? vec_scale(bent, whole / squared) : (vec){0, 0};
}

/* The edge of a step bears the character, but walking into it is a matter for graze_step_up. */
static bool walks_on(const mover *m, const contact_plane *plane, vec wish)
{
    return plane->is_floor && (is_floor(m, plane->normal) ||
                               vec_dot(across(wish, m->footing.up), plane->normal) >= -HEAD_ON * vec_length(wish));
}

/* What becomes of a wish along a plane. */
static vec deflect(const mover *m, vec wish, const contact_plane *plane, bool is_walked_on)
{
    vec normal = plane->normal, up = m->footing.up, bent;
    double rise = vec_dot(wish, up), lean = vec_dot(normal, up);
    if (is_walked_on) {
        vec level = across(wish, up);
        bent = vec_along(level, up, -vec_dot(level, normal) / lean);
    } else {
        bent = across(wish, normal);
        /* Walking into a slope that is too steep must not climb it. */
        if (lean > 0 && vec_dot(bent, up) > max_double(rise, 0))
            bent = rise < 0 ? across(vec_scale(up, rise), normal) : vec_scale(up, rise);
    }
    if (vec_dot(bent, bent) <= HEAD_ON * HEAD_ON * vec_dot(wish, wish))
        return (vec){0, 0};
    /* Most of the wish may have cancelled, and left its rounding behind. */
    return vec_dot(bent, normal) < 0 ? across(bent, normal) : bent;
}

/* How a mover goes on from its contacts. */
typedef struct deflection {
    vec heading;                /* zero if it rests */
    uint32_t met;               /* a bit for each contact that it has run into */
    const contact_plane *along; /* the one plane that decided it; NULL if it took several */
} deflection;

static uint32_t contacts_blocking(const contact_set *contacts, vec direction)
{
    vec unit = vec_scale(direction, 1 / vec_length(direction));
    uint32_t bits = 0;
    for (int32_t i = 0; i < contacts->count; i++)
        bits |= (uint32_t)planes_block(&contacts->items[i].planes, unit) << i;
    return bits;
}

/* The best way is along an exposed plane, then along a floor, and then the one that is nearest to the wish. A buried
 * plane is still a way round the arc at the top of a hill, where it lies within a skin of the next piece's edge. */
static deflection choose_heading(const mover *m, const contact_set *contacts, vec wish, bool is_push)
{
    uint32_t opposing = contacts_blocking(contacts, wish), met = opposing;
    deflection best = {opposing ? (vec){0, 0} : wish, 0, NULL};
    double least = DBL_MAX;
    int32_t best_rank = 0;
    for (uint32_t left = opposing; left; left &= left - 1) {
        const plane_set *planes = &contacts->items[lowest_bit(left)].planes;
        for (const contact_plane *p = planes->items; p < planes->items + planes->count; p++) {
            bool is_walked_on = !is_push && walks_on(m, p, wish);
            int32_t rank = 2 * p->is_surface + is_walked_on;
            if (rank < best_rank || !(p->is_surface || p->is_round))
                continue;
            vec bent = is_push ? deflect_push(wish, p->normal) : deflect(m, wish, p, is_walked_on);
            uint32_t blocking = vec_is_zero(bent) ? 0 : contacts_blocking(contacts, bent);
            double loss = vec_dot(vec_sub(bent, wish), vec_sub(bent, wish));
            met |= blocking;
            if (blocking || (vec_is_zero(bent) && !is_walked_on) || (rank == best_rank && loss >= least))
                continue;
            best = (deflection){bent, 1u << lowest_bit(left), p};
            least = loss;
            best_rank = rank;
        }
    }
    best.met = best.along ? best.met : met;
    return best;
}

/* The plane of a contact that was run into; NULL if all are buried. */
static const contact_plane *plane_met(const mover_contact *contact, const deflection *turn, vec wish)
{
    return turn->along ? turn->along : squarest_plane(contact, wish);
}

/* ---- The slide. ---- */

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
        if (vec_dot(vec_of(result->hits[i].normal), vec_of(normal)) >= SAME_SURFACE)
            return;
    if (result->hit_count == GRAZE_MAX_MOVE_HITS)
        return;
    graze_hit *hit = &result->hits[result->hit_count++];
    hit->found = true;
    hit->body = store_handle(m->view.store, contact->slot);
    hit->piece = contact->id.index;
    hit->point = vec_round(contact->point);
    hit->normal = normal;
    hit->fraction = (float)(1 - s->left);
}

static void record_hits(slide *s, const deflection *turn, vec wish)
{
    bool has_any = false;
    for (uint32_t left = turn->met; left; left &= left - 1) {
        const mover_contact *contact = &s->contacts.items[lowest_bit(left)];
        const contact_plane *plane = plane_met(contact, turn, wish);
        if (plane)
            record_hit(s, contact, plane, wish);
        has_any |= plane != NULL;
    }
    /* In a pocket that fits exactly, each plane is buried in the next obstacle. */
    const mover_contact *first = turn->met ? &s->contacts.items[lowest_bit(turn->met)] : NULL;
    if (first && !has_any)
        record_hit(s, first, first->planes.items, wish);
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
    vec forward = across(wish, m->footing.up);
    if (!s->def->may_step || m->step_height == 0 || vec_dot(wish, m->footing.up) > HEAD_ON * vec_length(wish) ||
        vec_dot(forward, normal) >= 0 || !(m->is_grounded || has_floor_contact(&s->contacts)))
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
    vec level = across(wish, m->footing.up), upright = vec_sub(wish, level);
    bool is_rising = vec_dot(wish, m->footing.up) > 0;
    bool is_upright = is_floor(m, vec_negate(normal)) || vec_dot(upright, upright) > vec_dot(level, level);
    vec forward = is_upright ? upright : level;
    if (s->def->corner_slip == 0 || (is_upright && !is_rising) || vec_dot(forward, normal) >= 0 ||
        !graze_slip_past(m, forward, is_upright ? level : (vec){0, 0}, s->def->corner_slip))
        return false;
    graze_path_add(s->def->path, m);
    /* It gets a hold first, or the rest of the wish could take it back into the corner. */
    double share = min_double(2 * mover_skin(m) / vec_length(forward), 1);
    share *= mover_advance(m, vec_scale(forward, share)).fraction;
    s->left *= 1 - share;
    return true;
}

/* From where a leg has ended, the next. Zero if there is none. */
static vec next_heading(slide *s, vec last_heading)
{
    vec wish = vec_scale(s->translation, s->left);
    graze_mover_touch(s->mover, vec_scale(last_heading, 1 / vec_length(last_heading)), &s->contacts);
    deflection turn = choose_heading(s->mover, &s->contacts, wish, s->def->is_push);
    const contact_plane *wall = s->def->may_step ? wall_met(s, &turn, wish) : NULL;
    if (wall && (steps_up(s, wish, wall->normal) || slips_past(s, wish, wall->normal)))
        return vec_scale(s->translation, s->left);
    if (turn.met)
        record_hits(s, &turn, wish);
    else /* only the bent way ran into this */
        record_hits(s, &(deflection){.met = contacts_blocking(&s->contacts, last_heading)}, last_heading);
    return turn.heading;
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
        heading = next_heading(&s, heading);
        if (vec_is_zero(heading))
            break;
    }
    return s.left;
}

/* ---- The floor. ---- */

static floor_contact floor_of(const mover_contact *contact, graze_vec2 normal)
{
    return (floor_contact){contact->slot, contact->id.index, normal, contact->point, contact->is_corner};
}

/* An edge is a truer floor than a corner, and then the more level plane is. */
static const contact_plane *floor_plane_of(const mover *m, const mover_contact *contact)
{
    const contact_plane *best = NULL;
    for (const contact_plane *p = contact->planes.items; p < contact->planes.items + contact->planes.count; p++) {
        if (p->is_surface && p->is_floor &&
            (!best ||
             (p->is_edge != best->is_edge ? p->is_edge : vec_dot(vec_sub(p->normal, best->normal), m->footing.up) > 0)))
            best = p;
    }
    return best;
}

floor_contact graze_mover_floor(mover *m, uint32_t last_slot)
{
    const vec down = vec_negate(m->footing.up);
    contact_set contacts;
    m->wish = down;
    graze_mover_touch(m, down, &contacts);
    floor_contact floor = {.slot = NO_SLOT};
    double off_center = DBL_MAX;
    for (const mover_contact *c = contacts.items; c < contacts.items + contacts.count && c->is_blocking; c++) {
        const contact_plane *plane = floor_plane_of(m, c);
        if (plane && (floor.slot == NO_SLOT ||
                      (c->slot == last_slot && floor.slot != last_slot && c->off_center <= off_center))) {
            floor = floor_of(c, told_normal(m, c, plane));
            off_center = c->off_center;
        }
    }
    /* Walls that hold it up between them are a level floor, or it could never jump out. */
    if (floor.slot == NO_SLOT && contacts.count > 1 && vec_is_zero(choose_heading(m, &contacts, down, false).heading))
        floor = floor_of(contacts.items, vec_round(m->footing.up));
    return floor;
}
