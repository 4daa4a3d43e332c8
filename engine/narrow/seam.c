/* The normal of a contact with a composite is the first of these that exists:
 *
 *   1. the two pieces' own, if it leads out of the surface there;
 *   2. that of the exposed edge with the least depth, among those that touch the piece and that the other reaches;
 *   3. that of the piece's own exposed edge with the least depth;
 *   4. the two pieces' own, and the contact is flagged as buried.
 *
 * One bit mostly settles the first. Otherwise one pass over the exposed edges at the piece, one a lane, answers all.
 */
#include "narrow/seam.h"

#include "narrow/burial.h"
#include "simd/lanes.h"

/* The most that an edge may tilt, as a sine, and still lie across a normal however short it is. */
#define LEVEL_EDGE 0.01f
/* In slacks: how far short of a corner the stretch of an edge may end, since hidden stretches are grown by one. */
#define CORNER_REACH 8.0f

enum { EDGE_BLOCK = 8 };

typedef struct surface_axis {
    graze_vec2 normal;
    float rank; /* the gap to the piece itself, by which the best is chosen; -FLT_MAX if there is none */
    float gap;
} surface_axis;

/* One side of a contact. Points are relative to the other piece's first vertex. */
typedef struct survey {
    const placed_composite *placed;
    const piece *own, *other;
    graze_vec2 normal; /* out of `own` */
    graze_vec2 corner; /* its vertex that leads along that */
    float span[2];     /* along the tangent, where the other piece comes down on it */
    float slack, margin;

    bool is_face_exposed, is_corner_on_surface, is_corner_covered;
    surface_axis reached, nearest_own;

    int32_t count;
    float ends[4][EDGE_BLOCK], begins[EDGE_BLOCK], stops[EDGE_BLOCK], radii[EDGE_BLOCK];
    uint32_t own_bits;
} survey;

/* Exposed stretches in world space. */
typedef struct wide_stretch {
    lanes2 from, to, tangent, normal;
    lanes length; /* of the whole edge */
    lanes radius, slack;
} wide_stretch;

GRAZE_INLINE wide_stretch load_stretches(const survey *s, int32_t first)
{
    const lanes_transform at = lanes_transform_of(&s->placed->at);
    lanes2 offset = lanes2_set(s->placed->parts.offset);
    lanes2 from = {lanes_load(s->ends[0] + first), lanes_load(s->ends[1] + first)};
    lanes2 to = {lanes_load(s->ends[2] + first), lanes_load(s->ends[3] + first)};
    from = lanes_transform_point(&at, lanes2_add(from, offset));
    to = lanes_transform_point(&at, lanes2_add(to, offset));
    lanes2 along = lanes2_sub(to, from), start = lanes2_sub(from, lanes2_set(piece_point(s->other, 0)));
    /* In two steps, so that no square underflows. */
    lanes size = lanes_max(lanes2_magnitude(along), lanes_set(FLT_MIN));
    wide_stretch e;
    e.tangent = lanes2_unit((lanes2){lanes_div(along.x, size), lanes_div(along.y, size)});
    e.normal = scale_mirrors(s->placed->at.scale) ? lanes2_left(e.tangent) : lanes2_right(e.tangent);
    e.length = lanes2_dot(e.tangent, along);
    e.from = lanes2_along(start, along, lanes_load(s->begins + first));
    e.to = lanes2_along(start, along, lanes_load(s->stops + first));
    e.radius = lanes_scale(lanes_add(lanes_load(s->radii + first), lanes_set(s->placed->parts.radius)),
                           fabsf(s->placed->at.scale.x));
    e.slack = lanes_max(lanes_set(s->slack),
                        lanes_scale(lanes_max(lanes2_magnitude(from), lanes2_magnitude(to)), 4 * FLT_EPSILON));
    return e;
}

GRAZE_INLINE lanes_int lies_under_contact(const survey *s, const wide_stretch *e)
{
    lanes2 normal = lanes2_set(s->normal);
    lanes tilt = lanes_abs(lanes2_dot(e->tangent, normal)), extra = lanes_scale(e->slack, 4);
    lanes_int level =
        lanes_and(lanes_at_most(tilt, lanes_set(LEVEL_EDGE)), lanes_at_most(lanes_mul(tilt, e->length), e->slack));
    lanes first = lanes2_cross(normal, e->from), second = lanes2_cross(normal, e->to);
    lanes_int overlaps = lanes_and(lanes_at_most(lanes_sub(lanes_min(first, second), extra), lanes_set(s->span[1])),
                                   lanes_at_most(lanes_set(s->span[0]), lanes_add(lanes_max(first, second), extra)));
    return lanes_and(lanes_and(level, overlaps), lanes_less(lanes_zero(), lanes2_dot(e->normal, normal)));
}

