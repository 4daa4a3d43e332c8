/* The table of scenes, and the compounds that their bodies share. */
#include "scenery.h"

static const stress_scene SCENES[] = {
    {"mixed", "every kind of shape and body, moderately crowded", .size = 0.4f, .octaves = 1, .spacing = 2},
    {"lattice", "whole and half units and quarter turns, so that much touches exactly", .size = 0.5f, .spacing = 2,
     .grain = 0.5f},
    {"level", "mostly static, in pixels, with tile maps", .size = 8, .octaves = 1, .spacing = 64, .grain = 4,
     .mostly_static = true},
    {"spot", "everything on one spot", LAYOUT_SPOT, .size = 0.5f, .spacing = 1},
    {"line", "everything on one line", LAYOUT_LINE, .size = 0.5f, .octaves = 1, .spacing = 0.5f},
    {"sizes", "sizes from 1e-3 to 1e6", .size = 1e-3f, .octaves = 29, .spacing = 50},
    {"slivers", "long diagonal slivers", .size = 20, .octaves = 3, .spacing = 20, .thinness = 1e4f},
    {"crowds", "small crowds, far apart", LAYOUT_CROWDS, .size = 0.5f, .spacing = 2, .crowd_gap = 65536},
    {"limit", "coordinates near the limit, and past it", LAYOUT_CROWDS, .size = 50, .octaves = 4, .spacing = 1000,
     .crowd_gap = GRAZE_MAX_COORDINATE},
    {"churn", "a third of the bodies come and go each frame", .size = 0.5f, .spacing = 2, .churns = true},
    {"idle", "most bodies rest, and wake at random", .size = 0.5f, .octaves = 1, .spacing = 2, .mostly_idle = true},
    {"giant", "one enormous body among small ones", .size = 0.5f, .spacing = 2, .giant = 5e5f},
    {"misuse", "bad values mixed into good calls", .size = 0.5f, .spacing = 2, .misuses = true},
    {"starved", "each allocation fails in turn", .size = 0.5f, .octaves = 2, .spacing = 3, .starves = true},
    {"heap", "a dense crowd that creeps, from which a few bodies jump", .size = 0.5f, .spacing = 1.2f, .creeps = true},
};

const stress_scene *stress_scene_at(int32_t index)
{
    return index < COUNT_OF(SCENES) ? &SCENES[index] : NULL;
}

const stress_scene *stress_scene_named(const char *name)
{
    for (int32_t i = 0; i < COUNT_OF(SCENES); i++)
        if (strcmp(SCENES[i].name, name) == 0)
            return &SCENES[i];
    return NULL;
}

static graze_status make_frame(float size, graze_compound **out)
{
    graze_vec2 points[] = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int32_t i = 0; i < COUNT_OF(points); i++)
        points[i] = times(points[i], size);
    return graze_compound_from_outline(points, (const int32_t[]){4, 4}, 2, NULL, out, NULL);
}

static graze_status make_cluster(const scenery *s, generator *d, bool rounded, graze_compound **out)
{
    enum { PARTS = 4 };
    form parts[PARTS];
    graze_shape shapes[PARTS];
    graze_transform placements[PARTS];
    for (int32_t i = 0; i < PARTS; i++) {
        parts[i] = random_convex(s, d, s->scene->size);
        shapes[i] = form_shape(&parts[i]);
        shapes[i].radius = rounded ? shapes[i].radius : 0;
        placements[i] = at_point(random_step(s, d, 2 * s->scene->size));
        placements[i].rotation = random_rotation(s, d);
    }
    return graze_compound_from_shapes(shapes, placements, PARTS, NULL, out, NULL);
}

/* The compounds are fixed at the start, so that a rollback of the model need not count their users. */
graze_status scenery_init(scenery *s, const stress_scene *scene, int32_t body_count, generator *d)
{
    float along = scene->layout == LAYOUT_LINE ? (float)body_count : sqrtf((float)body_count);
    *s = (scenery){.scene = scene, .reach = scene->spacing * along / (scene->layout == LAYOUT_CROWDS ? 6.0f : 2.0f)};
    s->has_margins = generator_one_in(d, 2);
    graze_regular_polygon(scene->size, COUNT_OF(s->disc), s->disc);

    graze_vec2 star[12];
    const int32_t corners = COUNT_OF(star);
    graze_regular_polygon(scene->size, corners, star);
    for (int32_t i = 0; i < corners; i++)
        star[i] = times(star[i], generator_between(d, 0.5f, 2.5f));

    graze_status status = make_frame(scene->size, &s->compounds[0]);
    if (status == GRAZE_OK)
        status = make_cluster(s, d, false, &s->compounds[1]);
    if (status == GRAZE_OK)
        status = make_cluster(s, d, true, &s->compounds[2]);
    if (status == GRAZE_OK)
        status = graze_compound_from_outline(star, &corners, 1, NULL, &s->compounds[3], NULL);
    if (status == GRAZE_OK)
        status = graze_compound_from_chain(star, corners, GRAZE_CHAIN_CLOSED, NULL, &s->compounds[4], NULL);
    if (status == GRAZE_OK)
        status = graze_compound_from_chain(star, corners / 2, GRAZE_CHAIN_ONE_SIDED, NULL,
                                           &s->compounds[SHELF_ONE_SIDED], NULL);
    return status;
}

void scenery_release(scenery *s)
{
    for (int32_t i = 0; i < SHELF_COMPOUNDS; i++)
        graze_compound_release(s->compounds[i]);
}
