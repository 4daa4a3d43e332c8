/* The text on screen: what the engine is doing, and the keys. */
#include "sandbox.h"
#include "tool.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MARGIN = 10, LINE_HEIGHT = 14, PANEL_COLUMNS = 32, MOST_LINES = 32 };

typedef struct panel {
    struct {
        char text[PANEL_COLUMNS + 1];
        uint32_t color;
        float share; /* of the width, for a bar behind the text */
    } lines[MOST_LINES];
    int32_t count;
} panel;

static void add_line(panel *p, uint32_t color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->lines[p->count].text, sizeof p->lines->text, format, arguments);
    va_end(arguments);
    p->lines[p->count++].color = color;
}

static void add_gap(panel *p)
{
    p->count++;
}

static void draw_panel(canvas *c, const panel *p, bool is_on_right)
{
    float text_width = PANEL_COLUMNS * GLYPH_SIZE, width = text_width + 2 * MARGIN;
    graze_vec2 corner = {is_on_right ? c->size.x - width - MARGIN : MARGIN, MARGIN};
    float height = (float)((p->count - 1) * LINE_HEIGHT + GLYPH_SIZE + 2 * MARGIN);
    canvas_rectangle(c, corner, (graze_vec2){width, height}, solid(COLOR_PANEL));
    for (int32_t i = 0; i < p->count; i++) {
        graze_vec2 at = {corner.x + MARGIN, corner.y + (float)(MARGIN + i * LINE_HEIGHT)};
        graze_vec2 bar = {p->lines[i].share * text_width, GLYPH_SIZE + 4};
        canvas_rectangle(c, (graze_vec2){at.x, at.y - 2}, bar, (ink){COLOR_FIRST, 0.22f});
        canvas_text(c, at, p->lines[i].color, p->lines[i].text);
    }
}

static void add_stage_times(panel *p, const sandbox *box)
{
    bool slides = box->loaded == PLATFORMER || is_playing(box, GAME_JOB_WALK);
    const char *const names[STAGE_COUNT] = {
        [STAGE_MOVE] = slides ? "move and slide" : "poses, transforms",
        [STAGE_SEPARATE] = "push apart",
        [STAGE_GRID] = "build grid",
        [STAGE_COLLIDE] = "pairs and contacts",
        [STAGE_RADAR] = "radius queries",
    };
    stage end = is_playing(box, GAME_JOB_RADAR) ? STAGE_COUNT : STAGE_RADAR;
    double total = 0;
    for (stage s = 0; s < end; s++)
        total += box->stage_seconds[s];
    for (stage s = 0; s < end; s++) {
        if (s == STAGE_SEPARATE && !has_crowd(box))
            continue;
        p->lines[p->count].share = total > 0 ? (float)(box->stage_seconds[s] / total) : 0;
        add_line(p, COLOR_DIM_TEXT, "%-20s%9.3f ms", names[s], 1e3 * box->stage_seconds[s]);
    }
    add_line(p, COLOR_TEXT, "%-20s%9.3f ms", "frame", 1e3 * total);
}

static const char *loaded_name(const sandbox *box)
{
    if (box->loaded == SAVED_WORLD)
        return "saved world";
    if (box->loaded >= FIRST_GAME)
        return game_name(box->game.id);
    if (has_crowd(box))
        return box->loaded == HORDE ? "horde" : "dig";
    return box->loaded == PLATFORMER ? "platformer" : scene_name((scene_id)box->loaded);
}

static void add_game_check(panel *p, const sandbox *box)
{
    static const char *const names[GAME_JOB_COUNT] = {
        [GAME_JOB_CONTACTS] = "pairs that meet",
        [GAME_JOB_SHOTS] = "shots that hit",
        [GAME_JOB_RADAR] = "found by radar",
        [GAME_JOB_WALK] = "on a floor",
    };
    add_line(p, COLOR_DIM_TEXT, "%-20s%12lld", names[box->game.job], (long long)game_world_check(&box->played));
}

