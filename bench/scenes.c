/* Builds and moves the scenes. Their contact counts depend on the order in which random numbers are
 * drawn here, and on how each expression rounds. */
#include "scenes.h"

#include "tool.h"

#include <math.h>
#include <stdlib.h>

typedef struct recipe {
    const char *name, *summary;
    double coverage;   /* the bodies' area over the ground's */
    float speed, spin; /* the most, per frame */
} recipe;

static const recipe recipes[SCENE_COUNT] = {
    {"circles", "circles that cover 30% of the ground", 0.3, 0.1f, 0.035f},
    {"boxes", "spinning boxes that cover 30% of the ground", 0.3, 0.1f, 0.035f},
    {"mixed", "circles, boxes and polygons of 3 to 8 sides", 0.3, 0.1f, 0.035f},
    {"pile", "a dense heap that hardly moves, which suits trees", 0.9, 0.002f, 0.001f},
    {"sizes", "sizes from 1/4 to 64, which no one cell size fits", 0.3, 0.1f, 0.035f},
    {"clusters", "16 crowds, 20,000 units apart", 0.3, 0.1f, 0.035f},
    {"level", "static boxes and polygons; one body in 20 moves", 0.3, 0.1f, 0.035f},
    {"lattice", "unit boxes that slide as one, all exactly touching", 0, 0, 0},
};

enum { CROWDS_A_SIDE = 4, CROWD_SPACING = 20000, LEVEL_BODIES_A_MOVER = 20 };

const char *scene_name(scene_id id)
{
    return recipes[id].name;
}

const char *scene_summary(scene_id id)
{
    return recipes[id].summary;
}

/* SplitMix64. */
float scene_random(uint64_t *state, float low, float high)
{
    *state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = *state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    bits ^= bits >> 31;
    float unit = (float)(bits >> 40) * 0x1p-24f;
    return low + (high - low) * unit;
}

