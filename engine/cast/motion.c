/* Time of impact of whole shapes. Without turning it is a cast. Otherwise time is cut into windows that are short
 * enough for few pairs of pieces to come near each other, and each of those pairs is advanced alone. */
#include "cast/motion.h"

#include "math/angle.h"
#include "narrow/burial.h"

enum {
    WINDOW_PAIRS = 32, /* more than this halves a window, */
    MAX_HALVINGS = 12  /* but only so often */
};

/* Of a motion. A shape that skims along inside another would else take steps without end to come out. */
#define LEAST_LEAVING_STEP 0x1p-10
/* In slacks. What picks the pairs to advance looks this much further, for the rounding of both poses at both times. */
#define WINDOW_SLACKS 8
/* Of an arm: more than its float32 bound, or the length of a rotation that has been turned, rounds by. */
#define ARM_ROUNDING (4 * FLT_EPSILON)

graze_transform graze_motion_at(graze_motion motion, float fraction)
{
    graze_transform at = motion.from;
    at.position = point_after(at.position, motion.translation, fraction);
    if (motion.turn != 0 && fraction != 0) {
        double angle = (double)motion.turn * fraction;
        graze_vec2 turned = fabs(angle) <= PLAIN_ANGLE
                                ? vec_round(vec_rotate(rotation_vec(at.rotation), graze_rotation_of(angle)))
                                : (graze_vec2){NAN, NAN};
        at.rotation = (graze_rotation){turned.x, turned.y};
    }
    return at;
}

graze_status graze_local_from_motion(const graze_shape *shape, const graze_motion *motion, local_shape *out)
{
    GRAZE_TRY(graze_local_from_shape(shape, &motion->from, out));
    GRAZE_TRY(check_point(motion->translation));
    GRAZE_TRY(check_finite(motion->turn));
    return fabsf(motion->turn) <= GRAZE_MAX_TURN ? GRAZE_OK : GRAZE_ERROR_OUT_OF_RANGE;
}

static double squared_arm(graze_vec2 point, graze_vec2 scale)
{
    vec arm = {(double)point.x * scale.x, (double)point.y * scale.y};
    return vec_dot(arm, arm);
}

double graze_motion_arm(const moving_shape *shape)
{
    const local_shape *local = shape->local;
    const graze_vec2 scale = shape->motion.from.scale;
    double most = 0;
    if (local_is_convex(local)) {
        for (int32_t i = 0; i < local->polygon.count; i++)
            most = max_double(most, squared_arm(local->polygon.points[i], scale));
    } else {
        most = squared_arm(graze_composite_extent(&local->parts).size, scale);
    }
    if (local->parts.compound) {
        double farthest =
            (local->parts.compound->farthest + vec_length(vec_of(local->parts.offset))) * point_magnitude(scale);
        most = min_double(most, farthest * farthest * (1 + ARM_ROUNDING));
    }
    return sqrt(most) * (vec_length(rotation_vec(shape->motion.from.rotation)) + ARM_ROUNDING);
}

/* A chord is no longer than its arc, or than the diameter. */
static double swing_of(const moving_shape *shape, double arm, double fraction)
{
    return min_double(fabsf(shape->motion.turn) * fraction, 2) * arm;
}

/* Of the disc that it turns within, about its origin. */
static double turning_radius(const moving_shape *shape, double arm)
{
    return arm + local_extent(shape->local).radius * fabsf(shape->motion.from.scale.x);
}

swept_box graze_motion_path(const moving_shape *shape, graze_aabb start)
{
    const graze_motion *motion = &shape->motion;
    double arm = motion->turn != 0 ? graze_motion_arm(shape) : 0, swing = swing_of(shape, arm, 1);
    if (swing == 0)
        return swept_box_along(start, motion->translation, 1);
    float slack = 2 * few_steps(box_magnitude(start) + point_magnitude(motion->translation) +
                                point_magnitude(motion->from.position) + (float)(swing + arm));
    graze_aabb disc = box_grow(box_at(motion->from.position), (float)turning_radius(shape, arm) + slack);
    return swept_box_along(box_intersection(box_grow(start, (float)swing + slack), disc), motion->translation, 1);
}

typedef struct posed_shape {
    placed_storage storage;
    placed_shape shape;
} posed_shape;

