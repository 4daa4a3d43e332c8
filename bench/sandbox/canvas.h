/* A window onto the world: its camera, and smooth lines, fills and text. The world's y points up. */
#ifndef GRAZE_SANDBOX_CANVAS_H
#define GRAZE_SANDBOX_CANVAS_H

#include <graze/graze.h>

#include <SDL.h>

enum { GLYPH_SIZE = 8, CANVAS_BATCH = 6144 };

enum {
    COLOR_BACKGROUND = 0x14171C,
    COLOR_PANEL = 0x1E232B,
    COLOR_TEXT = 0xE6E9EE,
    COLOR_DIM_TEXT = 0x98A2B0,
    COLOR_FIRST = 0x4FE0D0, /* of the chosen pair */
    COLOR_SECOND = 0xC79BFF,
    COLOR_RAY = 0xB6F06A
};

typedef struct canvas {
    SDL_Renderer *renderer;
    graze_vec2 size;           /* in pixels */
    double center_x, center_y; /* the world point in the middle */
    double zoom;               /* pixels to a unit */
    SDL_Vertex batch[CANVAS_BATCH];
    int32_t batch_count;
} canvas;

typedef struct ink {
    uint32_t color; /* 0xRRGGBB */
    float opacity;
} ink;

static inline ink solid(uint32_t color)
{
    return (ink){color, 1};
}

graze_vec2 canvas_to_pixel(const canvas *c, graze_vec2 world);
graze_vec2 canvas_to_world(const canvas *c, graze_vec2 pixel);
graze_aabb canvas_view(const canvas *c);
void canvas_pan(canvas *c, graze_vec2 pixels);
/* Keeps the world point under `pixel` where it is. */
void canvas_zoom(canvas *c, graze_vec2 pixel, double factor);
/* Shows all of `box`. */
void canvas_frame(canvas *c, graze_aabb box);

void canvas_begin(canvas *c);
void canvas_end(canvas *c);

/* These take world points, and sizes in pixels. */
void canvas_line(canvas *c, graze_vec2 from, graze_vec2 to, float width, ink pen);
void canvas_dot(canvas *c, graze_vec2 at, float radius, ink pen);
void canvas_outline(canvas *c, const graze_vec2 *points, int32_t count, float width, ink pen);
void canvas_fill(canvas *c, const graze_vec2 *convex, int32_t count, ink pen);

/* These take pixels. */
void canvas_rectangle(canvas *c, graze_vec2 corner, graze_vec2 size, ink pen);
void canvas_text(canvas *c, graze_vec2 corner, uint32_t color, const char *text);

#endif
