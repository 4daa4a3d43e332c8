/* Queries on Box2D's tree at its best, which is one tree of tight boxes, fully rebuilt. The shape tests are
 * those that its world makes. */
#include "box2d_engine.h"
#include "tool.h"

#include <float.h>
#include <stdlib.h>

enum { FOUND_CAPACITY = 1024 };

typedef struct query_state {
    box2d_bodies bodies;
    b2ShapeProxy *shapes;
    b2DynamicTree tree;
} query_state;

typedef struct box_search {
    const query_state *state;
    b2DistanceInput input; /* its first shape is the box */
    int32_t count, found[FOUND_CAPACITY];
} box_search;

typedef struct ray_search {
    const box2d_bodies *bodies;
    b2CastOutput closest;
} ray_search;

static void *load(const scene *s, const scene_options *options)
{
    (void)options;
    query_state *state = NEW_ARRAY(query_state, 1);
    *state = (query_state){box2d_bodies_create(s), NEW_ARRAY(b2ShapeProxy, s->count), b2DynamicTree_Create(s->count)};
    for (int32_t i = 0; i < s->count; i++) {
        const b2Circle *circle = &state->bodies.circles[i];
        const b2Polygon *polygon = &state->bodies.polygons[i];
        state->shapes[i] = state->bodies.is_circle[i] ? b2MakeProxy(&circle->center, 1, circle->radius)
                                                      : b2MakeProxy(polygon->vertices, polygon->count, 0);
        b2DynamicTree_CreateProxy(&state->tree, state->bodies.bounds[i], 1, (uint64_t)i);
    }
    b2DynamicTree_Rebuild(&state->tree, true);
    return state;
}

static void unload(void *opaque)
{
    query_state *state = opaque;
    box2d_bodies_destroy(&state->bodies);
    b2DynamicTree_Destroy(&state->tree);
    free(state->shapes);
    free(state);
}

static bool test_box(int proxy, uint64_t body, void *context)
{
    (void)proxy;
    box_search *search = context;
    search->input.proxyB = search->state->shapes[body];
    search->input.transform = search->state->bodies.poses[body];
    b2SimplexCache cache = {0};
    if (b2ShapeDistance(&search->input, &cache, NULL, 0).distance < 10 * FLT_EPSILON)
        search->found[search->count++ % FOUND_CAPACITY] = (int32_t)body;
    return true;
}

static int64_t query_boxes(void *opaque, const graze_aabb *boxes, int32_t count)
{
    box_search search = {.state = opaque, .input.useRadii = true};
    int64_t total = 0;
    for (int32_t i = 0; i < count; i++) {
        graze_vec2 min = boxes[i].min, max = boxes[i].max;
        b2Vec2 corners[] = {{min.x, min.y}, {max.x, min.y}, {max.x, max.y}, {min.x, max.y}};
        search.input.proxyA = b2MakeProxy(corners, COUNT_OF(corners), 0);
        search.count = 0;
        b2DynamicTree_QueryAll(&search.state->tree, (b2AABB){corners[0], corners[2]}, test_box, &search);
        total += search.count;
    }
    return total;
}

static float test_ray(const b2RayCastInput *ray, int proxy, uint64_t body, void *context)
{
    (void)proxy;
    ray_search *search = context;
    const box2d_bodies *bodies = search->bodies;
    b2Transform pose = bodies->poses[body];
    b2RayCastInput local = {b2InvTransformPoint(pose, ray->origin), b2InvRotateVector(pose.q, ray->translation),
                            ray->maxFraction};
    b2CastOutput hit = bodies->is_circle[body] ? b2RayCastCircle(&bodies->circles[body], &local)
                                               : b2RayCastPolygon(&bodies->polygons[body], &local);
    if (!hit.hit)
        return ray->maxFraction;
    hit.point = b2TransformPoint(pose, hit.point);
    hit.normal = b2RotateVector(pose.q, hit.normal);
    search->closest = hit;
    return hit.fraction;
}

static int64_t cast_rays(void *opaque, const graze_ray *rays, int32_t count)
{
    const query_state *state = opaque;
    int64_t hits = 0;
    for (int32_t i = 0; i < count; i++) {
        b2RayCastInput ray = {{rays[i].origin.x, rays[i].origin.y}, {rays[i].translation.x, rays[i].translation.y}, 1};
        ray_search search = {.bodies = &state->bodies};
        b2DynamicTree_RayCast(&state->tree, &ray, UINT64_MAX, test_ray, &search);
        hits += search.closest.hit;
    }
    return hits;
}

const query_driver box2d_queries = {load, query_boxes, cast_rays, unload};
