/* A game's contacts from Box2D's tree and manifold functions, without its world. A part keeps a padded box and its
 * pairs until it leaves that box. Aloof bodies stay out of the tree, and pairs of idle bodies are settled once. */
#include "box2d_parts.h"
#include "tool.h"

#include <stdlib.h>
#include <string.h>

typedef struct part_pair {
    int32_t a, b;
    bool meets;
} part_pair;

typedef struct contact_state {
    const game *game;
    box2d_parts parts;
    int32_t moving, loose; /* as in the game, but of parts */
    b2DynamicTree loose_tree, static_tree;
    int *proxies;
    b2AABB *bounds, *padded;
    bool *has_escaped;
    float margin;
    bool is_first_frame;
    int32_t asker; /* the part whose query is running */
    part_pair *pairs;
    b2LocalManifold *manifolds; /* as many as there is room for pairs */
    int32_t pair_count, pair_capacity;
    int32_t idle_pairs; /* these come first */
} contact_state;

static void reserve_pairs(contact_state *state, int32_t capacity)
{
    part_pair *pairs = NEW_ARRAY(part_pair, capacity);
    if (state->pairs)
        memcpy(pairs, state->pairs, (size_t)state->pair_count * sizeof *pairs);
    free(state->pairs);
    free(state->manifolds);
    state->pairs = pairs;
    state->manifolds = NEW_ARRAY(b2LocalManifold, capacity);
    state->pair_capacity = capacity;
}

static contact_state *load(const game *g, float margin)
{
    box2d_parts parts = box2d_parts_create(g);
    contact_state *state = NEW_ARRAY(contact_state, 1);
    *state = (contact_state){
        .game = g,
        .parts = parts,
        .loose_tree = b2DynamicTree_Create(parts.count),
        .static_tree = b2DynamicTree_Create(parts.count),
        .proxies = NEW_ARRAY(int, parts.count),
        .bounds = NEW_ARRAY(b2AABB, parts.count),
        .padded = NEW_ARRAY(b2AABB, parts.count),
        .has_escaped = NEW_ARRAY(bool, parts.count),
        .margin = margin,
        .is_first_frame = true,
    };
    reserve_pairs(state, parts.count);
    for (int32_t i = 0; i < parts.count; i++) {
        int32_t body = parts.items[i].body;
        state->moving += body < g->bodies.moving;
        state->loose += body < g->loose;
        state->bounds[i] = box2d_part_bounds(&parts.items[i], parts.poses[body]);
        b2DynamicTree *tree = body < g->loose ? &state->loose_tree : &state->static_tree;
        if (body >= g->aloof)
            state->proxies[i] = b2DynamicTree_CreateProxy(tree, state->bounds[i], 1, (uint64_t)i);
    }
    b2DynamicTree_Rebuild(&state->loose_tree, true);
    b2DynamicTree_Rebuild(&state->static_tree, true);
    return state;
}

static void move_parts(contact_state *state, int32_t count)
{
    const box2d_parts parts = state->parts;
    const scene *s = &state->game->bodies;
    for (int32_t i = 0; i < s->moving; i++)
        parts.poses[i] = box2d_pose(s, i);

    int32_t aloof = state->game->aloof;
    b2Vec2 margin = {state->margin, state->margin};
    for (int32_t i = 0; i < count; i++) {
        b2AABB bounds = box2d_part_bounds(&parts.items[i], parts.poses[parts.items[i].body]);
        state->bounds[i] = bounds;
        state->has_escaped[i] = i < aloof || state->is_first_frame || !b2AABB_Contains(state->padded[i], bounds);
        if (i < aloof) {
            state->padded[i] = bounds;
        } else if (state->has_escaped[i]) {
            state->padded[i] = (b2AABB){b2Sub(bounds.lowerBound, margin), b2Add(bounds.upperBound, margin)};
            b2DynamicTree_EnlargeProxy(&state->loose_tree, state->proxies[i], state->padded[i]);
        }
    }
    b2DynamicTree_Rebuild(&state->loose_tree, false);
}

/* When two parts of the tree have both escaped, the lower adds the pair. */
static bool add_pair(int proxy, uint64_t user, void *context)
{
    (void)proxy;
    contact_state *state = context;
    int32_t asker = state->asker;
    int32_t other = (int32_t)user;
    if (state->parts.items[other].body == state->parts.items[asker].body)
        return true;
    if (state->has_escaped[other] && other < asker)
        return true;
    if (state->pair_count == state->pair_capacity)
        reserve_pairs(state, 2 * state->pair_capacity);
    state->pairs[state->pair_count++] = (part_pair){asker, other, false};
    return true;
}

