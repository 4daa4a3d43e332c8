/* The normal of a contact with a composite is the first of these that exists:
 *
 *   1. the two pieces' own, if it leads out of the surface there;
 *   2. that of the exposed edge with the least depth, among those that touch the piece and that the other reaches;
 *   3. that of the piece's own exposed edge with the least depth;
 *   4. the two pieces' own, and the contact is flagged as buried.
 *
 * Two bits mostly settle the first. Otherwise it goes through the exposed edges at the piece, one a lane.
 */
#include "narrow/seam.h"

/* The most that an edge may tilt, as a sine, and still lie across a normal however short it is. */
#define LANES_LEVEL_EDGE 0.01f
#define LANES_FACING_STEPS 4096.0f /* in a cosine of 1 */

typedef struct wide_surface_axis {
    contact_axis axis;
    float rank; /* the gap to the piece itself, by which the best is chosen; -FLT_MAX if there is none */
} wide_surface_axis;

/* One side of a contact. Points are relative to the other piece's first vertex. */
typedef struct wide_side {
    const contact_piece *own, *other;
    graze_vec2 origin, normal; /* out of `own` */
    graze_vec2 from, to;       /* its edge that faces along that, in world space */
    float slack, margin;
    bool has_face; /* that edge lies across the normal; if not, a corner leads */
    exposure exposure;

    /* What a pass over the edges looks for, and finds. */
    bool chooses;
    float span[2]; /* along the tangent, where the other piece comes down on the face */
    graze_vec2 corner;
    bool is_on_surface, is_covered;
    uint32_t facing; /* of the stretches through the corner, summed */
    wide_surface_axis reached, nearest_own;
} wide_side;

/* Exposed stretches in world space. */
typedef struct wide_stretch {
    lanes2 from, to, tangent, normal;
    lanes length; /* of the whole edge */
    lanes radius, slack;
    uint32_t present, own;
} wide_stretch;

GRAZE_INLINE wide_stretch wide_load_stretches(const wide_side *s, const exposed_edge *edges, const uint32_t *places,
                                              int32_t count)
{
    _Static_assert(sizeof(exposed_edge) == 32, "an edge is read in groups of four words");
    const placed_composite *placed = s->own->placed;
    uint32_t safe[LANE_COUNT];
    lanes_int_store(safe, lanes_int_select(lanes_below(count), lanes_int_load(places), lanes_int_set(places[0])));
    lanes ends[4], rest[4];
    lanes_gather4(ends, edges, safe, sizeof *edges);
    lanes_gather4(rest, &edges->begin, safe, sizeof *edges);

    const lanes_transform at = lanes_transform_of(&placed->at);
    lanes2 offset = lanes2_set(placed->parts.offset);
    lanes2 from = lanes_transform_point(&at, lanes2_add((lanes2){ends[0], ends[1]}, offset));
    lanes2 to = lanes_transform_point(&at, lanes2_add((lanes2){ends[2], ends[3]}, offset));
    lanes2 along = lanes2_sub(to, from), start = lanes2_sub(from, lanes2_set(s->origin));
    /* A power of two, which rounds nothing, keeps the square of a tiny edge from underflow. */
    lanes size = lanes2_magnitude(along);
    lanes2 scaled =
        lanes2_scale(along, lanes_select(lanes_less(size, lanes_set(0x1p-40f)), lanes_set(0x1p80f), lanes_set(1)));
    lanes length = lanes_max(lanes_sqrt(lanes2_dot(scaled, scaled)), lanes_set(1e-18f));
    wide_stretch e;
    e.tangent = (lanes2){lanes_div(scaled.x, length), lanes_div(scaled.y, length)};
    e.normal = scale_mirrors(placed->at.scale) ? lanes2_left(e.tangent) : lanes2_right(e.tangent);
    e.length = lanes2_dot(e.tangent, along);
    e.from = lanes2_along(start, along, rest[0]);
    e.to = lanes2_along(start, along, rest[1]);
    e.radius = lanes_scale(lanes_add(rest[2], lanes_set(placed->parts.radius)), fabsf(placed->at.scale.x));
    e.slack = lanes_max(lanes_set(s->slack),
                        lanes_scale(lanes_max(lanes2_magnitude(from), lanes2_magnitude(to)), 4 * FLT_EPSILON));
    e.present = lanes_first(count) & lanes_bits(lanes_at_most(lanes_set(FLT_MIN), size));
    e.own = e.present & lanes_bits(lanes_int_equal(lanes_as_int(rest[3]), lanes_int_set((uint32_t)s->own->id.index)));
    return e;
}

