/* A compound or a tile map is the union of its pieces. So a point or a segment that only touches each of them may
 * still be caught between them, at a vertex where every small move takes it into one. */
#include "model.h"

/* A vector between two floats, which doubles hold exactly unless their sizes are far apart. */
typedef struct arm {
    double x, y;
} arm;

/* Kahan's way, which gets the sign right. */
static double cross(arm a, arm b)
{
    double rounded = a.y * b.x;
    return fma(a.x, b.y, -rounded) + fma(-a.y, b.x, rounded);
}

static arm arm_between(graze_vec2 from, graze_vec2 to)
{
    return (arm){(double)to.x - from.x, (double)to.y - from.y};
}

typedef struct world_piece {
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    int32_t count;
} world_piece;

static void bring_to_world(const model_body *body, const model_piece *piece, world_piece *out)
{
    out->count = shape_world_vertices(piece->shape, body->def.transform, out->points);
}

static bool is_thin(const model_piece *piece, const world_piece *p)
{
    int32_t far = 0;
    while (far < p->count - 1 && same_point(p->points[far], p->points[0]))
        far++;
    for (int32_t i = far; i < p->count; i++)
        if (cross(arm_between(p->points[0], p->points[far]), arm_between(p->points[0], p->points[i])) != 0)
            return false;
    return piece->shape.radius == 0;
}

/* The moves of b that keep two pieces in contact at a point are the sums of these, with any weights above 0. */
typedef struct cone {
    arm arms[2 * GRAZE_MAX_POLYGON_VERTICES];
    int32_t count;
} cone;

/* Whether it holds the directions just to the left of one. */
static bool holds_left_of(const cone *c, arm direction)
{
    const arm *before = NULL, *after = NULL;
    for (const arm *a = c->arms; a < c->arms + c->count; a++) {
        double side = cross(*a, direction);
        side = side != 0 ? side : a->x * direction.x + a->y * direction.y;
        if (side > 0 && (!before || cross(*before, *a) > 0))
            before = a;
        if (side < 0 && (!after || cross(*a, *after) > 0))
            after = a;
    }
    return before && after && cross(*before, *after) > 0;
}

/* The pieces of one body that hold a point. */
typedef struct holders {
    const model_body *body;
    bool are_sensors;
    graze_vec2 point;
    model_piece piece;
} holders;

static holders holders_of(const model_body *body, const model_piece *like, graze_vec2 point)
{
    return (holders){body, like->is_sensor, point, {.index = -1}};
}

static bool holds(const model_body *body, const model_piece *piece, graze_vec2 point)
{
    graze_relation relation = GRAZE_SEPARATE;
    graze_relate(piece->shape, body->def.transform, graze_circle(0), at_point(point), &relation);
    return relation != GRAZE_SEPARATE;
}

static bool next_holder(holders *h)
{
    while (model_next_piece(h->body, (graze_aabb){h->point, h->point}, &h->piece))
        if (h->piece.is_sensor == h->are_sensors && holds(h->body, &h->piece, h->point))
            return true;
    return false;
}

static void find_cone(const holders *a, const holders *b, cone *out)
{
    world_piece p;
    out->count = 0;
    bring_to_world(a->body, &a->piece, &p);
    for (int32_t i = 0; i < p.count; i++)
        if (!same_point(p.points[i], a->point))
            out->arms[out->count++] = arm_between(a->point, p.points[i]);
    bring_to_world(b->body, &b->piece, &p);
    for (int32_t i = 0; i < p.count; i++)
        if (!same_point(p.points[i], b->point))
            out->arms[out->count++] = arm_between(p.points[i], b->point);
}

static bool is_blocked_left_of(holders all_a, holders all_b, arm direction)
{
    cone c;
    for (holders a = all_a; next_holder(&a);) {
        for (holders b = all_b; next_holder(&b);) {
            find_cone(&a, &b, &c);
            if (holds_left_of(&c, direction))
                return true;
        }
    }
    return false;
}

/* A gap between the cones would begin at one of their arms. */
static bool is_closed_in(holders all_a, holders all_b)
{
    cone c;
    bool has_arms = false;
    for (holders a = all_a; next_holder(&a);) {
        for (holders b = all_b; next_holder(&b);) {
            find_cone(&a, &b, &c);
            for (int32_t i = 0; i < c.count; i++)
                if (!is_blocked_left_of(all_a, all_b, c.arms[i]))
                    return false;
            has_arms |= c.count > 0;
        }
    }
    return has_arms;
}

/* Whether another piece that the thin one meets has a radius, or overlaps it. */
static bool has_unclear_neighbour(const model_body *thin, const model_piece *of_thin, const model_body *around)
{
    for (model_piece other = {.index = -1}; model_next_piece(around, of_thin->bounds, &other);) {
        for (model_piece own = {.index = -1}; model_next_piece(thin, of_thin->bounds, &own);) {
            graze_relation relation = GRAZE_SEPARATE;
            graze_relate(own.shape, thin->def.transform, other.shape, around->def.transform, &relation);
            bool is_rounded = own.shape.radius > 0 || other.shape.radius > 0;
            if (relation == GRAZE_OVERLAPPING || (relation == GRAZE_TOUCHING && is_rounded))
                return true;
        }
    }
    return false;
}

static burial burial_of_thin(const model_body *thin, const model_piece *of_thin, const model_body *around,
                             const model_piece *of_around)
{
    world_piece p;
    bring_to_world(thin, of_thin, &p);
    if (form_is_convex(&around->form) || !is_thin(of_thin, &p))
        return NOT_BURIED;
    /* No answer is due where the bodies overlap anyway. The model has none where the point in question is on an arc, or
     * past the limit on coordinates, since it cannot name that point. */
    if (has_unclear_neighbour(thin, of_thin, around) || magnitude(of_thin->bounds.min) > GRAZE_MAX_COORDINATE ||
        magnitude(of_thin->bounds.max) > GRAZE_MAX_COORDINATE)
        return MAY_BE_BURIED;
    for (model_piece other = {.index = -1};; bring_to_world(around, &other, &p)) {
        for (const graze_vec2 *point = p.points; point < p.points + p.count; point++)
            if (holds(thin, of_thin, *point) && holds(around, of_around, *point) &&
                is_closed_in(holders_of(around, of_around, *point), holders_of(thin, of_thin, *point)))
                return BURIED;
        if (!model_next_piece(around, of_thin->bounds, &other))
            return NOT_BURIED;
    }
}

burial model_burial(const model_body *a, const model_piece *of_a, const model_body *b, const model_piece *of_b)
{
    burial first = burial_of_thin(a, of_a, b, of_b);
    if (first == BURIED)
        return BURIED;
    burial second = burial_of_thin(b, of_b, a, of_a);
    return second == NOT_BURIED ? first : second;
}
