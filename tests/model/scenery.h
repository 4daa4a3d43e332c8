/* The scenes, and the random places, shapes and bodies that each is made of. */
#ifndef GRAZE_MODEL_SCENERY_H
#define GRAZE_MODEL_SCENERY_H

#include "generator.h"
#include "model.h"

typedef enum scene_layout { LAYOUT_FIELD, LAYOUT_SPOT, LAYOUT_LINE, LAYOUT_CROWDS } scene_layout;

typedef struct stress_scene {
    const char *name, *summary;
    scene_layout layout;
    float size;         /* half the width of the smallest body */
    int32_t octaves;    /* how many times that may double */
    float spacing;      /* between neighbours, on average */
    float crowd_gap;    /* from the origin to the outer crowds */
    float grain;        /* every length is a multiple of this, and every turn a quarter; 0: any */
    float thinness;     /* width over height of a typical body; 0: 1 */
    float giant;        /* half the width of the body with index 0; 0: it is like the others */
    bool mostly_static; /* with many tile maps */
    bool mostly_idle;   /* few bodies move in a frame */
    bool creeps;        /* every body moves in every frame, and nearly all of them very little */
    bool churns;        /* many bodies come and go each frame */
    bool misuses;       /* bad values are mixed into the calls */
    bool starves;       /* each allocation of each call fails in turn */
} stress_scene;

/* NULL past the last one, or for an unknown name. */
const stress_scene *stress_scene_at(int32_t index);
const stress_scene *stress_scene_named(const char *name);

enum { SHELF_COMPOUNDS = 6, SHELF_ONE_SIDED = SHELF_COMPOUNDS - 1 };

/* A scene for so many bodies, with the shapes that are too large to be values. */
typedef struct scenery {
    const stress_scene *scene;
    float reach;      /* half the width of a crowd */
    bool has_margins; /* a world without any takes other ways */
    graze_compound *compounds[SHELF_COMPOUNDS];
    graze_vec2 disc[GRAZE_MAX_POLYGON_VERTICES];
} scenery;

graze_status scenery_init(scenery *s, const stress_scene *scene, int32_t body_count, generator *d);
void scenery_release(scenery *s);

float random_size(const scenery *s, generator *d);
graze_vec2 random_place(const scenery *s, generator *d);
/* A move of up to about `reach` that keeps to the scene's layout. */
graze_vec2 random_step(const scenery *s, generator *d, float reach);
graze_rotation random_rotation(const scenery *s, generator *d);
/* Its scale is even if the form needs that. */
graze_transform random_transform(const scenery *s, generator *d, const form *f);
form random_convex(const scenery *s, generator *d, float size);
/* Convex, or now and then a compound. */
form random_form(const scenery *s, generator *d, float size);
form random_tile_map(const scenery *s, generator *d, float size);
uint16_t random_tile(generator *d, const form *map);
uint8_t random_flips(generator *d);
/* Often 0. */
float random_margin(const scenery *s, generator *d);
float random_weight(generator *d);
uint64_t random_categories(generator *d);
/* Along an axis. */
graze_vec2 random_facing(generator *d);
/* All but the shape. */
graze_body_def random_body(const scenery *s, generator *d, const form *f);

#endif
