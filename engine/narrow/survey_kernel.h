/* Going through the exposed edges at a contact's pieces, one edge a lane.
 *
 * The edges of many contacts are read first, and looked at afterwards. So the reads overlap, and the long loop has no
 * branch to guess.
 */
#include "narrow/seam.h"

/* The most that an edge may tilt, as a slope, and still lie across a normal however short it is. */
#define LANES_LEVEL_EDGE 0.01f
#define LANES_FACING_STEPS 4096.0f /* in a cosine of 1 */
#define LANES_WAITING_GROUPS 16
#define LANES_MANY_EDGES 32 /* at one piece: more are culled by their boxes first */

/* A shorter edge is scaled by a power of two, which rounds nothing. From FLT_MIN on, its square is then between 2^-92
 * and 2^81. */
#define LANES_TINY_EDGE 0x1p-40f
#define LANES_TINY_EDGE_FACTOR 0x1p80f

typedef enum wide_edge_rank { LANES_NO_EDGE, LANES_OWN_EDGE, LANES_REACHED_EDGE } wide_edge_rank;

/* The best edge for a contact so far: by its rank, and then by the gap along it between the pieces themselves. */
typedef struct wide_surface_axis {
    contact_axis axis;
    float pieces_gap;
    wide_edge_rank rank;
} wide_surface_axis;

/* One side of a contact. */
typedef struct wide_side {
    const contact_piece *own, *other;
    graze_vec2 normal;   /* out of `own` */
    graze_vec2 from, to; /* its edge that faces along that */
    float slack;

    /* For a face that leads: where the other piece comes down on it, along the tangent from the other's first vertex.
     */
    float span[2];
    /* For a corner that leads. */
    graze_vec2 corner;
    bool is_covered;
    int32_t facing; /* of the stretches through it, summed */
    /* For either. */
    bool is_on_surface;

    /* For choosing an edge. */
    wide_surface_axis *best;
    float margin, sign; /* 1 for a, and -1 for b */
} wide_side;

/* Exposed edges as they are stored, but one a lane. */
typedef struct wide_edge_group {
    float words[8][LANE_COUNT];
    wide_side *side;
    int32_t count;
} wide_edge_group;

/* The same in world space, relative to the other piece's first vertex. */
typedef struct wide_stretch {
    lanes2 origin, from, to, tangent, normal;
    lanes length; /* of the whole edge */
    lanes radius, slack;
    uint32_t present, own;
} wide_stretch;

GRAZE_INLINE wide_stretch wide_place_stretches(const wide_edge_group *group)
{
    const wide_side *s = group->side;
    const placed_composite *placed = s->own->placed;
    const lanes_transform at = lanes_transform_of(&placed->at);
    lanes2 offset = lanes2_set(placed->parts.offset);
    lanes2 from = {lanes_load(group->words[0]), lanes_load(group->words[1])};
    lanes2 to = {lanes_load(group->words[2]), lanes_load(group->words[3])};
    from = lanes_transform_point(&at, lanes2_add(from, offset));
    to = lanes_transform_point(&at, lanes2_add(to, offset));
    wide_stretch e;
    e.origin = lanes2_set(contact_point(s->other, 0));
    lanes2 along = lanes2_sub(to, from), start = lanes2_sub(from, e.origin);
    lanes size = lanes2_magnitude(along);
    lanes2 scaled = lanes2_scale(along, lanes_select(lanes_less(size, lanes_set(LANES_TINY_EDGE)),
                                                     lanes_set(LANES_TINY_EDGE_FACTOR), lanes_set(1)));
    lanes length = lanes_max(lanes_sqrt(lanes2_dot(scaled, scaled)), lanes_set(LANES_LEAST_DIVISOR));
    e.tangent = (lanes2){lanes_div(scaled.x, length), lanes_div(scaled.y, length)};
    e.normal = placed->is_mirrored ? lanes2_left(e.tangent) : lanes2_right(e.tangent);
    e.length = lanes2_dot(e.tangent, along);
    e.from = lanes2_along(start, along, lanes_load(group->words[4]));
    e.to = lanes2_along(start, along, lanes_load(group->words[5]));
    e.radius =
        lanes_mul(lanes_add(lanes_load(group->words[6]), lanes_set(placed->parts.radius)), lanes_abs(at.scale.x));
    e.slack =
        lanes_max(lanes_set(s->slack), lanes_scale(lanes_max(lanes2_magnitude(from), lanes2_magnitude(to)), FEW_STEPS));
    e.present = lanes_first(group->count) & lanes_bits(lanes_at_most(lanes_set(FLT_MIN), size));
    lanes_int pieces = lanes_as_int(lanes_load(group->words[7]));
    e.own = e.present & lanes_bits(lanes_int_equal(pieces, lanes_int_set((uint32_t)s->own->id.index)));
    return e;
}

