/* Corridors. Any line that has a wall's piece behind it and the body in front keeps the two apart, all along a straight
 * move that ends in front of it too. So each piece within reach needs one such line, and they are taken deepest or
 * nearest first. A piece that lies behind a line already needs none of its own: that is why a floor pushes once, and
 * its seams are not felt, whether it is of tiles, pieces or bodies.
 */
#include "character/separate_walls.h"

#include "base/sort.h"
#include "narrow/pair.h"

enum {
    MOST_WALL_PIECES = 48, /* of more, only the nearest count, and the corridor is shorter */
    MOST_WIDENINGS = 3
};

/* Two sides are parallel below this sine, which is about what their normals have been rounded by. */
#define PARALLEL_SIDES (4 * FLOAT_ROUNDING)
/* Times few_steps: what a move keeps from a wall. Its position rounds, and then its vertices do. */
#define WALL_CLEARANCE 2
/* Times a way out that was too long for the range. More walls may make the next one longer still. */
#define WIDENING 1.5f

/* A piece of a wall, and a piece of the body that is near it. */
typedef struct wall_piece {
    uint32_t slot;
    piece_id id, own_id;
    graze_vec2 normal; /* out of the wall */
    float gap;         /* less up to a clearance, for a wide contact */
    float height;      /* of a side with that normal */
    graze_aabb bounds;
} wall_piece;

typedef struct wall_survey {
    const body_view *bodies;
    body_filter filter;
    uint32_t slot, wall;
    float range, clearance;
    shortlist nearest;
    wall_piece pieces[MOST_WALL_PIECES];
} wall_survey;

static bool wall_piece_before(const void *first, const void *second)
{
    const wall_piece *a = first, *b = second;
    if (a->gap != b->gap || a->slot != b->slot)
        return a->gap < b->gap || (a->gap == b->gap && a->slot < b->slot);
    return piece_id_equal(a->id, b->id) ? piece_id_before(a->own_id, b->own_id) : piece_id_before(a->id, b->id);
}

/* From 0 for a corner to 1 for a whole side. Of two pieces that are equally near, the one with more of it is the
 * surface: the other may meet the body corner to corner, with the normal of a seam. */
static float contact_width(const pair_result *result, graze_aabb own)
{
    double width = vec_length(vec_between(result->points[0].point, result->points[1].point));
    double size = vec_length(vec_between(own.min, own.max));
    return result->info & INFO_TWO_POINTS && size > 0 ? (float)min_double(width / size, 1) : 0;
}

/* From the nearest point of a polygon's core to a point; zero if that is inside. */
static vec way_from_polygon(const piece *polygon, graze_vec2 point)
{
    vec shortest = {0, 0};
    double least = DBL_MAX;
    for (int32_t i = 0; i < polygon->count; i++) {
        vec edge = piece_edge(polygon, i), way = vec_between(piece_point(polygon, i), point);
        if (vec_cross(edge, way) >= 0)
            continue;
        way = vec_along(way, edge, -clamp_double(vec_dot(way, edge) / vec_dot(edge, edge), 0, 1));
        if (vec_dot(way, way) < least) {
            least = vec_dot(way, way);
            shortest = way;
        }
    }
    return shortest;
}

/* Of the side with this normal that just has the wall behind it. A rounded normal is not quite of unit length, and the
 * clearance covers that for the body's radius, but not for the wall's, which may be vast. */
static float side_height(const piece *wall, const piece *own, graze_vec2 normal)
{
    const vec along = vec_of(normal);
    const double excess_length = (vec_dot(along, along) - 1) / 2;
    return (float)(graze_overlap_along(wall, own, along) + wall->radius * excess_length);
}

/* Gives a piece its normal, gap and height. False if it is out of range. A side is safe with any normal, since its
 * height is measured along that, so a circle outside a polygon needs no manifold. */
static bool measure_wall_piece(const wall_survey *s, const piece *wall, const piece *own, wall_piece *out)
{
    const float range = s->range + s->clearance;
    vec way = own->count == 1 ? way_from_polygon(wall, piece_point(own, 0)) : (vec){0, 0};
    double distance = vec_length(way);
    if (distance > s->clearance) {
        out->normal = vec_round(vec_scale(way, 1 / distance));
        out->gap = (float)(distance - wall->radius - own->radius);
    } else {
        pair_result result = {.info = OUTCOME_APART};
        graze_collide_pieces(s->bodies->kernels->narrow.general, wall, own, range, false, &result);
        if (result_outcome(&result) == OUTCOME_APART)
            return false;
        out->normal = result.normal;
        out->gap = 0 - result.depth - s->clearance * contact_width(&result, own->bounds);
    }
    out->height = side_height(wall, own, out->normal);
    /* A gap rounds by the wall's coordinates, and must not promise more room than the side does. */
    out->gap = min_float(out->gap, s->clearance / WALL_CLEARANCE - out->height);
    return out->gap <= range;
}

