/* Rounding a mover's position. The slide may leave it up to a skin inside an obstacle, and rounding moves each of its
 * vertices too. So the rounded shape is tested against each piece near it, and nudged out of the deepest. */
#include "character/land.h"

#include "narrow/burial.h"
#include "narrow/pair.h"

enum { MAX_NUDGES = 6 };

/* In skins: how far nudges may take it. */
#define NUDGE_RANGE 4
/* Of the coordinates: what a gap between float vertices can be off by in double. */
#define GAP_ERROR 0x1p-46

static bool is_within_2p24(float term, float largest)
{
    return term == 0 || fabsf(term) >= largest * 0x1p-24f;
}

/* Whether an overlap along this normal was worked out without rounding: it is a sum of four floats of like size. */
static bool is_exact_overlap(const piece *a, const piece *b, vec normal)
{
    if ((normal.x != 0 && normal.y != 0) || a->extra_count + b->extra_count > 0)
        return false;
    graze_vec2 on_a = piece_point(a, piece_support(a, normal)),
               on_b = piece_point(b, piece_support(b, vec_negate(normal)));
    float first = normal.y == 0 ? on_a.x : on_a.y, second = normal.y == 0 ? on_b.x : on_b.y;
    float largest = max_float(max_float(fabsf(first), fabsf(second)), max_float(a->radius, b->radius));
    return is_within_2p24(first, largest) && is_within_2p24(second, largest) && is_within_2p24(a->radius, largest) &&
           is_within_2p24(b->radius, largest);
}

static double gap_error(const piece *a, const piece *b)
{
    return GAP_ERROR * ((double)box_magnitude(a->bounds) + box_magnitude(b->bounds));
}

static double rough_overlap(const piece *a, const piece *b, vec normal)
{
    return graze_overlap_along(a, b, normal) + piece_roughness(a) + piece_roughness(b);
}

/* ---- Where it starts. ---- */

typedef struct start_check {
    const mover *mover;
    vec position;
    const piece *placed;
} start_check;

/* False is only a suspicion. */
static bool is_surely_clear(void *context, const obstacle *o)
{
    const start_check *check = context;
    if (piece_is_one_way(&o->piece))
        return true;
    obstacle_gap nearest = graze_obstacle_gap(o, check->position);
    if (nearest.gap > o->skin)
        return true;
    double overlap = rough_overlap(&o->piece, check->placed, nearest.normal);
    bool has_area = piece_has_area(&o->piece) && piece_has_area(check->placed);
    return overlap < -gap_error(&o->piece, check->placed) ||
           (overlap <= 0 && has_area && is_exact_overlap(&o->piece, check->placed, nearest.normal));
}

static bool is_clear_exactly(void *context, uint32_t slot, child found)
{
    (void)slot;
    const placed_shape *own = context;
    if (piece_is_one_way(found.piece))
        return true;
    graze_relation relation = graze_piece_relation(found.piece, &own->whole);
    return relation == GRAZE_SEPARATE ||
           (relation == GRAZE_TOUCHING && !graze_is_buried(found, (child){own, &own->whole}));
}

bool graze_mover_is_free(mover *m, graze_vec2 position)
{
    child_storage placed;
    mover_place(m, position, &placed);
    if (graze_mover_visit_near(m, vec_of(position), 0, is_surely_clear,
                               &(start_check){m, vec_of(position), &placed.piece}))
        return true;
    placed_shape own = placed_of_piece(placed.piece);
    const swept_box where = swept_box_at(placed.piece.bounds);
    return graze_mover_search(m, &where, is_clear_exactly, &own);
}

/* ---- Where it ends. ---- */

typedef struct end_check {
    mover *mover;
    const piece *placed;
    double offset; /* of that from the mover's position, at most */
    double depth;  /* of the deepest overlap; negative if there is none */
    vec normal;
} end_check;

/* For a gap that is too near zero to call. A shape without area must not come to rest on a segment, from where it
 * could leave by either side. */
