/* Rounding a mover's position. The slide may leave it up to a skin inside an obstacle, and rounding moves each of its
 * vertices too. So the rounded shape is tested against each piece near it, and nudged out of the deepest. */
#include "character/land.h"

#include "narrow/pair.h"

/* Each goes a float step further than the last, and a corner takes some for either side. */
enum { MAX_NUDGES = 6 };

/* In skins: how far nudges may take it. */
#define NUDGE_RANGE 4
/* In skins: more than rounding moves a vertex by. It is also the first step back along the path. */
#define VERTEX_SKINS 0.25
/* Of the coordinates: what a gap between float vertices can be off by in double. */
#define GAP_ERROR 0x1p-46
/* Of the largest term. The bits of four floats that are no smaller span 24 + 24 + 2 places, which double holds. */
#define LEAST_EXACT_TERM 0x1p-24

/* Of a piece and the mover's shape as the world would round it, along a normal out of the piece. */
typedef struct rounded_overlap {
    double depth; /* negative if they are apart */
    double error; /* 0 if it was worked out without rounding */
} rounded_overlap;

static bool adds_exactly(double term, double largest)
{
    return term == 0 || fabs(term) >= largest * LEAST_EXACT_TERM;
}

GRAZE_INLINE rounded_overlap overlap_at(const mover *m, const piece *p, graze_vec2 position, vec normal)
{
    const graze_transform at = {position, m->start.rotation, m->start.scale};
    double top = -DBL_MAX, bottom = DBL_MAX, radius = m->shape.hull.radius;
    for (int32_t i = 0; i < p->count + p->extra_count; i++)
        top = max_double(top, vec_dot(normal, vec_of(piece_point(p, i))));
    for (int32_t i = 0; i < m->local.polygon.count; i++)
        bottom = min_double(bottom, vec_dot(normal, vec_of(transform_point(&at, m->local.polygon.points[i]))));
    rounded_overlap overlap = {top - bottom + p->radius + radius,
                               GAP_ERROR *
                                   (box_magnitude(p->bounds) + point_magnitude(position) + (double)m->shape.magnitude)};
    if (fabs(overlap.depth) > overlap.error || (normal.x != 0 && normal.y != 0))
        return overlap;
    /* Along an axis it is a sum of four floats, which double holds if they are of like size. */
    double largest = max_double(max_double(fabs(top), fabs(bottom)), max_double(p->radius, radius));
    if (adds_exactly(top, largest) && adds_exactly(bottom, largest) && adds_exactly(p->radius, largest) &&
        adds_exactly(radius, largest))
        overlap.error = 0;
    return overlap;
}

/* ---- Where it starts. ---- */

typedef struct start_check {
    const mover *mover;
    graze_vec2 position;
} start_check;

/* False is only a suspicion. */
GRAZE_INLINE bool is_surely_clear(void *context, obstacle *o)
{
    const start_check *check = context;
    if (piece_is_one_way(&o->piece))
        return true;
    const obstacle_gap *nearest = obstacle_gap_at(o, vec_of(check->position));
    if (nearest->gap > o->skin)
        return true;
    rounded_overlap overlap = overlap_at(check->mover, &o->piece, check->position, nearest->normal);
    /* What only touches may yet be buried on a seam, if either is thin. */
    return overlap.depth < -overlap.error ||
           (overlap.depth == 0 && overlap.error == 0 && o->padding == 0 && piece_has_area(&o->piece));
}

static bool is_clear_exactly(void *context, uint32_t slot, child found)
{
    (void)slot;
    const placed_shape *own = context;
    return !solids_overlap(found, (child){own, &own->whole});
}

static GRAZE_NOINLINE bool is_free_exactly(mover *m, graze_vec2 position)
{
    child_storage placed;
    mover_place(m, position, &placed);
    placed_shape own = placed_of_piece(placed.piece);
    const swept_box where = swept_box_at(placed.piece.bounds);
    return graze_mover_search(m, &where, is_clear_exactly, &own);
}

bool graze_mover_is_free(mover *m, graze_vec2 position)
{
    return mover_visit_near(m, vec_of(position), 0, is_surely_clear, &(start_check){m, position}) ||
           is_free_exactly(m, position);
}

