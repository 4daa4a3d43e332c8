/* The world through the debug-draw interface, with the pivot, the ray, and a game's sweeps or radar on top. */
#include "sandbox.h"
#include "tool.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define SVG_PATH "graze-sandbox.svg"

graze_draw_def sandbox_draw_def(const sandbox *box)
{
    graze_draw_def def = graze_default_draw(canvas_view(&box->canvas));
    float pixel = (float)(1 / box->canvas.zoom);
    def.layers = box->layers;
    def.tolerance = pixel / 4;
    /* A saved world may have any unit of length. */
    def.normal_length = box->loaded == SAVED_WORLD ? 14 * pixel : fminf(14 * pixel, 0.4f);
    return def;
}

static void paint_shape(sandbox *box, const graze_mark *mark)
{
    static const uint32_t chosen_colors[] = {COLOR_FIRST, COLOR_SECOND};
    canvas_fill(&box->canvas, mark->points, mark->count, (ink){mark->color, 0.28f});
    for (int32_t i = 0; i < 2; i++) {
        if (mark->body.index == box->chosen[i].index && mark->body.generation == box->chosen[i].generation) {
            canvas_outline(&box->canvas, mark->points, mark->count, 2.5f, solid(chosen_colors[i]));
            return;
        }
    }
    canvas_outline(&box->canvas, mark->points, mark->count, 1, solid(mark->color));
}

/* An arrow from the middle of a one-way piece, no longer than the piece is large. */
static void paint_facing(canvas *c, const graze_mark *mark)
{
    graze_vec2 low = mark->points[0], high = low, foot = {0, 0};
    for (int32_t i = 0; i < mark->count; i++) {
        graze_vec2 p = mark->points[i];
        low = (graze_vec2){fminf(low.x, p.x), fminf(low.y, p.y)};
        high = (graze_vec2){fmaxf(high.x, p.x), fmaxf(high.y, p.y)};
        foot = (graze_vec2){foot.x + p.x / (float)mark->count, foot.y + p.y / (float)mark->count};
    }
    float length = fminf((float)(20 / c->zoom), 0.8f * fmaxf(high.x - low.x, high.y - low.y));
    graze_vec2 shaft = {length * mark->facing.x, length * mark->facing.y}, tip = {foot.x + shaft.x, foot.y + shaft.y};
    canvas_line(c, foot, tip, 1.5f, solid(COLOR_TEXT));
    for (int side = -1; side <= 1; side += 2) {
        float spread = 0.25f * (float)side;
        graze_vec2 barb = {tip.x - 0.35f * shaft.x - spread * shaft.y, tip.y - 0.35f * shaft.y + spread * shaft.x};
        canvas_line(c, tip, barb, 1.5f, solid(COLOR_TEXT));
    }
}

static void paint(void *user, const graze_mark *mark)
{
    sandbox *box = user;
    canvas *c = &box->canvas;
    if (mark->count == 1) {
        canvas_dot(c, mark->points[0], SDL_clamp((float)c->zoom / 16, 1, 3), solid(mark->color));
    } else if (mark->layer == GRAZE_LAYER_SHAPES) {
        paint_shape(box, mark);
        if (mark->facing.x != 0 || mark->facing.y != 0)
            paint_facing(c, mark);
    } else if (mark->layer == GRAZE_LAYER_CELLS) {
        canvas_fill(c, mark->points, mark->count, (ink){mark->color, 0.08f});
        canvas_outline(c, mark->points, mark->count, 1, (ink){mark->color, 0.25f});
    } else {
        canvas_outline(c, mark->points, mark->count, 1, (ink){mark->color, 0.8f});
    }
}

static void draw_pivot(sandbox *box)
{
    graze_vec2 p = box->pivot;
    float arm = (float)(9 / box->canvas.zoom);
    canvas_line(&box->canvas, (graze_vec2){p.x - arm, p.y}, (graze_vec2){p.x + arm, p.y}, 2, solid(COLOR_TEXT));
    canvas_line(&box->canvas, (graze_vec2){p.x, p.y - arm}, (graze_vec2){p.x, p.y + arm}, 2, solid(COLOR_TEXT));
}