/* A corner is part of the surface if a stretch runs through it, and none that does goes on along the normal. */
GRAZE_INLINE void survey_corner(survey *s, const wide_stretch *e, uint32_t present)
{
    lanes2 from = lanes2_sub(e->from, lanes2_set(s->corner)), to = lanes2_sub(e->to, lanes2_set(s->corner));
    lanes distance = lanes_max(lanes_abs(lanes2_dot(e->normal, from)),
                               lanes_max(lanes2_dot(e->tangent, from), lanes_negate(lanes2_dot(e->tangent, to))));
    uint32_t through = present & lanes_bits(lanes_at_most(distance, lanes_scale(e->slack, CORNER_REACH)));
    lanes rise = lanes_max(lanes2_dot(lanes2_set(s->normal), from), lanes2_dot(lanes2_set(s->normal), to));
    lanes_int covers = lanes_and(lanes_less(e->slack, rise), lanes_at_most(lanes_set(s->own->radius), e->radius));
    s->is_corner_on_surface |= through != 0;
    s->is_corner_covered |= (through & lanes_bits(covers)) != 0;
}

GRAZE_INLINE lanes2 relative_vertex(const survey *s, const piece *p, int32_t vertex)
{
    return lanes2_set((graze_vec2){p->x[vertex] - s->other->x[0], p->y[vertex] - s->other->y[0]});
}

/* By the stretch's own two axes, which is exact for a circle, and by the other piece's edges. Gives the other's lowest
 * point along the stretch's normal too. */
GRAZE_INLINE lanes_int is_reached(const survey *s, const wide_stretch *e, lanes *lowest)
{
    const piece *other = s->other;
    lanes range = lanes_add(lanes_add(e->radius, lanes_set(other->radius + s->margin)), lanes_scale(e->slack, 2));
    lanes2 before = {lanes_zero(), lanes_zero()};
    lanes_box shadow = {before, before};
    lanes_int parted = lanes_int_set(0);
    for (int32_t i = other->count - 1; i >= 0 && other->count > 1; i--) {
        lanes2 vertex = relative_vertex(s, other, i), edge = lanes2_sub(before, vertex);
        lanes2 seen = {lanes2_dot(e->tangent, vertex), lanes2_dot(e->normal, vertex)};
        shadow = (lanes_box){lanes2_min(shadow.min, seen), lanes2_max(shadow.max, seen)};
        lanes out =
            lanes_min(lanes2_cross(lanes2_sub(e->from, vertex), edge), lanes2_cross(lanes2_sub(e->to, vertex), edge));
        parted = lanes_or(parted, lanes_less(lanes_mul(range, lanes_add(lanes_abs(edge.x), lanes_abs(edge.y))), out));
        before = vertex;
    }
    lanes height = lanes2_dot(e->normal, e->from);
    lanes2 gap = {lanes_max(lanes_sub(shadow.min.x, lanes2_dot(e->tangent, e->to)),
                            lanes_sub(lanes2_dot(e->tangent, e->from), shadow.max.x)),
                  lanes_max(lanes_sub(shadow.min.y, height), lanes_sub(height, shadow.max.y))};
    gap = lanes2_max(gap, (lanes2){lanes_zero(), lanes_zero()});
    *lowest = lanes_sub(shadow.min.y, lanes_set(other->radius));
    return lanes_and_not(lanes_at_most(lanes2_dot(gap, gap), lanes_mul(range, range)), parted);
}

GRAZE_INLINE void keep_best_axis(surface_axis *best, uint32_t bits, const wide_stretch *e, lanes ranks, lanes gaps)
{
    lanes candidates = lanes_select(lanes_of_bits(bits), lanes_negate(ranks), lanes_set(FLT_MAX));
    lanes least = lanes_min_across(candidates);
    if (!(0 - lanes_first_value(least) > best->rank))
        return;
    float x[LANE_COUNT], y[LANE_COUNT], gap[LANE_COUNT];
    lanes_store(x, e->normal.x);
    lanes_store(y, e->normal.y);
    lanes_store(gap, gaps);
    int32_t lane = lowest_bit(lanes_bits(lanes_equal(candidates, least)));
    *best = (surface_axis){{x[lane], y[lane]}, 0 - lanes_first_value(least), gap[lane]};
}