/* ---- Where it ends. ---- */

typedef struct end_check {
    mover *mover;
    graze_vec2 position;
    double offset; /* of that from the mover's position, at most */
    double depth;  /* of the deepest overlap; negative if there is none */
    vec normal;
} end_check;

/* For a gap that is too near zero to call. A shape without area must not come to rest on a segment, from where it
 * could leave by either side. */
static GRAZE_NOINLINE bool only_touches(const end_check *check, const obstacle *o, double gap, rounded_overlap overlap)
{
    if (o->padding > 0 && gap + o->padding > GAP_ERROR * box_magnitude(o->piece.bounds))
        return false;
    if (overlap.error == 0)
        return true;
    child_storage placed;
    mover_place(check->mover, check->position, &placed);
    return graze_piece_relation(&o->piece, &placed.piece) != GRAZE_OVERLAPPING;
}

/* The rounded shape must be on the side of the piece that the position is, so not even a point can round through. */
static bool check_end(void *context, obstacle *o)
{
    end_check *check = context;
    const obstacle_gap *nearest = obstacle_gap_at(o, check->mover->position);
    if (nearest->gap > check->offset + o->skin)
        return true;
    plane_set planes;
    if (!piece_is_one_way(&o->piece)) {
        if (is_deep_in(o, nearest->gap))
            return false;
    } else if (!planes_holding(check->mover, o, check->mover->position, nearest, &planes) ||
               !planes.items[0].is_surface) {
        return true;
    }
    rounded_overlap overlap = overlap_at(check->mover, &o->piece, check->position, nearest->normal);
    if (overlap.depth < -overlap.error ||
        (overlap.depth <= overlap.error && only_touches(check, o, nearest->gap, overlap)))
        return true;
    double depth = max_double(overlap.depth, 0);
    if (is_deeper(depth, nearest->normal, check->depth, check->normal)) {
        check->depth = depth;
        check->normal = nearest->normal;
    }
    return true;
}

/* Out by the depth, and by as much of a float step as it takes to get there. Off a face along an axis the depth alone
 * is tried first, so that a gap which fits exactly is found. */
static vec nudge_for(const mover *m, const end_check *check, graze_vec2 position, int32_t nudges)
{
    vec away = away_from(m, check->normal);
    const graze_aabb *own = &m->shape.hull.bounds,
                     bounds = {point_add(own->min, position), point_add(own->max, position)};
    float x = max_float(fabsf(position.x), max_float(fabsf(bounds.min.x), fabsf(bounds.max.x)));
    float y = max_float(fabsf(position.y), max_float(fabsf(bounds.min.y), fabsf(bounds.max.y)));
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
        end_check check = {m, position, fabs(offset.x) + fabs(offset.y) + VERTEX_SKINS * skin, -1, {0, 0}};
        if (check.offset * m->floors.least_cosine > range ||
            !mover_visit_near(m, m->position, check.offset, check_end, &check))
            return false;
        if (check.depth < 0) {
            *out = position;
            /* A shape without area only touches the pieces on either side of a seam. */
            return piece_has_area(&m->shape.hull) || is_free_exactly(m, position);
        }
        position = vec_round(vec_add(vec_of(position), nudge_for(m, &check, position, nudges)));
    }
    return false;
}

graze_vec2 graze_mover_land(mover *m, move_path *path)
{
    graze_vec2 position;
    /* The steps back double, since a narrow wedge may have no room for a long way. */
    for (double back = 0; path->count > path->free_count;) {
        if (graze_mover_round(m, &position)) {
            path->points[path->count - 1] = vec_of(position);
            break;
        }
        back = max_double(2 * back, VERTEX_SKINS * mover_skin(m));
        vec before = path->points[path->count - 2], leg = vec_sub(before, m->position);
        double length = vec_length(leg);
        m->position = length > back ? vec_along(m->position, leg, back / length) : before;
        if (length <= back) {
            path->count--;
            back = 0;
        }
    }
    path->free_count = path->count;
    return vec_round(path->points[path->count - 1]);
}
