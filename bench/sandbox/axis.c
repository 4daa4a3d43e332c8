/* The chosen pair's axis, with both shapes projected on it: a separating axis if they are apart, and
 * otherwise the axis of least overlap. */
#include "sandbox.h"
#include "tool.h"

#include <math.h>
#include <stdio.h>

typedef struct convex {
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    int32_t count;
    float radius;
} convex;

/* Coordinates along the axis and across it. */
typedef struct frame {
    graze_vec2 origin, along, across;
} frame;

/* The ends of a projection, in a frame: x is along its axis. */
typedef struct shadow {
    graze_vec2 low, high;
} shadow;

/* False for a stale body, a compound or a tile map. */
static bool read_convex(const graze_world *world, graze_body body, convex *out)
{
    graze_body_info info;
    if (graze_body_get_info(world, body, &info) != GRAZE_OK || info.vertex_count == 0)
        return false;
    out->radius = info.radius;
    MUST(graze_body_get_vertices(world, body, out->points, COUNT_OF(out->points), &out->count));
    return true;
}

static graze_shape shape_of(const convex *c)
{
    return graze_rounded(graze_polygon(c->points, c->count), c->radius);
}

static graze_vec2 to_world(const frame *f, float along, float across)
{
    return (graze_vec2){f->origin.x + along * f->along.x + across * f->across.x,
                        f->origin.y + along * f->along.y + across * f->across.y};
}

static shadow project(const convex *c, const frame *f)
{
    shadow ends = {{INFINITY, 0}, {-INFINITY, 0}};
    for (int32_t i = 0; i < c->count; i++) {
        float x = c->points[i].x - f->origin.x, y = c->points[i].y - f->origin.y;
        float along = x * f->along.x + y * f->along.y, across = x * f->across.x + y * f->across.y;
        if (along - c->radius < ends.low.x)
            ends.low = (graze_vec2){along - c->radius, across};
        if (along + c->radius > ends.high.x)
            ends.high = (graze_vec2){along + c->radius, across};
    }
    return ends;
}

static void draw_shadow(canvas *c, const frame *f, shadow ends, float across, uint32_t color)
{
    graze_vec2 low = to_world(f, ends.low.x, across), high = to_world(f, ends.high.x, across);
    canvas_line(c, to_world(f, ends.low.x, ends.low.y), low, 1, (ink){color, 0.6f});
    canvas_line(c, to_world(f, ends.high.x, ends.high.y), high, 1, (ink){color, 0.6f});
    canvas_line(c, low, high, 5, solid(color));
}

static void draw_verdict(sandbox *box, graze_vec2 at, graze_relation relation, float gap)
{
    char text[48] = "touching";
    if (relation != GRAZE_TOUCHING)
        snprintf(text, sizeof text, "%s by %.3g", relation == GRAZE_SEPARATE ? "separate" : "overlapping", fabsf(gap));
    sandbox_draw_label(box, at, COLOR_TEXT, text);
}

void sandbox_draw_axis(sandbox *box)
{
    convex a, b;
    graze_gap gap;
    graze_transform here = graze_pose(0, 0, 0);
    if (!read_convex(box->world, box->chosen[0], &a) || !read_convex(box->world, box->chosen[1], &b) ||
        graze_distance(shape_of(&a), here, shape_of(&b), here, &gap) != GRAZE_OK)
        return;

    /* The axis goes below both shapes on screen, clear of them. */
    float side = gap.normal.x < 0 ? -1 : 1, pixel = (float)(1 / box->canvas.zoom);
    frame f = {gap.point_a, gap.normal, {side * gap.normal.y, -side * gap.normal.x}};
    frame turned = {f.origin, f.across, f.along};
    float axis = fmaxf(project(&a, &turned).high.x, project(&b, &turned).high.x) + 30 * pixel;
    shadow of_a = project(&a, &f), of_b = project(&b, &f);

    canvas *c = &box->canvas;
    graze_vec2 start = to_world(&f, fminf(of_a.low.x, of_b.low.x) - 40 * pixel, axis);
    graze_vec2 end = to_world(&f, fmaxf(of_a.high.x, of_b.high.x) + 40 * pixel, axis);
    canvas_line(c, start, end, 20, (ink){COLOR_BACKGROUND, 0.85f});
    canvas_line(c, start, end, 1.5f, solid(COLOR_TEXT));
    draw_shadow(c, &f, of_a, axis - 4 * pixel, COLOR_FIRST);
    draw_shadow(c, &f, of_b, axis + 4 * pixel, COLOR_SECOND);

    float label_offset = (28 + 70 * fabsf(f.across.x)) * pixel;
    graze_vec2 label_at = to_world(&f, (of_a.high.x + of_b.low.x) / 2, axis + label_offset);
    draw_verdict(box, label_at, gap.relation, of_b.low.x - of_a.high.x);
}
