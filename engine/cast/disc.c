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

/* Whether a point lies past `corner` both coming from `before` and going on to `after`. */
static bool is_past_corner(const piece_core *core, graze_vec2 point, int32_t before, int32_t corner, int32_t after)
{
    const graze_vec2 at = {core->x[corner], core->y[corner]};
    const vec arm = vec_between(at, point);
    return vec_dot(arm, vec_between((graze_vec2){core->x[before], core->y[before]}, at)) > 0 &&
           vec_dot(arm, vec_between(at, (graze_vec2){core->x[after], core->y[after]})) > 0;
}

/* Edges that are in line to rounding tie for the outermost, and the point may lie over another of them. */
static int32_t edge_under(const piece_core *core, graze_vec2 point, int32_t edge)
{
    const int32_t count = core->count;
    for (int32_t steps = 0; steps < count; steps++) {
        const int32_t previous = previous_vertex(edge, count), next = next_vertex(edge, count);
        if (is_past_corner(core, point, edge, next, next_vertex(next, count)))
            edge = next;
        else if (is_past_corner(core, point, next, edge, previous))
            edge = previous;
        else
            break;
    }
    return edge;
}

void graze_describe_disc_inside(const disc_path *path, const piece_core *target, graze_hit *hit)
{
    const int32_t edge = target->count > 1 ? edge_under(target, path->center, outermost_edge(target, path->center)) : 0;
    describe_disc_at_edge(path, target, edge, hit);
}