static void renew_pairs(contact_state *state, int32_t count)
{
    part_pair *pairs = state->pairs;
    const bool *has_escaped = state->has_escaped;
    int32_t kept = state->idle_pairs;
    for (int32_t i = kept, end = state->pair_count; i < end; i++)
        if (!has_escaped[pairs[i].a] && !has_escaped[pairs[i].b])
            pairs[kept++] = pairs[i];
    state->pair_count = kept;

    for (int32_t i = 0; i < count; i++) {
        if (!has_escaped[i])
            continue;
        state->asker = i;
        b2DynamicTree_QueryAll(&state->loose_tree, state->padded[i], add_pair, state);
        if (state->loose < state->parts.count)
            b2DynamicTree_QueryAll(&state->static_tree, state->padded[i], add_pair, state);
    }
}

static b2LocalManifold collide(const box2d_part *a, const box2d_part *b, const b2Transform *poses)
{
    b2Transform b_in_a = b2InvMulTransforms(poses[a->body], poses[b->body]);
    if (a->kind == PART_CIRCLE)
        return b2CollideCircles(&a->circle, &b->circle, b_in_a);
    if (a->kind == PART_POLYGON && b->kind == PART_CIRCLE)
        return b2CollidePolygonAndCircle(&a->polygon, &b->circle, b_in_a);
    if (a->kind == PART_POLYGON)
        return b2CollidePolygons(&a->polygon, &b->polygon, b_in_a);
    if (b->kind == PART_CIRCLE)
        return b2CollideChainSegmentAndCircle(&a->chain, &b->circle, b_in_a);
    b2SimplexCache cache = {0};
    return b2CollideChainSegmentAndPolygon(&a->chain, &b->polygon, b_in_a, &cache);
}

static void collide_pairs(const contact_state *state)
{
    const box2d_parts parts = state->parts;
    const b2AABB *bounds = state->bounds;
    b2LocalManifold *next = state->manifolds;
    const part_pair *end = state->pairs + state->pair_count;
    for (part_pair *pair = state->pairs + state->idle_pairs; pair < end; pair++) {
        pair->meets = false;
        if (!b2AABB_Overlaps(bounds[pair->a], bounds[pair->b]))
            continue;
        const box2d_part *a = &parts.items[pair->a];
        const box2d_part *b = &parts.items[pair->b];
        bool is_turned = a->kind < b->kind;
        b2LocalManifold manifold = collide(is_turned ? b : a, is_turned ? a : b, parts.poses);
        if (box2d_is_contact(&manifold)) {
            pair->meets = true;
            *next++ = manifold;
        }
    }
}

static void set_idle_pairs_aside(contact_state *state)
{
    for (int32_t i = 0; i < state->pair_count; i++) {
        part_pair pair = state->pairs[i];
        if (pair.a < state->moving || pair.b < state->moving)
            continue;
        state->pairs[i] = state->pairs[state->idle_pairs];
        state->pairs[state->idle_pairs++] = pair;
    }
    for (int32_t i = state->moving; i < state->loose; i++)
        state->has_escaped[i] = false;
}

static double run_frame(void *opaque)
{
    contact_state *state = opaque;
    double start = tool_seconds();
    int32_t count = state->is_first_frame ? state->loose : state->moving;
    move_parts(state, count);
    renew_pairs(state, count);
    collide_pairs(state);
    if (state->is_first_frame)
        set_idle_pairs_aside(state);
    state->is_first_frame = false;
    return tool_seconds() - start;
}

static int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Several pairs of parts may stand for one pair of bodies. */
static int64_t count_body_pairs(const void *opaque)
{
    const contact_state *state = opaque;
    uint64_t *keys = NEW_ARRAY(uint64_t, state->pair_count);
    size_t count = 0;
    for (int32_t i = 0; i < state->pair_count; i++) {
        uint64_t a = (uint64_t)state->parts.items[state->pairs[i].a].body;
        uint64_t b = (uint64_t)state->parts.items[state->pairs[i].b].body;
        if (state->pairs[i].meets)
            keys[count++] = a < b ? a << 32 | b : b << 32 | a;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    int64_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        distinct += i == 0 || keys[i] != keys[i - 1];
    free(keys);
    return distinct;
}

static void unload(void *opaque)
{
    contact_state *state = opaque;
    box2d_parts_destroy(&state->parts);
    b2DynamicTree_Destroy(&state->loose_tree);
    b2DynamicTree_Destroy(&state->static_tree);
    free(state->proxies);
    free(state->bounds);
    free(state->padded);
    free(state->has_escaped);
    free(state->pairs);
    free(state->manifolds);
    free(state);
}

static void *load_tight(game *g, const scene_options *options)
{
    (void)options;
    return load(g, 0.25f);
}

static void *load_medium(game *g, const scene_options *options)
{
    (void)options;
    return load(g, 0.5f);
}

static void *load_loose(game *g, const scene_options *options)
{
    (void)options;
    return load(g, 1);
}

const game_setup box2d_contact_setups[] = {
    {"tree 0.25", load_tight, run_frame, count_body_pairs, unload},
    {"tree 0.5", load_medium, run_frame, count_body_pairs, unload},
    {"tree 1", load_loose, run_frame, count_body_pairs, unload},
};
