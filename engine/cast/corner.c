/* Where a cast meets a corner, pieces tie, and the normal that it got may be that of a buried face. */
#include "cast/corner.h"

#include "shapes/cover.h"

enum { MAX_CORNER_COVERS = 32 };

/* In slacks. Where a seam leaves a concave corner at a sharp angle, the last stretch of each edge seems hidden, so a
 * second look goes further along. */
#define NEAR_CORNER 8
#define FAR_FROM_CORNER 256
/* A normal this near to an edge's was taken from that edge, and has only been rounded. */
#define OWN_EDGE_COSINE (1 - 0x1p-30)

static bool search_shape(const void *shape, graze_aabb box, piece_visitor *visit, void *context)
{
    return placed_search_box(shape, box, visit, context);
}

surroundings graze_surroundings_of(const placed_shape *shape)
{
    return (surroundings){search_shape, shape};
}

graze_vec2 graze_touch_point(const touch *t)
{
    vec middle = vec_of(piece_point(t->mover, 0));
    if (t->mover->count > 1) {
        pair_result faces;
        graze_manifold_along(t->target, t->mover, OUTCOME_TOUCHING, (nearest_axis){t->normal, 0}, 0, &faces);
        graze_vec2 last = faces.points[faces.info & INFO_TWO_POINTS ? 1 : 0].point;
        middle = vec_scale(vec_add(vec_of(faces.points[0].point), vec_of(last)), 0.5);
    }
    vec outermost = vec_of(piece_point(t->target, piece_support(t->target, t->normal)));
    return vec_round(vec_along(middle, t->normal, vec_dot(vec_sub(outermost, middle), t->normal) + t->target->radius));
}

static bool is_solid(const piece *p)
{
    return !piece_is_one_way(p) && !p->is_sensor;
}

typedef struct corner_search {
    const surroundings *around;
    const touch *touch;
    graze_vec2 point; /* on the target's core */
    double reach;
    vec best;
    double best_rate;
} corner_search;

static corner_search search_at_touch(const surroundings *around, const touch *t)
{
    graze_vec2 point = vec_round(vec_along(vec_of(graze_touch_point(t)), t->normal, -t->target->radius));
    return (corner_search){around, t, point, NEAR_CORNER * t->slack, t->normal, DBL_MAX};
}

static bool search_at_point(corner_search *search, piece_visitor *visit)
{
    graze_aabb box = box_grow(box_at(search->point), (float)(2 * search->touch->slack));
    return search->around->search(search->around->context, box, visit, search);
}

static bool leaves_point_open(void *context, const piece *p)
{
    const corner_search *search = context;
    const touch *t = search->touch;
    vec rise = vec_between(search->point, piece_point(p, piece_support(p, t->normal)));
    bool may_cover = !p->is_sensor && (!piece_is_one_way(p) || piece_is_one_way(t->target));
    if (!may_cover || p->radius < t->target->radius || vec_dot(rise, t->normal) <= 2 * t->slack)
        return true;
    segment_storage storage;
    piece dot = piece_of_segment(search->point, search->point, 0, &storage);
    return graze_piece_axis(p, &dot).gap + p->radius > 2 * t->slack;
}

bool graze_touch_is_covered(const surroundings *around, const touch *t)
{
    corner_search search = search_at_touch(around, t);
    return !search_at_point(&search, leaves_point_open);
}

static bool cover_with_neighbour(void *context, const piece *p)
{
    edge_cover *cover = context;
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    piece_copy_points(p, points);
    if (is_solid(p))
        graze_cover_with(cover, points, p->count);
    return !cover->is_complete;
}

/* Whether an edge passes through the point, and is exposed within reach of it. */
static bool is_exposed_at_point(const corner_search *search, const piece *p, int32_t edge)
{
    interval buffer[MAX_CORNER_COVERS];
    edge_cover cover = graze_cover_start(piece_point(p, edge), piece_edge_end(p, edge), 0, buffer, MAX_CORNER_COVERS);
    cover.slack = search->touch->slack;
    vec arm = vec_sub(vec_of(search->point), cover.from);
    double along = vec_dot(arm, cover.along) / cover.length;
    double off = TOUCH_REACH * cover.slack;
    if (fabs(vec_cross(arm, cover.along)) > off * cover.length || along < -off || along > cover.length + off)
        return false;
    graze_aabb near = box_grow(box_at(search->point), (float)(2 * search->reach));
    search->around->search(search->around->context, near, cover_with_neighbour, &cover);
    interval within = {max_double((along - search->reach) / cover.length, 0),
                       min_double((along + search->reach) / cover.length, 1)};
    return graze_cover_finish(&cover, within) > 0;
}

/* Of the exposed edges that the mover is in front of, it keeps the one that is met most squarely. */
static bool offer_edges(void *context, const piece *p)
{
    corner_search *search = context;
    for (int32_t edge = 0; edge < piece_edge_count(p) && is_solid(p); edge++) {
        vec normal = piece_normal(p, edge);
        double rate = vec_dot(normal, search->touch->heading);
        bool is_better = rate < search->best_rate ||
                         (rate == search->best_rate && point_before(vec_round(normal), vec_round(search->best)));
        if (is_better && graze_overlap_along(p, search->touch->mover, normal) <= search->reach &&
            is_exposed_at_point(search, p, edge)) {
            search->best = normal;
            search->best_rate = rate;
        }
    }
    return true;
}

vec graze_surface_normal(const surroundings *around, const touch *t)
{
    corner_search search = search_at_touch(around, t);
    if (!is_solid(t->target) || search_at_point(&search, leaves_point_open))
        return t->normal;
    /* At the foot of a wall the floor goes on along the normal too, but the wall's face is exposed above it. */
    int32_t edge = graze_facing_edge(t->target, t->normal);
    bool has_face = t->target->count > 1 && vec_dot(piece_normal(t->target, edge), t->normal) > OWN_EDGE_COSINE;
    if (has_face && is_exposed_at_point(&search, t->target, edge))
        return t->normal;
    search_at_point(&search, offer_edges);
    if (search.best_rate >= 0) {
        search.reach = FAR_FROM_CORNER * t->slack;
        search_at_point(&search, offer_edges);
    }
    /* Deep in a sharp notch the two sides hide each other, and only their backs are left to find. */
    return is_heading_out(t, search.best) ? t->normal : search.best;
}