static graze_status draw_ray(sandbox *box)
{
    canvas *c = &box->canvas;
    graze_vec2 from = box->ray_origin, to = mouse_in_world(box);
    graze_hit hit;
    graze_status status =
        graze_world_cast_ray(box->world, from, (graze_vec2){to.x - from.x, to.y - from.y}, NULL, &hit);
    if (status != GRAZE_OK)
        return status;

    canvas_line(c, from, to, 1, (ink){COLOR_RAY, 0.35f});
    canvas_line(c, from, hit.found ? hit.point : to, 2, solid(COLOR_RAY));
    canvas_dot(c, from, 3, solid(COLOR_RAY));
    if (hit.found) {
        float length = (float)(22 / c->zoom);
        graze_vec2 tip = {hit.point.x + length * hit.normal.x, hit.point.y + length * hit.normal.y};
        canvas_line(c, hit.point, tip, 1.5f, solid(COLOR_TEXT));
        canvas_dot(c, hit.point, 4, solid(COLOR_RAY));
    }
    return GRAZE_OK;
}

static void draw_sweeps(sandbox *box)
{
    graze_sweeps sweeps = graze_world_sweeps(box->world);
    for (int32_t i = 0; i < sweeps.count; i++) {
        graze_transform now;
        if (graze_body_get_transform(box->world, sweeps.items[i].body, &now) == GRAZE_OK)
            canvas_line(&box->canvas, sweeps.items[i].hit.point, now.position, 1, (ink){COLOR_RAY, 0.35f});
        canvas_dot(&box->canvas, sweeps.items[i].hit.point, 2.5f, solid(COLOR_RAY));
    }
}

static void draw_circle(canvas *c, graze_vec2 center, float radius, ink pen)
{
    enum { SIDES = 32 };
    graze_vec2 rim[SIDES];
    MUST(graze_regular_polygon(radius, SIDES, rim));
    for (int32_t i = 0; i < SIDES; i++)
        rim[i] = (graze_vec2){center.x + rim[i].x, center.y + rim[i].y};
    canvas_outline(c, rim, SIDES, 1, pen);
}

static void draw_radar(sandbox *box)
{
    const scene *s = &box->game.bodies;
    for (int32_t i = 0; i < s->count; i += RADAR_BODIES_A_QUERY)
        draw_circle(&box->canvas, (graze_vec2){s->x[i], s->y[i]}, RADAR_RADIUS, (ink){COLOR_RAY, 0.2f});
}

/* The view can be panned past the engine's range, so a refusal is shown and is not fatal. */
void sandbox_draw_world(sandbox *box)
{
    graze_draw_def def = sandbox_draw_def(box);
    graze_status status = graze_world_draw(box->world, &def, paint, box);
    if (status == GRAZE_OK && box->has_ray)
        status = draw_ray(box);
    if (status != GRAZE_OK)
        snprintf(box->notice, sizeof box->notice, "%s", graze_status_text(status));
    if (is_playing(box, GAME_JOB_SHOTS) || box->loaded == SAVED_WORLD)
        draw_sweeps(box);
    if (is_playing(box, GAME_JOB_RADAR))
        draw_radar(box);
    if (box->loaded == DIG)
        draw_circle(&box->canvas, mouse_in_world(box), SPADE_RADIUS, solid(COLOR_RAY));
    if (box->has_pivot)
        draw_pivot(box);
}

static void write_to_file(void *file, const char *text, size_t length)
{
    fwrite(text, 1, length, file);
}

void sandbox_save_svg(sandbox *box)
{
    FILE *file = fopen(SVG_PATH, "w");
    if (!file) {
        snprintf(box->notice, sizeof box->notice, "Cannot write " SVG_PATH ": %s", strerror(errno));
        return;
    }
    graze_draw_def def = sandbox_draw_def(box);
    bool is_written = graze_world_write_svg(box->world, &def, true, write_to_file, file) == GRAZE_OK && !ferror(file);
    is_written &= fclose(file) == 0;
    snprintf(box->notice, sizeof box->notice, "%s " SVG_PATH, is_written ? "Wrote" : "Could not finish");
}