/* A face is part of the surface if one of the piece's own stretches lies under the contact. */
GRAZE_INLINE void wide_confirm_face(wide_side *s, const wide_stretch *e)
{
    lanes2 normal = lanes2_set(s->normal);
    lanes tilt = lanes_abs(lanes2_dot(e->tangent, normal)), extra = lanes_scale(e->slack, 4);
    lanes_int level = lanes_and(lanes_at_most(tilt, lanes_set(LANES_LEVEL_EDGE)),
                                lanes_at_most(lanes_mul(tilt, e->length), e->slack));
    lanes first = lanes2_cross(normal, e->from), second = lanes2_cross(normal, e->to);
    lanes_int overlaps = lanes_and(lanes_at_most(lanes_sub(lanes_min(first, second), extra), lanes_set(s->span[1])),
                                   lanes_at_most(lanes_set(s->span[0]), lanes_add(lanes_max(first, second), extra)));
    lanes_int faces = lanes_less(lanes_zero(), lanes2_dot(e->normal, normal));
    s->is_on_surface |= (e->own & lanes_bits(lanes_and(lanes_and(level, overlaps), faces))) != 0;
}

/* A corner is, if a stretch runs through it, and none that does goes on along the normal. Opposite a notch none does
 * either, but there they face away. */
GRAZE_INLINE void wide_confirm_corner(wide_side *s, const wide_stretch *e)
{
    lanes2 from = lanes2_sub(e->from, lanes2_set(s->corner)), to = lanes2_sub(e->to, lanes2_set(s->corner));
    lanes distance = lanes_max(lanes_abs(lanes2_dot(e->normal, from)),
                               lanes_max(lanes2_dot(e->tangent, from), lanes_negate(lanes2_dot(e->tangent, to))));
    uint32_t through = e->present & lanes_bits(lanes_at_most(distance, lanes_scale(e->slack, CORNER_REACH)));
    lanes rise = lanes_max(lanes2_dot(lanes2_set(s->normal), from), lanes2_dot(lanes2_set(s->normal), to));
    lanes_int covers = lanes_and(lanes_less(e->slack, rise), lanes_at_most(lanes_set(s->own->radius), e->radius));
    s->is_on_surface |= through != 0;
    /* In whole numbers, whose sum is the same in any order. */
    uint32_t facings[LANE_COUNT];
    lanes_int_store(
        facings, lanes_and(lanes_of_bits(through),
                           lanes_floor(lanes_scale(lanes2_dot(lanes2_set(s->normal), e->normal), LANES_FACING_STEPS))));
    for (int i = 0; i < LANE_COUNT; i++)
        s->facing += facings[i];
    s->is_covered |= (through & lanes_bits(covers)) != 0;
}

GRAZE_INLINE graze_vec2 wide_from_origin(const wide_side *s, graze_vec2 point)
{
    return (graze_vec2){point.x - s->origin.x, point.y - s->origin.y};
}

/* By the stretch's own two axes, which is exact for a circle, and by the other piece's edges. Gives the other's lowest
 * point along the stretch's normal too. */