static const placed_shape *pose_shape(const moving_shape *moving, float fraction, posed_shape *out)
{
    graze_transform at = graze_motion_at(moving->motion, fraction);
    graze_place(moving->local, &at, &out->storage, &out->shape);
    out->shape.parts.filter = moving->filter;
    return &out->shape;
}

typedef struct meeting {
    moving_piece a, b; /* with the arms of their whole shapes */
    cast_rules rules;
    double slack;
    interval window;
    int32_t pairs_left; /* while they are only counted */
    turning_impact first;
    piece_id first_a, first_b;
} meeting;

static bool count_pair(void *context, child a, child b)
{
    (void)a;
    (void)b;
    return --((meeting *)context)->pairs_left >= 0;
}

static bool comes_first(const meeting *m, const turning_impact *found)
{
    int order = hit_order((hit_rank){found->before, found->inside, {0, 0}},
                          (hit_rank){m->first.before, m->first.inside, {0, 0}});
    if (!m->first.found || order != 0)
        return !m->first.found || order < 0;
    return piece_id_equal(m->b.id, m->first_b) ? piece_id_before(m->a.id, m->first_a)
                                               : piece_id_before(m->b.id, m->first_b);
}

static void advance_ids(meeting *m, piece_id a, piece_id b)
{
    m->a.id = a;
    m->b.id = b;
    interval during = {m->window.from, m->first.found ? m->first.after : m->window.to};
    turning_impact found = graze_advance_pieces(&m->a, &m->b, m->rules, during, m->slack);
    if (found.found && comes_first(m, &found)) {
        m->first = found;
        m->first_a = m->a.id;
        m->first_b = m->b.id;
    }
}

static bool advance_pair(void *context, child a, child b)
{
    advance_ids(context, a.piece->id, b.piece->id);
    return true;
}

typedef struct window_search {
    child convex;
    const placed_shape *other;
    bool convex_is_a;
    pair_visitor *visit;
    meeting *meeting;
} window_search;

static bool visit_window_piece(void *context, const piece *p)
{
    const window_search *search = context;
    child found = {search->other, p};
    return search->convex_is_a ? search->visit(search->meeting, search->convex, found)
                               : search->visit(search->meeting, found, search->convex);
}

/* Visits the pairs of pieces that may meet within the window, from their poses at its start. */
static bool visit_window(meeting *m, const placed_shape *a, const placed_shape *b, pair_visitor *visit)
{
    double length = m->window.to - m->window.from;
    vec drift = vec_scale(vec_between(m->b.shape->motion.translation, m->a.shape->motion.translation), length);
    double swing =
        swing_of(m->a.shape, m->a.arm, length) + swing_of(m->b.shape, m->b.arm, length) + WINDOW_SLACKS * m->slack;
    if (!placed_is_convex(a) && !placed_is_convex(b))
        return graze_visit_pairs(a, b, (float)(swing + vec_length(drift)), visit, m);
    bool convex_is_a = placed_is_convex(a);
    const placed_shape *convex = convex_is_a ? a : b;
    piece grown = convex->whole;
    grown.radius += (float)swing;
    swept_box path =
        swept_box_along(box_grow(grown.bounds, (float)swing), vec_round(convex_is_a ? drift : vec_negate(drift)), 1);
    window_search search = {{convex, &convex->whole}, convex_is_a ? b : a, convex_is_a, visit, m};
    return graze_placed_search(search.other, &path, &grown, visit_window_piece, &search);
}

/* The first time at which a disc on its path is in any piece. */
typedef struct disc_search {
    const piece *disc;
    swept_box path;
    bool is_found;
} disc_search;

static bool note_disc_impact(void *context, const piece *p)
{
    disc_search *search = context;
    impact first = graze_piece_impact(p, search->disc, search->path.translation, false);
    if (first.found && first.fraction <= search->path.limit) {
        search->is_found = true;
        search->path.limit = first.fraction;
    }
    return !search->is_found || search->path.limit > 0;
}

static piece disc_around(const moving_piece *p, double slack, segment_storage *storage)
{
    graze_vec2 origin = p->shape->motion.from.position;
    return piece_of_segment(origin, origin, (float)(turning_radius(p->shape, p->arm) + WINDOW_SLACKS * slack), storage);
}