static void survey_block(survey *s)
{
    for (int32_t first = 0; first < s->count; first += LANE_COUNT) {
        wide_stretch e = load_stretches(s, first);
        uint32_t present =
            lanes_first(s->count - first) & lanes_bits(lanes_less(lanes_set(0.25f), lanes2_dot(e.tangent, e.tangent)));
        uint32_t own = present & s->own_bits >> first;
        s->is_face_exposed |= (own & lanes_bits(lies_under_contact(s, &e))) != 0;
        survey_corner(s, &e, present);
        lanes lowest, top = lanes_set(-FLT_MAX);
        uint32_t reached = present & lanes_bits(is_reached(s, &e, &lowest));
        if ((reached | own) == 0)
            continue;
        for (int32_t i = 0; i < s->own->count; i++)
            top = lanes_max(top, lanes2_dot(e.normal, relative_vertex(s, s->own, i)));
        lanes rank = lanes_sub(lowest, lanes_add(top, lanes_set(s->own->radius)));
        /* Past a concave corner the piece rises above its neighbour's edge, but the way out is only to that edge. */
        lanes gap = lanes_max(rank, lanes_sub(lowest, lanes_add(lanes2_dot(e.normal, e.from), e.radius)));
        keep_best_axis(&s->reached, reached, &e, rank, gap);
        if (s->reached.rank == -FLT_MAX)
            keep_best_axis(&s->nearest_own, own, &e, rank, gap);
    }
    s->count = 0;
    s->own_bits = 0;
}

static void add_to_survey(void *context, const exposed_edge *edge, bool is_own)
{
    survey *s = context;
    int32_t i = s->count++;
    s->ends[0][i] = edge->from.x;
    s->ends[1][i] = edge->from.y;
    s->ends[2][i] = edge->to.x;
    s->ends[3][i] = edge->to.y;
    s->begins[i] = edge->begin;
    s->stops[i] = edge->end;
    s->radii[i] = edge->radius;
    s->own_bits |= (uint32_t)is_own << i;
    if (s->count == EDGE_BLOCK)
        survey_block(s);
}

/* One side of a contact, before any edge has been looked at. */
typedef struct contact_side {
    child own;
    const piece *other;
    graze_vec2 normal; /* out of `own` */
    int32_t edge;      /* its facing one */
    float slack;
    bool has_face; /* that edge lies across the normal */
    bool is_surface, is_surveyed;
    surface_axis reached, nearest_own;
} contact_side;

GRAZE_INLINE contact_side side_of_contact(child own, const piece *other, graze_vec2 normal, uint32_t edge)
{
    contact_side side = {own,   other, normal, (int32_t)edge,      0,
                         false, true,  true,   {.rank = -FLT_MAX}, {.rank = -FLT_MAX}};
    if (placed_is_convex(own.shape) || own.piece->is_sensor)
        return side;
    /* A piece's vertices round with their distance from the shape's origin, wherever they end up. */
    side.slack =
        few_steps(max_float(box_magnitude(own.piece->bounds), point_magnitude(own.shape->parts.placed->at.position)));
    vec along = piece_edge(own.piece, side.edge);
    double rise = vec_dot(along, vec_of(normal));
    side.has_face = own.piece->count > 1 && fabs(rise) <= side.slack &&
                    rise * rise <= LEVEL_EDGE * LEVEL_EDGE * vec_dot(along, along);
    side.is_surface = side.has_face && graze_composite_edge_is_open(&own.shape->parts, own.piece, side.edge);
    side.is_surveyed = false;
    return side;
}

static float along_tangent(const contact_side *side, graze_vec2 point)
{
    return (float)vec_cross(vec_of(side->normal), vec_between(piece_point(side->other, 0), point));
}