static bool note_wall_piece(void *context, child wall, child own)
{
    wall_survey *s = context;
    wall_piece found = {.slot = s->wall, .id = wall.piece->id, .own_id = own.piece->id, .bounds = wall.piece->bounds};
    if (wall.piece->is_sensor || own.piece->is_sensor || piece_is_one_way(own.piece) ||
        !measure_wall_piece(s, wall.piece, own.piece, &found))
        return true;
    /* A one-way piece that the body is in only keeps it from going deeper. */
    if (piece_is_one_way(wall.piece) && graze_piece_relation(wall.piece, own.piece) == GRAZE_OVERLAPPING) {
        found.normal = wall.piece->facing;
        found.gap = 0;
        found.height = 0 - s->clearance;
    }
    if (!piece_is_one_way(wall.piece) || vec_dot(vec_of(found.normal), vec_of(wall.piece->facing)) > 0)
        graze_shortlist_offer(&s->nearest, &found);
    return true;
}

static bool note_wall(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    wall_survey *s = context;
    const body_store *store = s->bodies->store;
    if (!body_passes(&s->filter, store, slot))
        return true;
    placed_shape wall = placed_through(&s->filter, store, slot), own = store_placed_for(store, s->slot, slot);
    s->wall = slot;
    return graze_visit_pairs(&wall, &own, s->range + s->clearance, note_wall_piece, s);
}

/* Lists the pieces within `range` in order, and counts them. It lowers the survey's range to what those cover. */
static int32_t survey_walls(wall_survey *s, float range)
{
    graze_aabb bounds = s->bodies->store->shapes.bounds[s->slot];
    s->range = range;
    s->clearance = WALL_CLEARANCE * few_steps(box_magnitude(bounds) + range);
    s->nearest = (shortlist){s->pieces, sizeof *s->pieces, wall_piece_before, MOST_WALL_PIECES, 0};
    graze_search_box(s->bodies, &s->filter, box_grow(bounds, range + 2 * s->clearance), note_wall, s);
    graze_shortlist_finish(&s->nearest);
    if (s->nearest.offered > MOST_WALL_PIECES)
        s->range = s->pieces[MOST_WALL_PIECES - 1].gap - s->clearance;
    return min_int(s->nearest.offered, MOST_WALL_PIECES);
}

/* Takes the move to the nearest that is beyond all sides, one side at a time: if the nearest so far is not beyond the
 * next side, the new one is on that side. False if there is none. */
static bool project_into_sides(const corridor *c, vec *move)
{
    const vec wish = *move;
    for (int32_t i = 0; i < c->side_count; i++) {
        vec normal = vec_of(c->sides[i].normal), along = vec_right(normal);
        if (vec_dot(normal, *move) >= c->sides[i].height)
            continue;
        vec foot = vec_along(wish, normal, (c->sides[i].height - vec_dot(normal, wish)) / vec_dot(normal, normal));
        interval room = {-DBL_MAX, DBL_MAX};
        for (const corridor_side *other = c->sides; other < c->sides + i; other++) {
            double rate = vec_dot(along, vec_of(other->normal)),
                   missing = other->height - vec_dot(foot, vec_of(other->normal));
            if (rate > PARALLEL_SIDES)
                room.from = max_double(room.from, missing / rate);
            else if (rate < -PARALLEL_SIDES)
                room.to = min_double(room.to, missing / rate);
            else if (missing > 0)
                return false;
        }
        if (interval_is_empty(room))
            return false;
        *move = vec_along(foot, along, clamp_double(0, room.from, room.to));
    }
    return true;
}

/* What a side with this normal would need to be, to have the piece behind it. That is `enough` or less if its bounds
 * are. */
