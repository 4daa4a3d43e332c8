/* Everything but text becomes triangles, which go to SDL in batches. */
#include "canvas.h"

#include <SDL2_gfxPrimitives.h>
#include <math.h>

#define LEAST_ZOOM 1e-3
#define MOST_ZOOM 1e5

graze_vec2 canvas_to_pixel(const canvas *c, graze_vec2 world)
{
    return (graze_vec2){c->size.x / 2 + (float)((world.x - c->center_x) * c->zoom),
                        c->size.y / 2 - (float)((world.y - c->center_y) * c->zoom)};
}

graze_vec2 canvas_to_world(const canvas *c, graze_vec2 pixel)
{
    return (graze_vec2){(float)(c->center_x + (pixel.x - c->size.x / 2) / c->zoom),
                        (float)(c->center_y - (pixel.y - c->size.y / 2) / c->zoom)};
}

graze_aabb canvas_view(const canvas *c)
{
    return (graze_aabb){canvas_to_world(c, (graze_vec2){0, c->size.y}), canvas_to_world(c, (graze_vec2){c->size.x, 0})};
}

void canvas_pan(canvas *c, graze_vec2 pixels)
{
    c->center_x -= pixels.x / c->zoom;
    c->center_y += pixels.y / c->zoom;
}

void canvas_zoom(canvas *c, graze_vec2 pixel, double factor)
{
    graze_vec2 from_middle = {pixel.x - c->size.x / 2, pixel.y - c->size.y / 2};
    canvas_pan(c, (graze_vec2){-from_middle.x, -from_middle.y});
    c->zoom = SDL_clamp(c->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    canvas_pan(c, from_middle);
}

void canvas_frame(canvas *c, graze_aabb box)
{
    c->center_x = (box.min.x + box.max.x) / 2;
    c->center_y = (box.min.y + box.max.y) / 2;
    double zoom = fminf(c->size.x / (box.max.x - box.min.x), c->size.y / (box.max.y - box.min.y));
    c->zoom = SDL_clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
}

static SDL_Color color_of(ink pen)
{
    return (SDL_Color){(Uint8)(pen.color >> 16), (Uint8)(pen.color >> 8), (Uint8)pen.color, (Uint8)(255 * pen.opacity)};
}

static void flush(canvas *c)
{
    if (c->batch_count > 0)
        SDL_RenderGeometry(c->renderer, NULL, c->batch, c->batch_count, NULL, 0);
    c->batch_count = 0;
}

void canvas_begin(canvas *c)
{
    SDL_Color background = color_of(solid(COLOR_BACKGROUND));
    SDL_SetRenderDrawColor(c->renderer, background.r, background.g, background.b, background.a);
    SDL_RenderClear(c->renderer);
    SDL_SetRenderDrawBlendMode(c->renderer, SDL_BLENDMODE_BLEND);
}

void canvas_end(canvas *c)
{
    flush(c);
    SDL_RenderPresent(c->renderer);
}

static SDL_Vertex vertex(graze_vec2 pixel, ink pen)
{
    return (SDL_Vertex){.position = {pixel.x, pixel.y}, .color = color_of(pen)};
}

static void add_triangle(canvas *c, SDL_Vertex first, SDL_Vertex second, SDL_Vertex third)
{
    if (c->batch_count + 3 > CANVAS_BATCH)
        flush(c);
    c->batch[c->batch_count++] = first;
    c->batch[c->batch_count++] = second;
    c->batch[c->batch_count++] = third;
}

static void add_quad(canvas *c, SDL_Vertex first, SDL_Vertex second, SDL_Vertex third, SDL_Vertex fourth)
{
    add_triangle(c, first, second, third);
    add_triangle(c, first, third, fourth);
}

static graze_vec2 beside(graze_vec2 pixel, graze_vec2 direction, float distance)
{
    return (graze_vec2){pixel.x + direction.x * distance, pixel.y + direction.y * distance};
}

/* A solid core between two strips that fade out over a pixel, which smooths the edges. */
void canvas_line(canvas *c, graze_vec2 from, graze_vec2 to, float width, ink pen)
{
    graze_vec2 a = canvas_to_pixel(c, from), b = canvas_to_pixel(c, to);
    float length = hypotf(b.x - a.x, b.y - a.y), core = (width - 1) / 2;
    if (length == 0)
        return;

    graze_vec2 side = {(a.y - b.y) / length, (b.x - a.x) / length};
    const float offsets[] = {-core - 1, -core, core, core + 1};
    const ink clear = {pen.color, 0}, inks[] = {clear, pen, pen, clear};
    for (int32_t i = 0, j = 1; j < 4; i++, j++)
        if (offsets[i] < offsets[j])
            add_quad(c, vertex(beside(a, side, offsets[i]), inks[i]), vertex(beside(b, side, offsets[i]), inks[i]),
                     vertex(beside(b, side, offsets[j]), inks[j]), vertex(beside(a, side, offsets[j]), inks[j]));
}

void canvas_dot(canvas *c, graze_vec2 at, float radius, ink pen)
{
    enum { SIDES = 8 };
    static const graze_vec2 rim[SIDES + 1] = {{1, 0},         {0.7f, 0.7f}, {0, 1},        {-0.7f, 0.7f}, {-1, 0},
                                              {-0.7f, -0.7f}, {0, -1},      {0.7f, -0.7f}, {1, 0}};
    graze_vec2 center = canvas_to_pixel(c, at);
    for (int32_t i = 0; i < SIDES; i++)
        add_triangle(c, vertex(center, pen), vertex(beside(center, rim[i], radius), pen),
                     vertex(beside(center, rim[i + 1], radius), pen));
}

void canvas_outline(canvas *c, const graze_vec2 *points, int32_t count, float width, ink pen)
{
    for (int32_t i = 1; i < count; i++)
        canvas_line(c, points[i - 1], points[i], width, pen);
    if (count > 2)
        canvas_line(c, points[count - 1], points[0], width, pen);
}

void canvas_fill(canvas *c, const graze_vec2 *convex, int32_t count, ink pen)
{
    for (int32_t i = 2; i < count; i++)
        add_triangle(c, vertex(canvas_to_pixel(c, convex[0]), pen), vertex(canvas_to_pixel(c, convex[i - 1]), pen),
                     vertex(canvas_to_pixel(c, convex[i]), pen));
}

void canvas_rectangle(canvas *c, graze_vec2 corner, graze_vec2 size, ink pen)
{
    graze_vec2 far = {corner.x + size.x, corner.y + size.y};
    add_quad(c, vertex(corner, pen), vertex((graze_vec2){far.x, corner.y}, pen), vertex(far, pen),
             vertex((graze_vec2){corner.x, far.y}, pen));
}

void canvas_text(canvas *c, graze_vec2 corner, uint32_t color, const char *text)
{
    if (fabsf(corner.x) > INT16_MAX || fabsf(corner.y) > INT16_MAX)
        return;
    flush(c);
    SDL_Color rgb = color_of(solid(color));
    stringRGBA(c->renderer, (Sint16)corner.x, (Sint16)corner.y, text, rgb.r, rgb.g, rgb.b, rgb.a);
}
