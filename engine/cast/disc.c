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
    describe_disc_at_edge(path, target, target->count > 1 ? outermost_edge(target, path->center) : 0, hit);
}