/* A face is part of the surface if one of the piece's own stretches lies under the contact. */
static void wide_confirm_faces(const wide_edge_group *groups, int32_t count)
{
    for (const wide_edge_group *group = groups; group < groups + count; group++) {
        wide_side *s = group->side;
        const wide_stretch e = wide_place_stretches(group);
        lanes2 normal = lanes2_set(s->normal);
        lanes tilt = lanes_abs(lanes2_dot(e.tangent, normal)), extra = lanes_scale(e.slack, 4);
        lanes_int level = lanes_and(lanes_at_most(tilt, lanes_set(LANES_LEVEL_EDGE)),
                                    lanes_at_most(lanes_mul(tilt, e.length), e.slack));
        lanes first = lanes2_cross(normal, e.from), second = lanes2_cross(normal, e.to);
        lanes_int overlaps =
            lanes_and(lanes_at_most(lanes_sub(lanes_min(first, second), extra), lanes_set(s->span[1])),
                      lanes_at_most(lanes_set(s->span[0]), lanes_add(lanes_max(first, second), extra)));
        lanes_int faces = lanes_less(lanes_zero(), lanes2_dot(e.normal, normal));
        s->is_on_surface |= (e.own & lanes_bits(lanes_and(lanes_and(level, overlaps), faces))) != 0;
    }
}

/* A corner is, if a stretch runs through it, and none that does goes on along the normal. Opposite a notch none does
 * either, but there they face away. */
static void wide_confirm_corners(const wide_edge_group *groups, int32_t count)
{
    for (const wide_edge_group *group = groups; group < groups + count; group++) {
        wide_side *s = group->side;
        const wide_stretch e = wide_place_stretches(group);
        lanes2 normal = lanes2_set(s->normal), corner = lanes2_sub(lanes2_set(s->corner), e.origin);
        lanes2 from = lanes2_sub(e.from, corner), to = lanes2_sub(e.to, corner);
        lanes distance = lanes_max(lanes_abs(lanes2_dot(e.normal, from)),
                                   lanes_max(lanes2_dot(e.tangent, from), lanes_negate(lanes2_dot(e.tangent, to))));
        uint32_t through = e.present & lanes_bits(lanes_at_most(distance, lanes_scale(e.slack, CORNER_REACH)));
        lanes rise = lanes_max(lanes2_dot(normal, from), lanes2_dot(normal, to));
        lanes_int covers = lanes_and(lanes_less(e.slack, rise), lanes_at_most(lanes_set(s->own->radius), e.radius));
        s->is_on_surface |= through != 0;
        s->is_covered |= (through & lanes_bits(covers)) != 0;
        /* In whole numbers, whose sum is the same in any order. */
        lanes_int facings = lanes_floor(lanes_scale(lanes2_dot(normal, e.normal), LANES_FACING_STEPS));
        s->facing +=
            (int32_t)lanes_first_int(lanes_last(lanes_running_sum(lanes_and(lanes_of_bits(through), facings))));
    }
}

