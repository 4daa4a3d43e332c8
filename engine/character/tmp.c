#include "world/world.h"
#include <graze/move.h>
graze_move_def graze_default_move(void)
{
    return (graze_move_def){.max_slope = 0};
}
graze_status graze_body_move_and_slide(graze_world *world, graze_body body, graze_vec2 translation,
                                       const graze_move_def *def, graze_move_result *out)
{
    (void)world;
    (void)body;
    (void)translation;
    (void)def;
    (void)out;
    return 1;
}
graze_status graze_body_push_out(graze_world *world, graze_body body, float max_distance, const graze_filter *filter,
                                 graze_push_result *out)
{
    (void)world;
    (void)body;
    (void)max_distance;
    (void)filter;
    (void)out;
    return 1;
}
