/* The radar, and rays through a game, on Box2D's tree at its best: tight boxes, fully rebuilt, and that not charged. */
#include "box2d_parts.h"
#include "tool.h"

#include <stdlib.h>

typedef struct query_state {
    const scene *bodies;
    box2d_parts parts;
    b2DynamicTree tree;
    b2Vec2 center;        /* of the radar query that is running */
    int64_t tally;        /* of the radar's last frame */
    b2CastOutput closest; /* of the ray that is running */
} query_state;

static void *load(game *g, const scene_options *options)
{
    (void)options;
    query_state *state = NEW_ARRAY(query_state, 1);
    state->bodies = &g->bodies;
    state->parts = box2d_parts_create(g);
    state->tree = box2d_parts_tree(&state->parts);
    return state;
}

static void unload(void *opaque)
{
    query_state *state = opaque;
    box2d_parts_destroy(&state->parts);
    b2DynamicTree_Destroy(&state->tree);
    free(state);
}

/* In the radar each body is one part. */
static bool test_reach(int proxy, uint64_t body, void *context)
{
    (void)proxy;
    query_state *state = context;
    const box2d_part *part = &state->parts.items[body];
    const b2Circle reach = {.radius = RADAR_RADIUS};
    b2Transform local = {b2InvTransformPoint(state->parts.poses[body], state->center), b2Rot_identity};
    b2LocalManifold manifold = part->kind == PART_CIRCLE ? b2CollideCircles(&part->circle, &reach, local)
                                                         : b2CollidePolygonAndCircle(&part->polygon, &reach, local);
    state->tally += manifold.pointCount > 0 && manifold.points[0].separation <= 0;
    return true;
}

static double run_radar(void *opaque)
{
    query_state *state = opaque;
    const scene *s = state->bodies;
    for (int32_t i = 0; i < s->count; i++)
        state->parts.poses[i] = box2d_pose(s, i);
    b2DynamicTree_Destroy(&state->tree);
    state->tree = box2d_parts_tree(&state->parts);

    const b2Vec2 reach = {RADAR_RADIUS, RADAR_RADIUS};
    state->tally = 0;
    double start = tool_seconds();
    for (int32_t i = 0; i < s->count; i += RADAR_BODIES_A_QUERY) {
        b2Vec2 center = {s->x[i], s->y[i]};
        state->center = center;
        b2DynamicTree_QueryAll(&state->tree, (b2AABB){b2Sub(center, reach), b2Add(center, reach)}, test_reach, state);
    }
    return tool_seconds() - start;
}

static int64_t last_tally(const void *state)
{
    return ((const query_state *)state)->tally;
}

static b2CastOutput cast_at_part(const box2d_part *part, const b2RayCastInput *ray)
{
    if (part->kind == PART_CIRCLE)
        return b2RayCastCircle(&part->circle, ray);
    if (part->kind == PART_POLYGON)
        return b2RayCastPolygon(&part->polygon, ray);
    return b2RayCastSegment(&part->chain.segment, ray, true);
}

static b2CastOutput cast_at_body(const box2d_part *part, b2Transform pose, const b2RayCastInput *ray)
{
    b2RayCastInput local = {b2InvTransformPoint(pose, ray->origin), b2InvRotateVector(pose.q, ray->translation),
                            ray->maxFraction};
    b2CastOutput hit = cast_at_part(part, &local);
    if (hit.hit) {
        hit.point = b2TransformPoint(pose, hit.point);
        hit.normal = b2RotateVector(pose.q, hit.normal);
    }
    return hit;
}

/* The level is in world space already. */
static float test_ray(const b2RayCastInput *ray, int proxy, uint64_t index, void *context)
{
    (void)proxy;
    query_state *state = context;
    const box2d_part *part = &state->parts.items[index];
    bool is_level = part->body == state->bodies->count;
    b2CastOutput hit = is_level ? cast_at_part(part, ray) : cast_at_body(part, state->parts.poses[part->body], ray);
    if (!hit.hit)
        return ray->maxFraction;
    state->closest = hit;
    return hit.fraction;
}

static int64_t cast_rays(void *opaque, const graze_ray *rays, int32_t count)
{
    query_state *state = opaque;
    int64_t hits = 0;
    for (int32_t i = 0; i < count; i++) {
        b2RayCastInput ray = {{rays[i].origin.x, rays[i].origin.y}, {rays[i].translation.x, rays[i].translation.y}, 1};
        state->closest.hit = false;
        b2DynamicTree_RayCast(&state->tree, &ray, UINT64_MAX, test_ray, state);
        hits += state->closest.hit;
    }
    return hits;
}

const game_setup box2d_radar_setup = {"tree", load, run_radar, last_tally, unload};
const ray_driver box2d_game_rays = {load, cast_rays, unload};