static void survey_side(contact_side *side, const pair_result *result, float margin)
{
    const piece *own = side->own.piece;
    graze_vec2 from = piece_point(own, side->edge), to = piece_edge_end(own, side->edge);
    graze_vec2 corner = vec_dot(vec_between(from, to), vec_of(side->normal)) > 0 ? to : from;
    survey s = {.placed = side->own.shape->parts.placed,
                .own = own,
                .other = side->other,
                .normal = side->normal,
                .corner = {corner.x - side->other->x[0], corner.y - side->other->y[0]},
                .slack = side->slack,
                .margin = margin,
                .reached = side->reached,
                .nearest_own = side->nearest_own};
    if (side->has_face) {
        bool is_level = result->info & INFO_TWO_POINTS && result->depth - result->points[1].depth <= side->slack;
        float first = along_tangent(side, result->points[0].point),
              second = along_tangent(side, result->points[is_level].point);
        s.span[0] = min_float(min_float(first, second), along_tangent(side, to));
        s.span[1] = max_float(max_float(first, second), along_tangent(side, from));
    }
    graze_composite_surface(&side->own.shape->parts, own->id, add_to_survey, &s);
    survey_block(&s);
    side->is_surface |=
        side->has_face ? s.is_face_exposed : (s.is_corner_on_surface || own->count == 1) && !s.is_corner_covered;
    side->is_surveyed = true;
    side->reached = s.reached;
    side->nearest_own = s.nearest_own;
}

static surface_axis better_axis(surface_axis of_a, surface_axis of_b)
{
    return of_b.rank > of_a.rank ? (surface_axis){point_negate(of_b.normal), of_b.rank, of_b.gap} : of_a;
}

static void change_normal(const piece *a, const piece *b, nearest_axis axis, float margin, pair_result *result)
{
    pair_outcome outcome = result_outcome(result);
    /* Pieces that are near may overlap as seen along another normal. Their gap is still the way that they can go. */
    axis.gap = outcome == OUTCOME_NEAR ? -result->depth : axis.gap;
    graze_manifold_point within_both = result->points[0];
    if (a->count > 1 && b->count > 1) {
        graze_manifold_along(a, b, outcome, axis, margin, result);
    } else {
        result->normal = vec_round(axis.normal);
        result->depth = result->points[0].depth = depth_for_outcome(outcome, axis.gap);
    }
    /* Along an axis that is not their own, the pieces' leading corners may lie far from where they meet. */
    if (!(result->info & INFO_TWO_POINTS))
        result->points[0].point = within_both.point;
}

static void take_surface_normal(child a, child b, float margin, pair_result *result)
{
    contact_side sides[2] = {
        side_of_contact(a, b.piece, result->normal, result->info >> INFO_EDGE_A_SHIFT & 255),
        side_of_contact(b, a.piece, point_negate(result->normal), result->info >> INFO_EDGE_B_SHIFT)};
    for (int i = 0; i < 2; i++)
        if (!sides[i].is_surface)
            survey_side(&sides[i], result, margin);
    if (sides[0].is_surface && sides[1].is_surface)
        return;
    for (int i = 0; i < 2; i++)
        if (!sides[i].is_surveyed)
            survey_side(&sides[i], result, margin);
    surface_axis best = better_axis(sides[0].reached, sides[1].reached);
    if (best.rank == -FLT_MAX)
        best = better_axis(sides[0].nearest_own, sides[1].nearest_own);
    if (best.rank == -FLT_MAX)
        result->names.flags |= GRAZE_CONTACT_BURIED;
    else
        change_normal(a.piece, b.piece, (nearest_axis){vec_of(best.normal), best.gap}, margin, result);
}

void graze_finish_contact(child a, child b, float margin, pair_result *result)
{
    if (result_outcome(result) == OUTCOME_TOUCHING && graze_is_buried(a, b)) {
        result_set_outcome(result, OUTCOME_OVERLAPPING);
        result->depth = result->points[0].depth = depth_for_outcome(OUTCOME_OVERLAPPING, 0);
    }
    if (piece_is_one_way(a.piece) || piece_is_one_way(b.piece)) {
        vec normal = vec_of(piece_is_one_way(a.piece) ? a.piece->facing : point_negate(b.piece->facing));
        result->names.flags |= GRAZE_CONTACT_ONE_WAY;
        change_normal(a.piece, b.piece, (nearest_axis){normal, -graze_overlap_along(a.piece, b.piece, normal)}, margin,
                      result);
    } else {
        take_surface_normal(a, b, margin, result);
    }
    if (a.piece->is_sensor || b.piece->is_sensor)
        result->names.flags |= GRAZE_CONTACT_SENSOR;
    uint32_t parts =
        (uint32_t)(min_int(a.piece->id.part, PART_MASK) | min_int(b.piece->id.part, PART_MASK) << PART_BITS);
    result->points[0].id |= parts << PART_SHIFT;
    result->points[1].id |= result->info & INFO_TWO_POINTS ? parts << PART_SHIFT : 0;
}