static bool only_touches(const obstacle *o, const piece *placed, const obstacle_gap *nearest, double overlap)
{
    if (o->padding > 0 && nearest->gap + o->padding > gap_error(&o->piece, placed))
        return false;
    return is_exact_overlap(&o->piece, placed, nearest->normal)
               ? overlap <= 0
               : graze_piece_relation(&o->piece, placed) != GRAZE_OVERLAPPING;
}

/* The rounded shape must be on the side of the piece that the position is, so not even a point can round through. */
static bool check_end(void *context, const obstacle *o)
{
    end_check *check = context;
    obstacle_gap nearest = graze_obstacle_gap(o, check->mover->position);
    if (nearest.gap > check->offset + o->skin)
        return true;
    plane_set planes;
    if (!piece_is_one_way(&o->piece)) {
        if (is_deep_in(o, nearest.gap))
            return false;
    } else if (!graze_mover_planes(check->mover, o, check->mover->position, &nearest, &planes) ||
               !planes.items[0].is_surface) {
        return true;
    }
    double overlap = rough_overlap(&o->piece, check->placed, nearest.normal),
           error = gap_error(&o->piece, check->placed);
    if (overlap < -error || (overlap <= error && only_touches(o, check->placed, &nearest, overlap)))
        return true;
    overlap = max_double(overlap, 0);
    if (overlap > check->depth ||
        (overlap == check->depth && point_before(vec_round(nearest.normal), vec_round(check->normal)))) {
        check->depth = overlap;
        check->normal = nearest.normal;
    }
    return true;
}

/* Out by the depth, and by as much of a float step as it takes to get there. Off a face along an axis the depth alone
 * is tried first, so that a gap which fits exactly is found. */
static vec nudge_for(const mover *m, const end_check *check, graze_vec2 position, int32_t nudges)
{
    vec away = away_from(m, check->normal);
    const graze_aabb *bounds = &check->placed->bounds;
    float x = max_float(fabsf(position.x), max_float(fabsf(bounds->min.x), fabsf(bounds->max.x)));
    float y = max_float(fabsf(position.y), max_float(fabsf(bounds->min.y), fabsf(bounds->max.y)));
    vec step = {away.x == 0 ? 0 : check->normal.x * x, away.y == 0 ? 0 : check->normal.y * y};
    bool is_on_axis = check->normal.x == 0 || check->normal.y == 0;
    double spare = (nudges + !is_on_axis) * (FLOAT_ROUNDING * (fabs(step.x) + fabs(step.y)) + FLT_MIN);
    return vec_scale(away, check->depth + spare);
}

bool graze_mover_round(mover *m, graze_vec2 *out)
{
    graze_vec2 position = vec_round(m->position);
    double skin = mover_skin(m),
           range = NUDGE_RANGE * max_double(skin, skin_at(&m->shape, box_magnitude(m->shape.range)));
    for (int32_t nudges = 0; nudges < MAX_NUDGES && check_point(position) == GRAZE_OK; nudges++) {
        vec offset = vec_sub(vec_of(position), m->position);
        child_storage placed;
        mover_place(m, position, &placed);
        end_check check = {m, &placed.piece, fabs(offset.x) + fabs(offset.y) + skin / 4, -1, {0, 0}};
        if (check.offset > range / (has_up(m) ? m->footing.floor_cosine : 1) ||
            !graze_mover_visit_near(m, m->position, check.offset, check_end, &check))
            return false;
        if (check.depth < 0) {
            *out = position;
            return true;
        }
        position = vec_round(vec_add(vec_of(position), nudge_for(m, &check, position, nudges)));
    }
    return false;
}

graze_vec2 graze_mover_land(mover *m, move_path *path)
{
    graze_vec2 position;
    /* The steps back double, since a narrow wedge may have no room for a long way. */
    for (double back = mover_skin(m) / 2; path->count > path->free_count; back *= 2) {
        if (graze_mover_round(m, &position)) {
            path->points[path->count - 1] = vec_of(position);
            break;
        }
        vec before = path->points[path->count - 2], leg = vec_sub(before, m->position);
        double length = vec_length(leg);
        m->position = length > back ? vec_along(m->position, leg, back / length) : before;
        path->count -= length <= back;
    }
    path->free_count = path->count;
    return vec_round(path->points[path->count - 1]);
}
