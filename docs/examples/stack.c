/* A game's own impulse solver on Graze's contacts. It holds a stack of ten boxes still, on a seam of a tile floor.
 * Units are metres and seconds, and y points up. */
#include <graze/graze.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BOXES = 10, BODIES = BOXES + 1, MOST_CONTACTS = 64, ITERATIONS = 24, TURNS = 3 };
enum { FRAMES = 10000, SETTLING_FRAMES = 1000 };

#define STEP (1.0f / 60)
#define GRAVITY 10.0f
#define FRICTION 0.6f
#define SLOP 0.005f    /* the overlap that is left alone */
#define PUSH_RATE 6.0f /* at which any more of it is removed, a second */

/* By body index. The floor comes last, and has no inverse mass. */
typedef struct rigid_body {
    graze_vec2 position, velocity;
    float angle, spin;
    float inverse_mass, inverse_inertia;
} rigid_body;

/* What has been applied at one point of a contact. */
typedef struct impulse {
    uint32_t id;
    float normal, tangent;
} impulse;

typedef struct impulse_list {
    impulse points[MOST_CONTACTS][2];
} impulse_list;

static void check(graze_status status)
{
    if (status != GRAZE_OK) {
        fprintf(stderr, "%s\n", graze_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* The moment of a unit push at a point. */
static float lever(const rigid_body *body, graze_vec2 point, graze_vec2 axis)
{
    return (point.x - body->position.x) * axis.y - (point.y - body->position.y) * axis.x;
}

static float speed_along(const rigid_body *body, graze_vec2 point, graze_vec2 axis)
{
    return body->velocity.x * axis.x + body->velocity.y * axis.y + body->spin * lever(body, point, axis);
}

static float yield_along(const rigid_body *body, graze_vec2 point, graze_vec2 axis)
{
    return body->inverse_mass + body->inverse_inertia * lever(body, point, axis) * lever(body, point, axis);
}

static void push(rigid_body *body, graze_vec2 point, graze_vec2 axis, float amount)
{
    body->velocity.x += body->inverse_mass * amount * axis.x;
    body->velocity.y += body->inverse_mass * amount * axis.y;
    body->spin += body->inverse_inertia * amount * lever(body, point, axis);
}

static void push_apart(rigid_body *a, rigid_body *b, graze_vec2 point, graze_vec2 axis, float amount)
{
    push(a, point, axis, -amount);
    push(b, point, axis, amount);
}

/* Brings the speed at which they part toward `goal`, with a total impulse from `least` to `most`, and returns that. */
static float solve_axis(rigid_body *a, rigid_body *b, graze_vec2 point, graze_vec2 axis, float goal, float total,
                        float least, float most)
{
    float lack = goal - (speed_along(b, point, axis) - speed_along(a, point, axis));
    float wanted = total + lack / (yield_along(a, point, axis) + yield_along(b, point, axis));
    float next = fminf(fmaxf(wanted, least), most);
    push_apart(a, b, point, axis, next - total);
    return next;
}

/* Each point starts with the impulse that it had in the last frame: same place in the list, and same id. */
static void warm_start(rigid_body *bodies, const graze_contact *contact, const impulse *last, impulse *out)
{
    const graze_manifold *m = &contact->manifold;
    rigid_body *a = &bodies[contact->a.index], *b = &bodies[contact->b.index];
    out[1] = (impulse){0, 0, 0};
    for (int i = 0; i < m->point_count; i++) {
        out[i] = (impulse){m->points[i].id, 0, 0};
        if (last && last[0].id == out[i].id)
            out[i] = last[0];
        else if (last && last[1].id == out[i].id)
            out[i] = last[1];
        push_apart(a, b, m->points[i].point, m->normal, out[i].normal);
        push_apart(a, b, m->points[i].point, (graze_vec2){m->normal.y, -m->normal.x}, out[i].tangent);
    }
}

static void solve_contact(rigid_body *bodies, const graze_contact *contact, impulse *totals)
{
    const graze_manifold *m = &contact->manifold;
    rigid_body *a = &bodies[contact->a.index], *b = &bodies[contact->b.index];
    const graze_vec2 tangent = {m->normal.y, -m->normal.x};
    /* Two points undo each other's work, so they take turns until they agree. */
    for (int turn = 0; turn < TURNS * m->point_count; turn++) {
        int i = turn % m->point_count;
        /* Across a gap the depth is negative, and they may close just that much in this step. */
        float depth = m->points[i].depth, goal = depth < 0 ? depth / STEP : PUSH_RATE * fmaxf(depth - SLOP, 0);
        totals[i].normal = solve_axis(a, b, m->points[i].point, m->normal, goal, totals[i].normal, 0, INFINITY);
    }
    for (int i = 0; i < m->point_count; i++) {
        float grip = FRICTION * totals[i].normal;
        totals[i].tangent = solve_axis(a, b, m->points[i].point, tangent, 0, totals[i].tangent, -grip, grip);
    }
}

static void step(graze_world *world, const graze_body *handles, rigid_body *bodies, impulse_list *impulses)
{
    check(graze_world_update(world));
    const graze_contacts contacts = graze_world_contacts(world);
    check(contacts.count <= MOST_CONTACTS ? GRAZE_OK : GRAZE_ERROR_OUT_OF_RANGE);
    for (int i = 0; i < BOXES; i++)
        bodies[i].velocity.y -= GRAVITY * STEP;

    const impulse_list last = *impulses;
    for (int i = 0; i < contacts.count; i++) {
        int32_t place = contacts.previous[i];
        warm_start(bodies, &contacts.items[i], place < 0 ? NULL : last.points[place], impulses->points[i]);
    }
    for (int iteration = 0; iteration < ITERATIONS; iteration++)
        for (int i = 0; i < contacts.count; i++)
            solve_contact(bodies, &contacts.items[i], impulses->points[i]);

    for (rigid_body *body = bodies; body < bodies + BOXES; body++) {
        body->position.x += body->velocity.x * STEP;
        body->position.y += body->velocity.y * STEP;
        body->angle += body->spin * STEP;
    }
    const graze_poses poses = {
        .x = &bodies->position.x, .y = &bodies->position.y, .radians = &bodies->angle, .stride = sizeof *bodies};
    check(graze_bodies_set_poses(world, handles, BOXES, &poses, NULL));
}

static void build(graze_world *world, graze_body *handles, rigid_body *bodies)
{
    graze_body_def def = graze_default_body();
    def.shape = graze_box(0.5f, 0.5f);
    def.margin = 0.02f;        /* so that a resting box keeps its contact */
    float area, second_moment; /* at a density of 1, the mass and the inertia */
    check(graze_shape_area(def.shape, def.transform, &area));
    check(graze_shape_second_moment(def.shape, def.transform, &second_moment));
    for (int i = 0; i < BOXES; i++) {
        def.transform = graze_pose(2, 1.5f + (float)i, 0);
        check(graze_body_create(world, &def, &handles[i]));
        bodies[i] = (rigid_body){
            .position = def.transform.position, .inverse_mass = 1 / area, .inverse_inertia = 1 / second_moment};
    }

    const uint16_t ids[] = {1, 1, 1, 1};
    const graze_tiles_def tiles = {.columns = 4, .rows = 1, .tile_size = {1, 1}, .ids = ids};
    def = graze_default_body();
    def.is_static = true;
    check(graze_body_create_tiles(world, &def, &tiles, &handles[BOXES], NULL));
}

int main(void)
{
    graze_world *world;
    graze_body handles[BODIES];
    rigid_body bodies[BODIES] = {0};
    impulse_list impulses = {0};
    check(graze_world_create(NULL, &world));
    build(world, handles, bodies);

    const rigid_body *top = &bodies[BOXES - 1];
    const graze_vec2 start = top->position;
    float furthest = 0, fastest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        step(world, handles, bodies, &impulses);
        furthest = fmaxf(furthest, hypotf(top->position.x - start.x, top->position.y - start.y));
        if (frame >= SETTLING_FRAMES)
            fastest = fmaxf(fastest, hypotf(top->velocity.x, top->velocity.y));
    }
    printf("the top box %s within 1 cm of its start\n", furthest < 0.01f ? "stayed" : "did not stay");
    printf("once settled, it %s slower than 1 mm a second\n", fastest < 0.001f ? "was always" : "was not");
    graze_world_destroy(world);
    return EXIT_SUCCESS;
}