/* A piece's vertices from `first` on, relative to the origin. Past its last they are all its first one. */
GRAZE_INLINE lanes2 wide_load_corners(const contact_piece *p, int32_t first, lanes2 origin)
{
    return lanes2_sub(lanes2_load_columns(p->x, p->y, p->count, first), origin);
}

/* Whether lane `i` of what wide_load_corners gave is past the end, in steps that are long enough to be worth a branch.
 */
GRAZE_INLINE bool wide_corners_end(int32_t i, int32_t left)
{
    return i == 4 && left <= 4;
}

/* By the stretch's own two axes, which is exact for a circle, and by the other piece's edges. Gives the other's lowest
 * point along the stretch's normal too. */
GRAZE_INLINE lanes_int wide_is_reached(const wide_side *s, const wide_stretch *e, lanes *lowest)
{
    const contact_piece *other = s->other;
    lanes_box shadow = {{lanes_zero(), lanes_zero()}, {lanes_zero(), lanes_zero()}};
    lanes outside = lanes_zero();
    for (int32_t first = 0; first < other->count; first += LANE_COUNT) {
        lanes2 corners = wide_load_corners(other, first, e->origin);
        lanes2 outward = lanes2_right(lanes2_sub(wide_load_corners(other, first + 1, e->origin), corners));
        lanes size = lanes_max(lanes_add(lanes_abs(outward.x), lanes_abs(outward.y)), lanes_set(FLT_MIN));
        outward = lanes2_scale(outward, lanes_div(lanes_set(1), size));
        float words[5][LANE_COUNT];
        lanes_store(words[0], corners.x);
        lanes_store(words[1], corners.y);
        lanes_store(words[2], outward.x);
        lanes_store(words[3], outward.y);
        lanes_store(words[4], lanes2_dot(outward, corners));
        GRAZE_UNROLL
        for (int32_t i = 0; i < LANE_COUNT; i++) {
            if (wide_corners_end(i, other->count - first))
                break;
            lanes2 vertex = {lanes_set(words[0][i]), lanes_set(words[1][i])};
            lanes2 seen = {lanes2_dot(e->tangent, vertex), lanes2_dot(e->normal, vertex)};
            shadow = (lanes_box){lanes2_min(shadow.min, seen), lanes2_max(shadow.max, seen)};
            lanes2 axis = {lanes_set(words[2][i]), lanes_set(words[3][i])};
            lanes nearest = lanes_min(lanes2_dot(axis, e->from), lanes2_dot(axis, e->to));
            outside = lanes_max(outside, lanes_sub(nearest, lanes_set(words[4][i])));
        }
    }
    lanes range = lanes_add(lanes_add(e->radius, lanes_set(other->radius + s->margin)), lanes_scale(e->slack, 2));
    lanes height = lanes2_dot(e->normal, e->from);
    lanes2 gap = {lanes_max(lanes_sub(shadow.min.x, lanes2_dot(e->tangent, e->to)),
                            lanes_sub(lanes2_dot(e->tangent, e->from), shadow.max.x)),
                  lanes_max(lanes_sub(shadow.min.y, height), lanes_sub(height, shadow.max.y))};
    gap = lanes2_max(gap, (lanes2){lanes_zero(), lanes_zero()});
    *lowest = lanes_sub(shadow.min.y, lanes_set(other->radius));
    return lanes_and(lanes_at_most(lanes2_dot(gap, gap), lanes_mul(range, range)), lanes_at_most(outside, range));
}