/* No shape meets another before the disc does that it turns within. For a round one that is nearly the answer. */
static GRAZE_NOINLINE bool skip_to_discs(meeting *m)
{
    const moving_piece *turning = motion_turns(m->a.shape) ? &m->a : &m->b, *other = turning == &m->a ? &m->b : &m->a;
    segment_storage storage, other_storage;
    const piece disc = disc_around(turning, m->slack, &storage);
    graze_vec2 drift = vec_round(vec_between(other->shape->motion.translation, turning->shape->motion.translation));
    disc_search search = {
        &disc, swept_box_along(disc.bounds, drift, min_double(m->window.to * (1 + 2 * FLT_EPSILON), 1)), false};
    posed_shape pose;
    if (motion_turns(other->shape))
        pose.shape = placed_of_piece(disc_around(other, m->slack, &other_storage));
    else
        pose_shape(other->shape, 0, &pose);
    graze_placed_search(&pose.shape, &search.path, &disc, note_disc_impact, &search);
    m->window.from = max_double(m->window.from, (float)(search.path.limit * (1 - FLT_EPSILON)));
    return search.is_found && m->window.from <= m->window.to;
}

static bool note_depth(void *context, child a, child b)
{
    double *deepest = context;
    if (solids_overlap(a, b))
        *deepest = max_double(*deepest, fabs(graze_piece_axis(a.piece, b.piece).gap));
    return true;
}

/* When a has come out of what it starts in; past 1 if it never does. No vertex is faster than `pace`, so the two cannot
 * part before their depth allows. */
static GRAZE_NOINLINE float time_of_leaving(const meeting *m)
{
    const graze_motion *a = &m->a.shape->motion, *b = &m->b.shape->motion;
    double pace =
        vec_length(vec_between(a->translation, b->translation)) + fabsf(a->turn) * m->a.arm + fabsf(b->turn) * m->b.arm;
    for (float fraction = 0; fraction <= 1;) {
        posed_shape pose_a, pose_b;
        double deepest = -1;
        graze_visit_pairs(pose_shape(m->a.shape, fraction, &pose_a), pose_shape(m->b.shape, fraction, &pose_b), 0,
                          note_depth, &deepest);
        if (deepest < 0)
            return fraction;
        fraction += (float)clamp_double(deepest / pace, LEAST_LEAVING_STEP, 2);
    }
    return 2;
}

/* Within `m->window`. */
static void find_first_meeting(meeting *m)
{
    const double limit = m->window.to;
    posed_shape pose_a, pose_b;
    if (local_is_convex(m->a.shape->local) && local_is_convex(m->b.shape->local)) {
        advance_ids(m, (piece_id){0, 0}, (piece_id){0, 0});
        return;
    }
    const placed_shape *a = pose_shape(m->a.shape, (float)m->window.from, &pose_a);
    const placed_shape *b = pose_shape(m->b.shape, (float)m->window.from, &pose_b);
    for (int halvings = 0;;) {
        m->window.to = min_double(m->window.from + 1.0 / (1 << halvings), limit);
        m->pairs_left = WINDOW_PAIRS;
        if (!visit_window(m, a, b, count_pair) && halvings < MAX_HALVINGS) {
            halvings++;
            continue;
        }
        if (m->pairs_left < WINDOW_PAIRS)
            visit_window(m, a, b, advance_pair);
        if (m->first.found || m->window.to >= limit)
            return;
        halvings -= halvings > 0 && m->pairs_left >= WINDOW_PAIRS / 2;
        m->window.from = m->window.to;
        pose_shape(m->a.shape, (float)m->window.from, &pose_a);
        pose_shape(m->b.shape, (float)m->window.from, &pose_b);
    }
}

typedef struct overlap_check {
    const moving_shape *a, *b;
} overlap_check;

static bool are_clear(void *context, child a, child b)
{
    (void)context;
    if (piece_is_one_way(a.piece) || piece_is_one_way(b.piece))
        return true;
    const graze_relation relation = graze_piece_relation(a.piece, b.piece);
    return relation == GRAZE_SEPARATE || (relation == GRAZE_TOUCHING && !graze_is_buried(a, b));
}

static bool overlaps_at(void *context, float fraction)
{
    const overlap_check *check = context;
    posed_shape pose_a, pose_b;
    return !graze_visit_pairs(pose_shape(check->a, fraction, &pose_a), pose_shape(check->b, fraction, &pose_b), 0,
                              are_clear, NULL);
}