GRAZE_INLINE lanes_int wide_is_reached(const wide_side *s, const wide_stretch *e, lanes *lowest)
{
    const contact_piece *other = s->other;
    lanes range = lanes_add(lanes_add(e->radius, lanes_set(other->radius + s->margin)), lanes_scale(e->slack, 2));
    lanes_box shadow = {{lanes_zero(), lanes_zero()}, {lanes_zero(), lanes_zero()}};
    lanes_int parted = lanes_int_set(0);
    graze_vec2 after = {0, 0};
    for (int32_t i = other->count - 1; i >= 0; i--) {
        graze_vec2 point = wide_from_origin(s, contact_point(other, i)), along = {after.x - point.x, after.y - point.y};
        lanes2 vertex = lanes2_set(point), edge = lanes2_set(along);
        lanes2 seen = {lanes2_dot(e->tangent, vertex), lanes2_dot(e->normal, vertex)};
        shadow = (lanes_box){lanes2_min(shadow.min, seen), lanes2_max(shadow.max, seen)};
        lanes out =
            lanes_min(lanes2_cross(lanes2_sub(e->from, vertex), edge), lanes2_cross(lanes2_sub(e->to, vertex), edge));
        parted = lanes_or(parted, lanes_less(lanes_scale(range, fabsf(along.x) + fabsf(along.y)), out));
        after = point;
    }
    lanes height = lanes2_dot(e->normal, e->from);
    lanes2 gap = {lanes_max(lanes_sub(shadow.min.x, lanes2_dot(e->tangent, e->to)),
                            lanes_sub(lanes2_dot(e->tangent, e->from), shadow.max.x)),
                  lanes_max(lanes_sub(shadow.min.y, height), lanes_sub(height, shadow.max.y))};
    gap = lanes2_max(gap, (lanes2){lanes_zero(), lanes_zero()});
    *lowest = lanes_sub(shadow.min.y, lanes_set(other->radius));
    return lanes_and_not(lanes_at_most(lanes2_dot(gap, gap), lanes_mul(range, range)), parted);
}

GRAZE_INLINE void wide_keep_best_axis(wide_surface_axis *best, uint32_t bits, const wide_stretch *e, lanes ranks,
                                      lanes gaps)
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
    *best = (wide_surface_axis){{{x[lane], y[lane]}, gap[lane]}, 0 - lanes_first_value(least)};
}

GRAZE_INLINE void wide_choose_edges(wide_side *s, const wide_stretch *e)
{
    lanes lowest, top = lanes_set(-FLT_MAX);
    uint32_t reached = e->present & lanes_bits(wide_is_reached(s, e, &lowest));
    for (int32_t i = 0; i < s->own->count; i++)
        top = lanes_max(top, lanes2_dot(e->normal, lanes2_set(wide_from_origin(s, contact_point(s->own, i)))));
    lanes rank = lanes_sub(lowest, lanes_add(top, lanes_set(s->own->radius)));
    /* Past a concave corner the piece rises above its neighbour's edge, but the way out is only to that edge. */
    lanes gap = lanes_max(rank, lanes_sub(lowest, lanes_add(lanes2_dot(e->normal, e->from), e->radius)));
    wide_keep_best_axis(&s->reached, reached, e, rank, gap);
    if (s->reached.rank == -FLT_MAX)
        wide_keep_best_axis(&s->nearest_own, e->own, e, rank, gap);
}

/* `places` has MAX_LANES readable items past its end. */
static void wide_survey_edges(wide_side *s, const exposed_edge *edges, const uint32_t *places, int32_t count)
{
    for (int32_t first = 0; first < count; first += LANE_COUNT) {
        wide_stretch e = wide_load_stretches(s, edges, places + first, count - first);
        if (s->chooses)
            wide_choose_edges(s, &e);
        else if (s->has_face)
            wide_confirm_face(s, &e);
        else
            wide_confirm_corner(s, &e);
    }
}

/* A tile's edges are worked out on demand, and wait here for full lanes. */
typedef struct wide_tile_edges {
    wide_side *side;
    int32_t count;
    exposed_edge edges[MAX_LANES];
} wide_tile_edges;