/* How far a piece goes along each stretch's normal. */
GRAZE_INLINE lanes wide_top_of(const contact_piece *p, const wide_stretch *e)
{
    lanes top = lanes_set(-FLT_MAX);
    for (int32_t first = 0; first < p->count; first += LANE_COUNT) {
        lanes2 corners = wide_load_corners(p, first, e->origin);
        float x[LANE_COUNT], y[LANE_COUNT];
        lanes_store(x, corners.x);
        lanes_store(y, corners.y);
        GRAZE_UNROLL
        for (int32_t i = 0; i < LANE_COUNT; i++) {
            if (wide_corners_end(i, p->count - first))
                break;
            top = lanes_max(top, lanes2_dot(e->normal, (lanes2){lanes_set(x[i]), lanes_set(y[i])}));
        }
    }
    return lanes_add(top, lanes_set(p->radius));
}

/* A group's best edge. */
GRAZE_INLINE wide_surface_axis wide_best_edge(const wide_edge_group *group)
{
    const wide_side *s = group->side;
    const wide_stretch e = wide_place_stretches(group);
    lanes lowest;
    uint32_t reached = e.present & lanes_bits(wide_is_reached(s, &e, &lowest));
    lanes depth = lanes_sub(wide_top_of(s->own, &e), lowest);
    /* Past a concave corner the piece rises above its neighbour's edge, but the way out is only to that edge. */
    lanes gap = lanes_max(lanes_negate(depth), lanes_sub(lowest, lanes_add(lanes2_dot(e.normal, e.from), e.radius)));
    uint32_t offered = reached | (e.own & (0 - (uint32_t)(reached == 0)));
    depth = lanes_select(lanes_of_bits(offered), depth, lanes_set(FLT_MAX));
    lanes least = lanes_min_across(depth);
    int32_t lane = lowest_bit(lanes_bits(lanes_equal(depth, least)));
    float words[3][LANE_COUNT];
    lanes_store(words[0], lanes_add(lanes_scale(e.normal.x, s->sign), lanes_zero()));
    lanes_store(words[1], lanes_add(lanes_scale(e.normal.y, s->sign), lanes_zero()));
    lanes_store(words[2], gap);
    return (wide_surface_axis){{{words[0][lane], words[1][lane]}, words[2][lane]},
                               0 - lanes_first_value(least),
                               (wide_edge_rank)((offered != 0) + (reached != 0))};
}

/* The first of the best is kept, so the count of lanes changes nothing. Where that goes is known late, so it has a loop
 * of its own: see base/counting.h. */
static void wide_choose_edges(const wide_edge_group *groups, int32_t count)
{
    wide_surface_axis found[LANES_WAITING_GROUPS];
    for (int32_t i = 0; i < count; i++)
        found[i] = wide_best_edge(&groups[i]);
    for (int32_t i = 0; i < count; i++) {
        wide_surface_axis *best = groups[i].side->best;
        const wide_surface_axis *rivals[2] = {best, &found[i]};
        *best = *rivals[(found[i].rank > best->rank) |
                        ((found[i].rank == best->rank) & (found[i].pieces_gap > best->pieces_gap))];
    }
}

typedef struct wide_survey {
    wide_edge_group groups[LANES_WAITING_GROUPS];
    int32_t count;
    void (*look)(const wide_edge_group *groups, int32_t count); /* one of the three above */
    wide_side *side;                                            /* whose edges are being added */
} wide_survey;

GRAZE_INLINE void wide_finish_survey(wide_survey *survey)
{
    survey->look(survey->groups, survey->count);
    survey->count = 0;
}

GRAZE_INLINE wide_edge_group *wide_add_group(wide_survey *survey, wide_side *s, int32_t count)
{
    if (survey->count == LANES_WAITING_GROUPS)
        wide_finish_survey(survey);
    wide_edge_group *group = &survey->groups[survey->count++];
    group->side = s;
    group->count = count;
    return group;
}

