/* Loads a scene into a Graze world, and runs its frames. */
#include "scenes.h"
#include "tool.h"

#include <stdlib.h>

graze_shape scene_shape_borrow(const scene_shape *shape)
{
    if (shape->kind == GRAZE_SHAPE_CIRCLE)
        return graze_circle(shape->radius);
    if (shape->kind == GRAZE_SHAPE_BOX)
        return graze_box(shape->points[2].x, shape->points[2].y);
    return graze_polygon(shape->points, shape->count);
}

graze_transform scene_transform(const scene *s, int32_t index)
{
    return (graze_transform){{s->x[index], s->y[index]}, {s->cosine[index], s->sine[index]}, {1, 1}};
}

graze_body_def scene_body(const scene *s, int32_t index)
{
    graze_body_def def = graze_default_body();
    def.shape = scene_shape_borrow(&s->shapes[index]);
    def.transform = scene_transform(s, index);
    def.is_static = index >= s->moving;
    return def;
}

void scene_send_poses(const scene *s, graze_world *world, const graze_body *bodies)
{
    graze_poses poses = {.x = s->x, .y = s->y, .cosine = s->cosine, .sine = s->sine};
    MUST(graze_bodies_set_poses(world, bodies, s->moving, &poses, NULL));
}

scene_world scene_world_create(scene s, const graze_world_def *def)
{
    scene_world loaded = {.scene = s, .bodies = NEW_ARRAY(graze_body, s.count)};
    MUST(graze_world_create(def, &loaded.world));
    for (int32_t i = 0; i < s.count; i++) {
        graze_body_def body = scene_body(&s, i);
        MUST(graze_body_create(loaded.world, &body, &loaded.bodies[i]));
    }
    return loaded;
}

void scene_world_destroy(scene_world *loaded)
{
    graze_world_destroy(loaded->world);
    scene_destroy(&loaded->scene);
    free(loaded->bodies);
    *loaded = (scene_world){0};
}

void scene_world_send_poses(scene_world *loaded)
{
    scene_send_poses(&loaded->scene, loaded->world, loaded->bodies);
}

double scene_world_frame(scene_world *loaded)
{
    scene_advance(&loaded->scene);
    double start = tool_seconds();
    scene_world_send_poses(loaded);
    MUST(graze_world_update(loaded->world));
    return tool_seconds() - start;
}
