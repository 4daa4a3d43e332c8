/* Chipmunk2D, with its tree or its spatial hash. Every shape is a sensor, so a step solves nothing. */
#include "engine.h"
#include "tool.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

#define HASH_CELL_SIZE 1.5
enum { HASH_SLOTS_A_BODY = 4 };

typedef struct space_state {
    cpSpace *space;
    cpBody **bodies;
    cpShape **shapes;
    int32_t count, contacts;
} space_state;

static cpBool count_contact(cpArbiter *arbiter, cpSpace *space, cpDataPointer user)
{
    (void)arbiter, (void)space;
    ((space_state *)user)->contacts++;
    return cpFalse;
}

static cpShape *make_shape(cpBody *body, const scene_shape *shape)
{
    if (shape->kind == GRAZE_SHAPE_CIRCLE)
        return cpCircleShapeNew(body, shape->radius, cpvzero);
    cpVect points[SCENE_MAX_POINTS];
    for (int32_t i = 0; i < shape->count; i++)
        points[i] = cpv(shape->points[i].x, shape->points[i].y);
    return cpPolyShapeNewRaw(body, shape->count, points, 0);
}

static space_state *fill_space(cpSpace *space, const scene *s)
{
    space_state *state = NEW_ARRAY(space_state, 1);
    *state = (space_state){space, NEW_ARRAY(cpBody *, s->count), NEW_ARRAY(cpShape *, s->count), s->count, 0};
    cpSpaceSetIterations(space, 1);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->preSolveFunc = count_contact;
    handler->userData = state;

    /* Backward, so that the static bodies go in first. */
    for (int32_t i = s->count; i-- > 0;) {
        cpBody *body = cpSpaceAddBody(space, i < s->moving ? cpBodyNew(1, 1) : cpBodyNewStatic());
        cpBodySetPosition(body, cpv(s->x[i], s->y[i]));
        cpBodySetAngle(body, s->motions[i].angle);
        state->bodies[i] = body;
        state->shapes[i] = make_shape(body, &s->shapes[i]);
        cpShapeSetSensor(state->shapes[i], cpTrue);
        cpSpaceAddShape(space, state->shapes[i]);
    }
    return state;
}

static void *load_tree(const scene *s, const scene_options *options)
{
    (void)options;
    return fill_space(cpSpaceNew(), s);
}

static void *load_hash(const scene *s, const scene_options *options)
{
    (void)options;
    cpSpace *space = cpSpaceNew();
    cpSpaceUseSpatialHash(space, HASH_CELL_SIZE, HASH_SLOTS_A_BODY * s->count);
    return fill_space(space, s);
}

/* It gets velocities in place of poses, since its tree predicts from them. */
static double run_frame(void *opaque, const scene *s, int32_t *contacts)
{
    space_state *state = opaque;
    for (int32_t i = 0; i < s->moving; i++) {
        const scene_motion *motion = &s->motions[i];
        cpVect velocity = cpv(SCENE_FRAME_RATE * motion->velocity.x, SCENE_FRAME_RATE * motion->velocity.y);
        cpBodySetVelocity(state->bodies[i], velocity);
        cpBodySetAngularVelocity(state->bodies[i], SCENE_FRAME_RATE * motion->spin);
    }
    state->contacts = 0;
    double start = tool_seconds();
    cpSpaceStep(state->space, 1.0 / SCENE_FRAME_RATE);
    *contacts = state->contacts;
    return tool_seconds() - start;
}

static void unload(void *opaque)
{
    space_state *state = opaque;
    cpSpaceFree(state->space);
    for (int32_t i = 0; i < state->count; i++) {
        cpShapeFree(state->shapes[i]);
        cpBodyFree(state->bodies[i]);
    }
    free(state->shapes);
    free(state->bodies);
    free(state);
}

/* Debian's build prints a banner with its first space, which would otherwise land in a table. */
static void start(void)
{
    cpSpaceFree(cpSpaceNew());
}

static const char *version(void)
{
    return cpVersionString;
}

static const setup tree_setup = {"tree", load_tree, run_frame, unload};
static const setup hash_setup = {"hash", load_hash, run_frame, unload};

const engine chipmunk_engine = {.version = version, .setups = {&tree_setup, &hash_setup}, .start = start};