static void wide_add_tile_edge(void *context, const exposed_edge *edge, bool is_own)
{
    wide_survey *survey = context;
    wide_edge_group *group = &survey->groups[max_int(survey->count - 1, 0)];
    if (survey->count == 0 || group->side != survey->side || group->count == LANE_COUNT) {
        group = wide_add_group(survey, survey->side, 0);
        GRAZE_UNROLL
        for (int i = 0; i < 8; i++)
            lanes_store(group->words[i], lanes_zero());
    }
    const float words[7] = {edge->from.x, edge->from.y, edge->to.x, edge->to.y, edge->begin, edge->end, edge->radius};
    const int32_t piece_index = is_own ? survey->side->own->id.index : -1, lane = group->count++;
    GRAZE_UNROLL
    for (int i = 0; i < 7; i++)
        group->words[i][lane] = words[i];
    memcpy(&group->words[7][lane], &piece_index, sizeof piece_index);
}

/* Reads a whole vector of places. */
GRAZE_INLINE void wide_add_edges(wide_survey *survey, wide_side *s, const uint32_t *places, int32_t count)
{
    _Static_assert(sizeof(exposed_edge) == sizeof(float[8]), "an edge is read in groups of four words");
    const exposed_edge *edges = s->own->placed->table.edges;
    wide_edge_group *group = wide_add_group(survey, s, count);
    lanes words[8];
    lanes_gather4(words, edges, places, sizeof *edges);
    lanes_gather4(words + 4, &edges->begin, places, sizeof *edges);
    GRAZE_UNROLL
    for (int i = 0; i < 8; i++)
        lanes_store(group->words[i], words[i]);
}

/* Where another piece's edge must come to, if it is to count. The other's shadow on an edge's axes stays within its
 * width plus its height of its own box. */
GRAZE_INLINE graze_aabb wide_box_of_interest(const wide_survey *survey, const wide_side *s)
{
    float slack = 2 * CORNER_REACH * max_float(s->slack, few_steps(box_magnitude(s->own->placed->bounds)));
    if (survey->look != wide_choose_edges)
        return box_grow(box_at(s->corner), slack);
    const graze_aabb box = contact_core_box(s->other);
    return box_grow(box, (box.max.x - box.min.x) + (box.max.y - box.min.y) + s->other->radius + s->margin + slack);
}

/* The foot of a long row of spikes is one piece, and has them all at it. */
static GRAZE_NOINLINE void wide_survey_many_edges(wide_survey *survey, wide_side *s, const local_piece *p)
{
    const piece_table *table = &s->own->placed->table;
    const graze_aabb near = graze_compound_localise(s->own->placed, wide_box_of_interest(survey, s));
    uint32_t places[LANE_COUNT] = {0};
    int32_t count = 0;
    for (const int32_t *place = table->near + p->first_near, *end = place + p->near_count; place < end; place++) {
        const exposed_edge *edge = &table->edges[*place];
        if (edge->piece != s->own->id.index && edge->radius == 0 &&
            !box_meets(near, box_union(box_at(edge->from), box_at(edge->to))))
            continue;
        places[count++] = (uint32_t)*place;
        if (count == LANE_COUNT) {
            wide_add_edges(survey, s, places, count);
            count = 0;
        }
    }
    if (count > 0)
        wide_add_edges(survey, s, places, count);
}

GRAZE_INLINE void wide_survey_side(wide_survey *survey, wide_side *s)
{
    const contact_piece *own = s->own;
    if (own->placed->parts.tiles) {
        const tile_view tiles = tiles_through(own->placed, own->filter);
        survey->side = s;
        graze_tilemap_surface(&tiles, own->id, wide_add_tile_edge, survey);
        return;
    }
    const piece_table *table = &own->placed->table;
    const local_piece *p = &table->pieces[own->id.index];
    if (GRAZE_UNLIKELY(p->near_count > LANES_MANY_EDGES)) {
        wide_survey_many_edges(survey, s, p);
        return;
    }
    for (int32_t first = 0; first < p->near_count; first += LANE_COUNT)
        wide_add_edges(survey, s, (const uint32_t *)table->near + p->first_near + first, p->near_count - first);
}
