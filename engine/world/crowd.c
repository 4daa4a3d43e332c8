/* The public call that pushes a crowd apart. */
#include "world/world.h"

graze_status graze_world_separate(graze_world *world, const graze_separate_def *def, graze_separate_result *out)
{
    GRAZE_REQUIRE(world);
    const graze_separate_def chosen = def ? *def : (graze_separate_def){0, 0};
    GRAZE_REQUIRE(chosen.iterations >= 0);
    GRAZE_TRY(check_length(chosen.max_distance));
    if (chosen.iterations > GRAZE_MAX_SEPARATE_ITERATIONS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    const index_setting filing = world_index_setting(world, &world->jobs);
    const contact_setting setting = world_contact_setting(world);
    graze_separate_result result;
    GRAZE_TRY(graze_crowd_separate(&world->crowd, &setting, &world->index, &filing, chosen, &result));
    if (out)
        *out = result;
    return GRAZE_OK;
}