static scene_shape box_shape(float half_width, float half_height)
{
    float x = half_width, y = half_height;
    return (scene_shape){.kind = GRAZE_SHAPE_BOX, .count = 4, .points = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

static scene_shape random_circle(uint64_t *random, float size)
{
    return (scene_shape){.kind = GRAZE_SHAPE_CIRCLE, .radius = size * scene_random(random, 0.3f, 0.5f)};
}

static scene_shape random_box(uint64_t *random, float size)
{
    float half_width = size * scene_random(random, 0.25f, 0.5f);
    return box_shape(half_width, size * scene_random(random, 0.25f, 0.5f));
}

void scene_random_corners(uint64_t *random, graze_vec2 reach, int32_t count, graze_vec2 *out)
{
    for (int32_t i = 0; i < count; i++) {
        float step = (float)i + scene_random(random, -0.2f, 0.2f);
        float angle = step * 6.2831853f / (float)count;
        out[i] = (graze_vec2){reach.x * cosf(angle), reach.y * sinf(angle)};
    }
}

static scene_shape random_polygon(uint64_t *random, float size)
{
    float reach = size * scene_random(random, 0.35f, 0.6f);
    scene_shape shape = {.kind = GRAZE_SHAPE_POLYGON, .count = (int32_t)scene_random(random, 3, 8.999f)};
    scene_random_corners(random, (graze_vec2){reach, reach}, shape.count, shape.points);
    return shape;
}

scene_shape scene_random_shape(uint64_t *random, scene_form form, float size)
{
    if (form == SCENE_FORM_CIRCLE)
        return random_circle(random, size);
    return form == SCENE_FORM_BOX ? random_box(random, size) : random_polygon(random, size);
}

static scene_shape random_shape(uint64_t *random, scene_id id, bool is_static)
{
    if (id == SCENE_CIRCLES)
        return random_circle(random, 1);
    if (id == SCENE_BOXES)
        return random_box(random, 1);

    float pick = scene_random(random, is_static ? 1 : 0, 2.999f);
    float size = 1;
    if (id == SCENE_SIZES)
        size = fminf(0.25f / sqrtf(1 - scene_random(random, 0, 1)), 64);
    return scene_random_shape(random, (scene_form)pick, size);
}

float scene_shape_area(const scene_shape *shape)
{
    if (shape->kind == GRAZE_SHAPE_CIRCLE)
        return 3.14159265f * shape->radius * shape->radius;
    if (shape->kind == GRAZE_SHAPE_BOX)
        return 4 * shape->points[2].x * shape->points[2].y;

    float area = 0;
    graze_vec2 from = shape->points[shape->count - 1];
    for (int32_t i = 0; i < shape->count; i++) {
        graze_vec2 to = shape->points[i];
        area += (from.x * to.y - to.x * from.y) / 2;
        from = to;
    }
    return area;
}

graze_vec2 scene_random_within(uint64_t *random, float reach)
{
    float x = scene_random(random, -reach, reach);
    return (graze_vec2){x, scene_random(random, -reach, reach)};
}

static float crowd_center(int32_t place)
{
    return ((float)(place % CROWDS_A_SIDE) - (CROWDS_A_SIDE - 1) / 2.0f) * CROWD_SPACING;
}

static void scatter_bodies(scene *s, scene_id id, uint64_t random)
{
    double area = 0;
    for (int32_t i = 0; i < s->count; i++) {
        s->shapes[i] = random_shape(&random, id, i >= s->moving);
        area += scene_shape_area(&s->shapes[i]);
    }
    if (id == SCENE_CLUSTERS)
        area /= CROWDS_A_SIDE * CROWDS_A_SIDE;
    s->range = (float)sqrt(area / recipes[id].coverage) / 2;

    for (int32_t i = 0; i < s->count; i++) {
        scene_motion *motion = &s->motions[i];
        if (id == SCENE_CLUSTERS)
            motion->home = (graze_vec2){crowd_center(i), crowd_center(i / CROWDS_A_SIDE)};
        graze_vec2 offset = scene_random_within(&random, s->range);
        s->x[i] = motion->home.x + offset.x;
        s->y[i] = motion->home.y + offset.y;
        motion->angle = scene_random(&random, -3.14159f, 3.14159f);
        if (i < s->moving) {
            motion->velocity = scene_random_within(&random, recipes[id].speed);
            motion->spin = scene_random(&random, -recipes[id].spin, recipes[id].spin);
        }
    }
}

/* The steps are powers of two, so no position ever rounds and the boxes go on touching exactly. */
static void stack_lattice(scene *s)
{
    int32_t side = (int32_t)ceil(sqrt(s->count));
    s->range = 2;
    for (int32_t i = 0; i < s->count; i++) {
        int32_t column = i % side, row = i / side;
        s->shapes[i] = box_shape(0.5f, 0.5f);
        s->x[i] = (float)column;
        s->y[i] = (float)row;
        s->motions[i] = (scene_motion){.home = {s->x[i], s->y[i]}, .velocity = {0x1p-4f, 0x1p-5f}};
    }
}

void scene_refresh_rotations(scene *s, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        float angle = s->motions[i].angle;
        s->cosine[i] = cosf(angle);
        s->sine[i] = sinf(angle);
    }
}

scene scene_allocate(int32_t count, int32_t moving)
{
    return (scene){
        .count = count,
        .moving = moving,
        .motions = NEW_ARRAY(scene_motion, count),
        .x = NEW_ARRAY(float, count),
        .y = NEW_ARRAY(float, count),
        .cosine = NEW_ARRAY(float, count),
        .sine = NEW_ARRAY(float, count),
    };
}

scene scene_create(scene_id id, int32_t count, uint64_t seed)
{
    scene s = scene_allocate(count, id == SCENE_LEVEL ? count / LEVEL_BODIES_A_MOVER : count);
    s.shapes = NEW_ARRAY(scene_shape, count);
    if (id == SCENE_LATTICE)
        stack_lattice(&s);
    else
        scatter_bodies(&s, id, seed);
    scene_refresh_rotations(&s, count);
    return s;
}

void scene_destroy(scene *s)
{
    free(s->shapes);
    free(s->motions);
    free(s->x);
    free(s->y);
    free(s->cosine);
    free(s->sine);
    *s = (scene){0};
}

static float bounce(float velocity, float from_home, float range)
{
    bool is_leaving = fabsf(from_home) > range && from_home * velocity > 0;
    return is_leaving ? -velocity : velocity;
}

void scene_advance(scene *s)
{
    for (int32_t i = 0; i < s->moving; i++) {
        scene_motion *motion = &s->motions[i];
        motion->velocity.x = bounce(motion->velocity.x, s->x[i] - motion->home.x, s->range);
        motion->velocity.y = bounce(motion->velocity.y, s->y[i] - motion->home.y, s->range);
        motion->angle += motion->spin;
        s->x[i] += motion->velocity.x;
        s->y[i] += motion->velocity.y;
    }
    scene_refresh_rotations(s, s->moving);
}