static void wide_survey_tile_edges(wide_tile_edges *waiting)
{
    static const uint32_t in_order[2 * MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    wide_survey_edges(waiting->side, waiting->edges, in_order, waiting->count);
    waiting->count = 0;
}

static void wide_add_tile_edge(void *context, const exposed_edge *edge, bool is_own)
{
    wide_tile_edges *waiting = context;
    waiting->edges[waiting->count] = *edge;
    waiting->edges[waiting->count].piece = is_own ? waiting->side->own->id.index : -1;
    if (++waiting->count == MAX_LANES)
        wide_survey_tile_edges(waiting);
}

static void wide_survey(wide_side *s)
{
    const contact_piece *own = s->own;
    if (own->placed->parts.compound) {
        const piece_table *table = &own->placed->table;
        const local_piece *p = &table->pieces[own->id.index];
        if (p->near_count > 0)
            wide_survey_edges(s, table->edges, (const uint32_t *)table->near + p->first_near, p->near_count);
        return;
    }
    wide_tile_edges waiting;
    waiting.side = s;
    waiting.count = 0;
    const tile_view tiles = tiles_through(own->placed, own->filter);
    graze_tilemap_surface(&tiles, own->id, wide_add_tile_edge, &waiting);
    wide_survey_tile_edges(&waiting);
}

/* `feature` is an edge or a corner, numbered as in world space. */
GRAZE_INLINE exposure wide_exposure_of(const contact_piece *own, bool is_edge, int32_t feature)
{
    const composite *parts = &own->placed->parts;
    if (own->traits & PIECE_IS_RENUMBERED)
        return EXPOSURE_UNKNOWN;
    if (scale_mirrors(own->placed->at.scale))
        feature = is_edge ? reversed_edge(feature, own->count) : own->count - 1 - feature;
    if (parts->compound) {
        const local_piece *p = &own->placed->table.pieces[own->id.index];
        return exposure_of_bits(is_edge ? p->open_edges : p->open_corners,
                                is_edge ? p->hidden_edges : p->hidden_corners, feature);
    }
    const tile_view tiles = tiles_through(own->placed, own->filter);
    return is_edge ? graze_tilemap_edge_exposure(&tiles, own->id, feature)
                   : graze_tilemap_corner_exposure(&tiles, own->id, feature);
}

GRAZE_INLINE bool wide_has_seams(const contact_piece *p)
{
    return p->placed && !(p->traits & PIECE_IS_SENSOR);
}

/* Finds the feature that leads, and what is known of it. */
GRAZE_INLINE void wide_start_side(wide_side *s, const contact_piece *own, const contact_piece *other, graze_vec2 normal,
                                  int32_t edge)
{
    s->own = own;
    s->exposure = EXPOSURE_OPEN;
    if (!wide_has_seams(own))
        return;
    int32_t next = next_vertex(edge, own->count);
    s->other = other;
    s->normal = normal;
    s->from = contact_point(own, edge);
    s->to = contact_point(own, next);
    /* A piece's vertices round with their distance from the shape's origin, wherever they end up. */
    s->slack = few_steps(max_float(max_float(point_magnitude(s->from), point_magnitude(s->to)) + own->radius,
                                   point_magnitude(own->placed->at.position)));
    vec along = vec_between(s->from, s->to);
    double rise = vec_dot(along, vec_of(normal));
    s->has_face = (own->count > 1) & (fabs(rise) <= s->slack) &
                  (rise * rise <= LANES_LEVEL_EDGE * LANES_LEVEL_EDGE * vec_dot(along, along));
    int32_t corner = rise > 0 ? next : edge;
    s->corner = contact_point(own, corner);
    s->exposure = wide_exposure_of(own, s->has_face, s->has_face ? edge : corner);
}

GRAZE_INLINE float wide_along_tangent(const wide_side *s, graze_vec2 point)
{
    return (float)vec_cross(vec_of(s->normal), vec_between(s->origin, point));
}

/* For a feature whose exposure is not known. */
static bool wide_leads_out(wide_side *s, const pair_result *result)
{
    s->origin = contact_point(s->other, 0);
    s->corner = wide_from_origin(s, s->corner);
    bool is_level = result->info & INFO_TWO_POINTS && result->depth - result->points[1].depth <= s->slack;
    float first = wide_along_tangent(s, result->points[0].point),
          second = wide_along_tangent(s, result->points[is_level].point);
    s->span[0] = min_float(min_float(first, second), wide_along_tangent(s, s->to));
    s->span[1] = max_float(max_float(first, second), wide_along_tangent(s, s->from));
    s->chooses = s->is_covered = false;
    s->facing = 0;
    s->is_on_surface = s->own->count == 1;
    wide_survey(s);
    return s->is_on_surface && !s->is_covered && (int32_t)s->facing > -(int32_t)(LANES_LEVEL_EDGE * LANES_FACING_STEPS);
}

static bool wide_choose_axis(wide_side sides[2], float margin, contact_axis *out)
{
    for (wide_side *s = sides; s < sides + 2; s++) {
        s->reached.rank = s->nearest_own.rank = -FLT_MAX;
        if (!wide_has_seams(s->own))
            continue;
        s->origin = contact_point(s->other, 0);
        s->margin = margin;
        s->chooses = true;
        wide_survey(s);
    }
    bool is_reached = max_float(sides[0].reached.rank, sides[1].reached.rank) > -FLT_MAX;
    const wide_surface_axis *best[2] = {is_reached ? &sides[0].reached : &sides[0].nearest_own,
                                        is_reached ? &sides[1].reached : &sides[1].nearest_own};
    int lead = best[1]->rank > best[0]->rank;
    if (best[lead]->rank == -FLT_MAX)
        return false;
    float sign = lead ? -1.0f : 1.0f;
    *out = (contact_axis){{best[lead]->axis.normal.x * sign + 0.0f, best[lead]->axis.normal.y * sign + 0.0f},
                          best[lead]->axis.gap};
    return true;
}

/* A piece's edges are two reads away, and each is asked for well before it is needed. */
GRAZE_INLINE void wide_prefetch_edges(const contact_piece *p, const bool has_places)
{
    if (!p->placed || !p->placed->parts.compound)
        return;
    const piece_table *table = &p->placed->table;
    const local_piece *own = &table->pieces[p->id.index];
    if (own->near_count == 0)
        return;
    const int32_t *places = table->near + own->first_near;
    if (!has_places) {
        prefetch_bytes(places, 2 * MEMORY_ALIGNMENT);
        return;
    }
    for (int32_t first = 0; first < own->near_count; first += 8) {
        GRAZE_UNROLL
        for (int32_t i = 0; i < 8; i++)
            GRAZE_PREFETCH(&table->edges[places[min_int(first + i, own->near_count - 1)]]);
    }
}

GRAZE_INLINE contact_axis wide_one_way_axis(const contact_piece *a, const contact_piece *b)
{
    const contact_piece *own = a->traits & PIECE_IS_ONE_WAY ? a : b;
    graze_vec2 facing = own->placed ? graze_composite_facing(own->placed, own->id) : own->facing;
    return (contact_axis){own == a ? facing : point_negate(facing), GAP_OF_PIECES};
}

static bool wide_is_on_surface(wide_side sides[2], const pair_result *result)
{
    return !((sides[0].exposure | sides[1].exposure) & EXPOSURE_HIDDEN) &&
           (sides[0].exposure == EXPOSURE_OPEN || wide_leads_out(&sides[0], result)) &&
           (sides[1].exposure == EXPOSURE_OPEN || wide_leads_out(&sides[1], result));
}

uint32_t LANES_EXPORT(graze_choose_axes)(seam_batch *batch)
{
    wide_side sides[SEAM_BATCH][2];
    uint32_t changed = 0, unsettled = 0;
    for (int32_t i = 0; i < batch->count; i++) {
        const contact_piece *a = &batch->pieces[batch->pairs[i].a], *b = &batch->pieces[batch->pairs[i].b];
        pair_result *result = &batch->results[batch->pairs[i].place];
        if ((a->traits | b->traits) & PIECE_IS_ONE_WAY) {
            result->names.flags |= GRAZE_CONTACT_ONE_WAY;
            batch->axes[i] = wide_one_way_axis(a, b);
            changed |= 1u << i;
            continue;
        }
        wide_start_side(&sides[i][0], a, b, result->normal, (int32_t)(result->info >> INFO_EDGE_A_SHIFT & 255));
        wide_start_side(&sides[i][1], b, a, point_negate(result->normal), (int32_t)(result->info >> INFO_EDGE_B_SHIFT));
        unsettled |= (uint32_t)((sides[i][0].exposure & sides[i][1].exposure) != EXPOSURE_OPEN) << i;
        wide_prefetch_edges(a, false);
        wide_prefetch_edges(b, false);
    }
    for (uint32_t bits = unsettled; bits; bits &= bits - 1) {
        wide_prefetch_edges(sides[lowest_bit(bits)][0].own, true);
        wide_prefetch_edges(sides[lowest_bit(bits)][1].own, true);
    }
    for (; unsettled; unsettled &= unsettled - 1) {
        int32_t i = lowest_bit(unsettled), place = batch->pairs[i].place;
        if (wide_is_on_surface(sides[i], &batch->results[place]))
            continue;
        if (wide_choose_axis(sides[i], batch->margins ? batch->margins[place] : 0, &batch->axes[i]))
            changed |= 1u << i;
        else
            batch->results[place].names.flags |= GRAZE_CONTACT_BURIED;
    }
    return changed;
}
