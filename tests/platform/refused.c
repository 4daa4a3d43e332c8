/* Linked with a graze.c whose flags change its arithmetic. Passes if that makes no world and tests no shape. */
#include <graze/graze.h>

int main(void)
{
    graze_shape ball = graze_circle(1);
    graze_transform at = graze_pose(0, 0, 0);
    graze_vec2 step = {1, 0};
    graze_motion rest = {.from = at};
    graze_world *world;
    graze_manifold manifold;
    graze_relation relation;
    graze_gap gap;
    graze_hit hit;
    bool inside;
    const graze_status statuses[] = {graze_world_create(NULL, &world),
                                     graze_collide(ball, at, ball, at, &manifold),
                                     graze_relate(ball, at, ball, at, &relation),
                                     graze_distance(ball, at, ball, at, &gap),
                                     graze_contains(ball, at, ball, at, &inside),
                                     graze_cast_ray(step, step, ball, at, &hit),
                                     graze_cast_shape(ball, at, step, ball, at, &hit),
                                     graze_time_of_impact(ball, rest, ball, rest, &hit)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        if (statuses[i] != GRAZE_ERROR_ARITHMETIC)
            return 1;
    return 0;
}