static GRAZE_NOINLINE graze_hit describe_meeting(meeting *m)
{
    posed_piece pose_a, pose_b;
    m->a.id = m->first_a;
    m->b.id = m->first_b;
    child a = graze_pose_piece(&m->a, m->first.after, &pose_a), b = graze_pose_piece(&m->b, m->first.after, &pose_b);
    graze_hit hit = {
        .found = true, .started_inside = m->first.inside, .piece = m->b.id.index, .fraction = m->first.before};
    if (m->first.inside) {
        graze_describe_overlap(b, a, &hit);
        return hit;
    }
    vec drift = vec_between(m->b.shape->motion.translation, m->a.shape->motion.translation);
    touch t = {b.piece, a.piece, m->first.normal, drift, 2 * m->slack};
    surroundings own = graze_surroundings_of(b.shape), of_a = graze_surroundings_of(a.shape);
    hit.point = piece_is_point(a.piece) ? piece_point(a.piece, 0) : graze_touch_point(&t);
    vec normal = graze_surface_normal(m->rules.around ? m->rules.around : &own, &t);
    if (!placed_is_convex(a.shape) && !piece_is_one_way(b.piece))
        normal = vec_negate(
            graze_surface_normal(&of_a, &(touch){a.piece, b.piece, vec_negate(normal), vec_negate(drift), t.slack}));
    hit.normal = vec_round(normal);
    return hit;
}

/* The size of the coordinates that it passes through. */
static float magnitude_of(const moving_piece *p)
{
    const graze_motion *motion = &p->shape->motion;
    float farthest = max_float(point_magnitude(motion->from.position),
                               point_magnitude(point_add(motion->from.position, motion->translation)));
    return farthest + (float)turning_radius(p->shape, p->arm);
}

static graze_hit turning_hit(const moving_shape *a, const moving_shape *b, cast_rules rules, double limit)
{
    meeting m = {.a = {a, {0, 0}, graze_motion_arm(a)}, .b = {b, {0, 0}, graze_motion_arm(b)}, .rules = rules};
    m.slack = few_steps(max_float(magnitude_of(&m.a), magnitude_of(&m.b))) / 2;
    const float start = rules.skips_inside ? time_of_leaving(&m) : 0;
    m.window = (interval){start, (float)limit};
    if (!interval_is_empty(m.window) && skip_to_discs(&m))
        find_first_meeting(&m);
    if (!m.first.found)
        return no_hit();
    graze_hit hit = describe_meeting(&m);
    /* Another pair may graze just then. */
    if (start == 0 && !(local_is_convex(a->local) && local_is_convex(b->local)))
        hit.fraction = graze_back_off(hit.fraction, 0, (graze_vec2){1, 0}, overlaps_at, &(overlap_check){a, b});
    return hit;
}

/* Without turning, it is a cast in b's frame. */
static GRAZE_NOINLINE graze_hit sliding_hit(const moving_shape *a, const moving_shape *b, cast_rules rules,
                                            double limit)
{
    posed_shape pose_a, pose_b;
    const placed_shape *target = pose_shape(b, 0, &pose_b);
    bool is_still = point_is_zero(b->motion.translation);
    straight_cast cast = {pose_shape(a, 0, &pose_a),
                          vec_round(vec_between(b->motion.translation, a->motion.translation)),
                          rules.around,
                          rules.skips_inside,
                          is_still ? a->local : NULL,
                          a->motion.from};
    shape_impact first = graze_cast_at(&cast, target, limit);
    if (!first.impact.found)
        return no_hit();
    graze_hit hit = graze_describe_impact(&cast, target, &first);
    if (!is_still)
        hit.fraction = graze_back_off(hit.fraction, point_magnitude(hit.point), cast.translation, overlaps_at,
                                      &(overlap_check){a, b});
    hit.point = point_after(hit.point, b->motion.translation, hit.fraction);
    return hit;
}

graze_hit graze_motion_hit(const moving_shape *a, const moving_shape *b, cast_rules rules, double limit)
{
    bool b_turns = motion_turns(b);
    if (b_turns || !point_is_zero(b->motion.translation))
        rules.around = NULL;
    return b_turns || motion_turns(a) ? turning_hit(a, b, rules, limit) : sliding_hit(a, b, rules, limit);
}