static void draw_status(sandbox *box)
{
    panel p = {0};
    graze_counters counters = graze_world_counters(box->world);
    add_line(&p, COLOR_TEXT, "%-18s%-7s%7s", loaded_name(box), box->is_paused ? "paused" : "",
             graze_backend_name(graze_world_backend(box->world)));
    add_gap(&p);
    add_line(&p, COLOR_DIM_TEXT, "%-20s%12d", "bodies", counters.bodies);
    add_line(&p, COLOR_DIM_TEXT, "%-20s%12lld", "candidate pairs", (long long)counters.candidate_pairs);
    add_line(&p, COLOR_DIM_TEXT, "%-20s%12lld", "exact fallbacks", (long long)counters.exact_fallbacks);
    add_line(&p, COLOR_DIM_TEXT, "%-20s%12d", "contacts", counters.contacts);
    if (box->loaded >= FIRST_GAME)
        add_game_check(&p, box);
    if (has_crowd(box))
        add_line(&p, COLOR_DIM_TEXT, "%-20s%12d", "pushed apart", box->separated.moved);
    add_gap(&p);
    add_stage_times(&p, box);
    add_gap(&p);
    add_line(&p, graze_relation_color(GRAZE_SEPARATE), "separate");
    add_line(&p, graze_relation_color(GRAZE_TOUCHING), "touching");
    add_line(&p, graze_relation_color(GRAZE_OVERLAPPING), "overlapping");
    if (box->loaded == PLATFORMER) {
        const graze_move_result *move = &box->platformer.last_move;
        add_gap(&p);
        add_line(&p, COLOR_TEXT, "coins %2d of %2d   %s%s", box->platformer.coins_taken, box->platformer.coin_count,
                 move->on_floor ? "on floor" : "in the air", move->on_wall ? ", wall" : "");
        add_line(&p, COLOR_TEXT, "times crushed %d", box->platformer.crushes);
    }
    draw_panel(&box->canvas, &p, false);
}

static void draw_keys(sandbox *box)
{
    static const char *const keys[][2] = {
        {"1-8, 9", "scenes, platformer"},
        {"0, D", "horde, dig"},
        {"F1-F11", "games"},
        {"drop a file", "open a saved world"},
        {"Space, S", "pause, step"},
        {"wheel, F", "zoom, see it all"},
        {"right drag", "pan"},
        {0},
        {"left drag", "move a body"},
        {"click two", "show their axis"},
        {"Q, E", "rotate"},
        {"Z, X", "shrink, grow"},
        {"H, V", "mirror in a line"},
        {"M", "mirror in a point"},
        {"P", "pivot here, or none"},
        {"R", "ray from here"},
        {0},
        {"B, G", "bounds, grid cells"},
        {"C, N", "contacts, normals"},
        {"W", "write an SVG"},
        {"Tab, Esc", "hide keys, quit"},
    };
    panel p = {0};
    if (box->loaded == PLATFORMER) {
        add_line(&p, COLOR_TEXT, "%-13s%s", "Left, Right", "run");
        add_line(&p, COLOR_TEXT, "%-13s%s", "Up, Down", "jump, crouch, drop");
        add_gap(&p);
    }
    if (has_crowd(box)) {
        add_line(&p, COLOR_TEXT, box->loaded == HORDE ? "They follow the mouse." : "Drag to dig.");
        add_gap(&p);
    }
    for (int32_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0])
            add_line(&p, COLOR_DIM_TEXT, "%-13s%s", keys[i][0], keys[i][1]);
        else
            add_gap(&p);
    }
    draw_panel(&box->canvas, &p, true);
}

static void draw_boxed_text(canvas *c, graze_vec2 center, uint32_t color, const char *text)
{
    enum { PADDING = 5 };
    graze_vec2 size = {(float)(strlen(text) * GLYPH_SIZE + 2 * (size_t)PADDING), GLYPH_SIZE + 2 * PADDING};
    graze_vec2 corner = {center.x - size.x / 2, center.y - size.y / 2};
    canvas_rectangle(c, corner, size, solid(COLOR_PANEL));
    canvas_text(c, (graze_vec2){corner.x + PADDING, corner.y + PADDING}, color, text);
}

void sandbox_draw_label(sandbox *box, graze_vec2 at, uint32_t color, const char *text)
{
    draw_boxed_text(&box->canvas, canvas_to_pixel(&box->canvas, at), color, text);
}

void sandbox_draw_panels(sandbox *box)
{
    canvas *c = &box->canvas;
    draw_status(box);
    if (!box->hides_keys)
        draw_keys(box);
    if (box->notice[0])
        draw_boxed_text(c, (graze_vec2){c->size.x / 2, c->size.y - 2 * MARGIN}, COLOR_TEXT, box->notice);
}
