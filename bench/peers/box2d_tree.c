/* Box2D's tree and manifold functions without its world, which is its fastest on most scenes. As in its
 * own step, a body keeps a padded box and its pairs until it leaves that box. */
#include "box2d_engine.h"
#include "tool.h"

#include <stdlib.h>
#include <string.h>

typedef struct body_pair {
    int32_t a, b;
} body_pair;

typedef struct tree_state {
    box2d_bodies bodies;
    b2DynamicTree moving_tree, static_tree;
    int *proxies;
    b2AABB *padded;
    bool *has_escaped;
    float margin;
    bool is_first_frame;
    int32_t asker; /* the body whose query is running */
    body_pair *pairs;
    b2LocalManifold *manifolds; /* as many as there is room for pairs */
    int32_t pair_count, pair_capacity;
} tree_state;

static void reserve_pairs(tree_state *state, int32_t capacity)
{
    body_pair *pairs = NEW_ARRAY(body_pair, capacity);
    if (state->pairs)
        memcpy(pairs, state->pairs, (size_t)state->pair_count * sizeof *pairs);
    free(state->pairs);
    free(state->manifolds);
    state->pairs = pairs;
    state->manifolds = NEW_ARRAY(b2LocalManifold, capacity);
    state->pair_capacity = capacity;
}

static tree_state *load(const scene *s, float margin)
{
    tree_state *state = NEW_ARRAY(tree_state, 1);
    *state = (tree_state){
        .bodies = box2d_bodies_create(s),
        .moving_tree = b2DynamicTree_Create(s->count),
        .static_tree = b2DynamicTree_Create(s->count),
        .proxies = NEW_ARRAY(int, s->count),
        .padded = NEW_ARRAY(b2AABB, s->count),
        .has_escaped = NEW_ARRAY(bool, s->count),
        .margin = margin,
        .is_first_frame = true,
    };
    reserve_pairs(state, s->count);
    for (int32_t i = 0; i < s->count; i++) {
        b2DynamicTree *tree = i < s->moving ? &state->moving_tree : &state->static_tree;
        state->proxies[i] = b2DynamicTree_CreateProxy(tree, state->bodies.bounds[i], 1, (uint64_t)i);
    }
    b2DynamicTree_Rebuild(&state->moving_tree, true);
    b2DynamicTree_Rebuild(&state->static_tree, true);
    return state;
}

static void move_bodies(tree_state *state, const scene *s)
{
    b2Vec2 margin = {state->margin, state->margin};
    for (int32_t i = 0; i < s->moving; i++) {
        box2d_place(&state->bodies, s, i);
        b2AABB bounds = state->bodies.bounds[i];
        state->has_escaped[i] = state->is_first_frame || !b2AABB_Contains(state->padded[i], bounds);
        if (state->has_escaped[i]) {
            state->padded[i] = (b2AABB){b2Sub(bounds.lowerBound, margin), b2Add(bounds.upperBound, margin)};
            b2DynamicTree_EnlargeProxy(&state->moving_tree, state->proxies[i], state->padded[i]);
        }
    }
    state->is_first_frame = false;
    b2DynamicTree_Rebuild(&state->moving_tree, false);
}

/* When both have escaped, the lower of the two adds the pair. */
static bool add_pair(int proxy, uint64_t user, void *context)
{
    (void)proxy;
    tree_state *state = context;
    int32_t other = (int32_t)user;
    if (state->has_escaped[other] && other <= state->asker)
        return true;
    if (state->pair_count == state->pair_capacity)
        reserve_pairs(state, 2 * state->pair_capacity);
    state->pairs[state->pair_count++] = (body_pair){state->asker, other};
    return true;
}

static void renew_pairs(tree_state *state, const scene *s)
{
    int32_t kept = 0;
    for (int32_t i = 0, count = state->pair_count; i < count; i++) {
        body_pair pair = state->pairs[i];
        if (!state->has_escaped[pair.a] && !state->has_escaped[pair.b])
            state->pairs[kept++] = pair;
    }
    state->pair_count = kept;

    for (int32_t i = 0; i < s->moving; i++) {
        if (!state->has_escaped[i])
            continue;
        state->asker = i;
        b2DynamicTree_QueryAll(&state->moving_tree, state->padded[i], add_pair, state);
        if (s->moving < s->count)
            b2DynamicTree_QueryAll(&state->static_tree, state->padded[i], add_pair, state);
    }
}

static b2LocalManifold collide(const box2d_bodies *bodies, body_pair pair)
{
    int32_t a = bodies->is_circle[pair.a] ? pair.b : pair.a;
    int32_t b = bodies->is_circle[pair.a] ? pair.a : pair.b;
    b2Transform b_in_a = b2InvMulTransforms(bodies->poses[a], bodies->poses[b]);
    if (bodies->is_circle[a])
        return b2CollideCircles(&bodies->circles[a], &bodies->circles[b], b_in_a);
    if (bodies->is_circle[b])
        return b2CollidePolygonAndCircle(&bodies->polygons[a], &bodies->circles[b], b_in_a);
    return b2CollidePolygons(&bodies->polygons[a], &bodies->polygons[b], b_in_a);
}

static int32_t collide_pairs(const tree_state *state)
{
    const box2d_bodies bodies = state->bodies;
    int32_t contacts = 0;
    for (int32_t i = 0, count = state->pair_count; i < count; i++) {
        body_pair pair = state->pairs[i];
        if (!b2AABB_Overlaps(bodies.bounds[pair.a], bodies.bounds[pair.b]))
            continue;
        b2LocalManifold manifold = collide(&bodies, pair);
        if (box2d_is_contact(&manifold))
            state->manifolds[contacts++] = manifold;
    }
    return contacts;
}

static double run_frame(void *state, const scene *s, int32_t *contacts)
{
    double start = tool_seconds();
    move_bodies(state, s);
    renew_pairs(state, s);
    *contacts = collide_pairs(state);
    return tool_seconds() - start;
}

static void unload(void *opaque)
{
    tree_state *state = opaque;
    box2d_bodies_destroy(&state->bodies);
    b2DynamicTree_Destroy(&state->moving_tree);
    b2DynamicTree_Destroy(&state->static_tree);
    free(state->proxies);
    free(state->padded);
    free(state->has_escaped);
    free(state->pairs);
    free(state->manifolds);
    free(state);
}

static void *load_tight(const scene *s, const scene_options *options)
{
    (void)options;
    return load(s, 0.05f);
}

static void *load_medium(const scene *s, const scene_options *options)
{
    (void)options;
    return load(s, 0.25f);
}

static void *load_loose(const scene *s, const scene_options *options)
{
    (void)options;
    return load(s, 0.5f);
}

const setup box2d_tree_setups[] = {
    {"tree 0.05", load_tight, run_frame, unload},
    {"tree 0.25", load_medium, run_frame, unload},
    {"tree 0.5", load_loose, run_frame, unload},
};
