/* Box2D in the comparison, and the scenes in its types. */
#include "box2d_engine.h"

#include "tool.h"

#include <stdio.h>
#include <stdlib.h>

static b2Polygon make_polygon(const scene_shape *shape)
{
    if (shape->kind == GRAZE_SHAPE_BOX)
        return b2MakeBox(shape->points[2].x, shape->points[2].y);
    b2Vec2 points[SCENE_MAX_POINTS];
    for (int32_t i = 0; i < shape->count; i++)
        points[i] = (b2Vec2){shape->points[i].x, shape->points[i].y};
    b2Hull hull = b2ComputeHull(points, shape->count);
    return b2MakePolygon(&hull, 0);
}

box2d_bodies box2d_bodies_create(const scene *s)
{
    box2d_bodies bodies = {
        .is_circle = NEW_ARRAY(bool, s->count),
        .circles = NEW_ARRAY(b2Circle, s->count),
        .polygons = NEW_ARRAY(b2Polygon, s->count),
        .poses = NEW_ARRAY(b2Transform, s->count),
        .bounds = NEW_ARRAY(b2AABB, s->count),
    };
    for (int32_t i = 0; i < s->count; i++) {
        bodies.is_circle[i] = s->shapes[i].kind == GRAZE_SHAPE_CIRCLE;
        if (bodies.is_circle[i])
            bodies.circles[i].radius = s->shapes[i].radius;
        else
            bodies.polygons[i] = make_polygon(&s->shapes[i]);
        box2d_place(&bodies, s, i);
    }
    return bodies;
}

void box2d_bodies_destroy(box2d_bodies *bodies)
{
    free(bodies->is_circle);
    free(bodies->circles);
    free(bodies->polygons);
    free(bodies->poses);
    free(bodies->bounds);
}

static const char *version(void)
{
    static char text[40];
    b2Version linked = b2GetVersion();
    snprintf(text, sizeof text, "%d.%d.%d", linked.major, linked.minor, linked.revision);
    return text;
}

const engine box2d_engine = {
    .version = version,
    .setups = {&box2d_tree_setups[0], &box2d_tree_setups[1], &box2d_tree_setups[2], &box2d_world_setup},
    .queries = &box2d_queries,
    .game_setups[GAME_JOB_CONTACTS] = {&box2d_contact_setups[0], &box2d_contact_setups[1], &box2d_contact_setups[2]},
    .game_setups[GAME_JOB_SHOTS] = {&box2d_shots_setup},
    .game_setups[GAME_JOB_RADAR] = {&box2d_radar_setup},
    .game_setups[GAME_JOB_WALK] = {&box2d_walk_setup},
    .game_rays = &box2d_game_rays,
};