static float side_height_for(const wall_survey *s, const wall_piece *p, graze_vec2 normal, float enough)
{
    if (point_equal(p->normal, normal))
        return p->height;
    const body_store *store = s->bodies->store;
    child_storage wall_storage, own_storage;
    const placed_shape own_shape = store_placed_for(store, s->slot, p->slot);
    const piece *own = placed_piece(&own_shape, p->own_id, &own_storage);
    const graze_vec2 corner = {normal.x > 0 ? p->bounds.max.x : p->bounds.min.x,
                               normal.y > 0 ? p->bounds.max.y : p->bounds.min.y};
    graze_vec2 lowest = piece_point(own, piece_support(own, vec_negate(vec_of(normal))));
    float height = (float)(vec_dot(vec_between(lowest, corner), vec_of(normal)) + own->radius);
    if (height <= enough)
        return height;
    const placed_shape wall_shape = placed_through(&s->filter, store, p->slot);
    return side_height(placed_piece(&wall_shape, p->id, &wall_storage), own, normal);
}

/* Gives the piece to a side that it is behind, to rounding, or else to a new one. False if there is no room for that.
 */
static bool fence_off(corridor *c, const wall_survey *s, const wall_piece *p)
{
    for (corridor_side *side = c->sides; side < c->sides + c->side_count; side++) {
        float height = side_height_for(s, p, side->normal, side->height + s->clearance);
        if (height <= side->height + s->clearance) {
            side->height = max_float(side->height, height);
            return true;
        }
    }
    if (c->side_count == CORRIDOR_SIDES)
        return false;
    c->sides[c->side_count++] = (corridor_side){p->normal, p->height};
    return true;
}

/* The sides leave no clearance yet. The range is negative if not even the overlapping pieces all have one. */
static void fence_off_all(corridor *c, wall_survey *s, int32_t count)
{
    *c = (corridor){.slot = s->slot, .range = s->range};
    for (const wall_piece *p = s->pieces; p < s->pieces + count && p->gap - s->clearance <= c->range; p++)
        if (!fence_off(c, s, p))
            c->range = min_float(c->range, p->gap - 2 * s->clearance);
}

/* Adds the clearance that a move needs to stay clear once it has been rounded, and finds the start. False, with no
 * change, if that leaves no room. */
static bool find_start(corridor *c, float clearance)
{
    corridor wider = *c;
    for (int32_t i = 0; i < c->side_count; i++)
        wider.sides[i].height += clearance;
    vec start = {0, 0};
    if (!project_into_sides(&wider, &start))
        return false;
    *c = wider;
    c->start = vec_round(start);
    c->range -= (float)vec_length(start);
    return true;
}

/* For a body that is free where it is, but has no room to spare: in a passage that fits exactly, it can still slide. */
static void allow_no_clearance(corridor *c)
{
    c->is_tight = true;
    c->start = (graze_vec2){0, 0};
    c->range = max_float(c->range, 0);
    for (int32_t i = 0; i < c->side_count; i++)
        c->sides[i].height = min_float(c->sides[i].height, 0);
}

/* A way out that is longer than the range has to be looked at again, with all the walls along it. */
static bool find_way_out(corridor *c, wall_survey *s, float range)
{
    for (int32_t round = 0; round < MOST_WIDENINGS; round++) {
        fence_off_all(c, s, survey_walls(s, range));
        if (c->range < 0 || !find_start(c, s->clearance))
            return false;
        if (c->range >= 0)
            return true;
        range = min_float(WIDENING * (float)vec_length(vec_of(c->start)), GRAZE_MAX_COORDINATE);
    }
    return false;
}

/* For a body that is clear of all walls. False if none is in range. */
static bool fence_in(corridor *c, wall_survey *s, float range)
{
    int32_t count = survey_walls(s, range);
    if (count == 0)
        return false;
    fence_off_all(c, s, count);
    const corridor bare = *c;
    if (!find_start(c, s->clearance) || c->range < bare.range / 2 || c->range < 0) {
        *c = bare;
        allow_no_clearance(c);
    }
    return true;
}

bool graze_corridor_make(const body_view *bodies, uint32_t slot, float range, bool is_in_wall, corridor *out)
{
    wall_survey s;
    s.bodies = bodies;
    s.slot = slot;
    s.filter = wall_filter(bodies->store, slot);
    if (!is_in_wall)
        return fence_in(out, &s, range);
    if (!find_way_out(out, &s, range)) {
        *out = (corridor){.slot = slot};
        out->has_exit = graze_escape_walls(bodies, slot, &out->exit);
    }
    out->is_in_wall = true;
    return true;
}

/* Projection brings no two points further apart, so the result is still within reach of the start. */
graze_vec2 graze_corridor_confine(const corridor *c, graze_vec2 move)
{
    vec confined = vec_add(vec_of(c->start), vec_at_most(vec_between(c->start, move), c->range));
    return project_into_sides(c, &confined) ? vec_round(confined) : c->start;
}
