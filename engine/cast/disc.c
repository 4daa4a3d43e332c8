/* The way out for a disc that starts in a convex piece. */
#include "cast/disc.h"

/* The edge whose line the point is furthest outside of, or least inside. */
static int32_t outermost_edge(const piece_core *core, graze_vec2 point)
{
    int32_t best = 0;
    double most = -DBL_MAX;
    graze_vec2 to = {core->x[0], core->y[0]};
    for (int32_t i = core->count - 1; i >= 0; i--) {
        graze_vec2 from = {core->x[i], core->y[i]};
        vec edge = vec_between(from, to);
        double area = vec_cross(vec_between(from, point), edge), squared = area * fabs(area) / vec_dot(edge, edge);
        best = squared >= most ? i : best;
        most = max_double(squared, most);
        to = from;
    }
    return best;
}

void graze_describe_disc_inside(const disc_path *path, const piece_core *target, graze_hit *hit)
{
    int32_t first = target->count > 1 ? outermost_edge(target, path->center) : 0;
    int32_t second = next_vertex(first, target->count);
    graze_vec2 from = {target->x[first], target->y[first]}, to = {target->x[second], target->y[second]};
    vec edge = vec_between(from, to), arm = vec_between(from, path->center);
    double along = vec_dot(arm, edge);
    /* In line with the edge, a sharp corner can still be the nearest. */
    bool is_outside = vec_cross(arm, edge) >= -fabs(along) * EXACT_ERROR;
    vec outward = vec_right(edge);
    if (target->count == 1 || (is_outside && (along < 0 || along > vec_dot(edge, edge))))
        outward = arm = along < 0 ? arm : vec_between(to, path->center);
    vec normal = vec_unit(outward);
    double depth = path->radius > 0 ? target->radius - vec_dot(arm, normal) : 0;
    hit->found = hit->started_inside = true;
    hit->point = vec_round(vec_along(vec_of(path->center), normal, depth));
    hit->normal = vec_round(normal);
    hit->fraction = 0;
}
