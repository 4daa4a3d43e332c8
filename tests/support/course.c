/* A random cave for a platformer. */
#include "support/course.h"

#include <math.h>

enum { LOWEST_GROUND = 1, HIGHEST_GROUND = 7, MOST_POINTS = 2 * COURSE_COLUMNS + 2 };
#define LEDGE_THICKNESS 0.25f

/* Mostly level, with slopes of 27, 45 and 63 degrees, steps and cliffs. */
static void raise_profile(course_profile *p, rng *random)
{
    static const float rises[] = {0, 0, 0, 0, 0.5f, -0.5f, 1, -1, 1, -1, 2, -2};
    static const float cliffs[] = {0.25f, -0.25f, 0.25f, -0.25f, 0.5f, -0.5f, 1, -1};
    float height = 3, rise = 0;
    for (int32_t i = 0; i < COURSE_COLUMNS; i++) {
        height += rng_below(random, 6) == 0 ? cliffs[rng_below(random, 8)] : 0;
        rise = rng_below(random, 2) ? rise : rises[rng_below(random, 12)];
        p->left[i] = fminf(fmaxf(height, LOWEST_GROUND), HIGHEST_GROUND);
        p->right[i] = height = fminf(fmaxf(p->left[i] + rise, LOWEST_GROUND), HIGHEST_GROUND);
    }
}

course course_generate(rng *random)
{
    course c;
    raise_profile(&c.ground, random);
    raise_profile(&c.roof, random);
    for (int32_t i = 0; i < COURSE_COLUMNS; i++) {
        c.roof.left[i] = fmaxf(c.roof.left[i] + 3, c.ground.left[i] + 1.75f);
        c.roof.right[i] = fmaxf(c.roof.right[i] + 3, c.ground.right[i] + 1.75f);
    }
    for (int32_t i = 0; i < COURSE_COLUMNS; i += COURSE_COLUMNS - 1)
        c.ground.left[i] = c.ground.right[i] = c.roof.left[i] = c.roof.right[i] = COURSE_ROWS - 2;
    for (int32_t i = 0; i < COURSE_LEDGES; i++) {
        int32_t column = 2 + 7 * i + rng_below(random, 3);
        c.ledges[i] = (struct course_ledge){column, 1 + rng_below(random, 4),
                                            (int32_t)c.ground.left[column] - 1 + rng_below(random, 3)};
    }
    return c;
}

/* ---- Its forms. ---- */

/* The part of a tile that is below a line, or above it, in the tile's own coordinates. */
static int32_t cut_tile(float left, float right, bool is_above, graze_vec2 *out)
{
    static const graze_vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        graze_vec2 a = square[i], b = square[(i + 1) % 4];
        float over_a = a.y - (a.x > 0 ? right : left), over_b = b.y - (b.x > 0 ? right : left);
        if (is_above ? over_a >= 0 : over_a <= 0)
            out[count++] = a;
        if (over_a * over_b < 0)
            out[count++] =
                xy(a.x + (b.x - a.x) * over_a / (over_a - over_b), a.y + (b.y - a.y) * over_a / (over_a - over_b));
    }
    return count < 3 ? 0 : count;
}

/* One map, or a body for each tile. */
static void build_cells(const course_profile *p, bool is_roof, bool as_map, stage *s)
{
    enum { TILES = COURSE_COLUMNS * COURSE_ROWS };
    graze_vec2 points[TILES][6];
    graze_tile_kind kinds[TILES];
    uint16_t ids[TILES] = {0}, kind_count = 0;
    for (int32_t i = 0; i < TILES; i++) {
        int32_t tile = i * 37 % TILES, column = tile % COURSE_COLUMNS, row = tile / COURSE_COLUMNS;
        int32_t count = cut_tile(p->left[column] - (float)row, p->right[column] - (float)row, is_roof, points[i]);
        if (count == 0)
            continue;
        kinds[kind_count++] = (graze_tile_kind){.shape = graze_polygon(points[i], count)};
        ids[tile] = kind_count;
        if (!as_map)
            stage_add(s, graze_polygon(points[i], count), (float)column, (float)row, 0);
    }
    if (as_map)
        stage_add_tiles(s, (graze_tiles_def){COURSE_COLUMNS, COURSE_ROWS, {1, 1}, ids, kinds, kind_count, NULL});
}

static void build_line(const course_profile *p, float back, bool is_closed, stage *s)
{
    graze_vec2 points[MOST_POINTS] = {{0, back}};
    int32_t count = 1;
    for (int32_t i = 0; i < COURSE_COLUMNS; i++) {
        if (p->left[i] != points[count - 1].y)
            points[count++] = xy((float)i, p->left[i]);
        points[count++] = xy((float)i + 1, p->right[i]);
    }
    points[count++] = xy(COURSE_COLUMNS, back);
    if (is_closed)
        stage_add_outline(s, points, count);
    else
        stage_add_chain(s, points, count, 0);
}

static void build_ledge(struct course_ledge ledge, course_form form, stage *s)
{
    const float x = (float)ledge.column, top = (float)ledge.row + 1, end = x + (float)ledge.columns;
    if (form == AS_TILES) {
        graze_tile_kind kind = graze_tile_box(xy(0, 1 - LEDGE_THICKNESS), xy(1, 1));
        kind.one_way = xy(0, 1);
        graze_body map =
            stage_add_tiles(s, (graze_tiles_def){COURSE_COLUMNS, COURSE_ROWS, {1, 1}, NULL, &kind, 1, NULL});
        for (int32_t i = 0; i < ledge.columns; i++)
            assert_ok(graze_body_set_tile(s->world, map, ledge.column + i, ledge.row, 1));
    } else if (form == AS_OUTLINES) {
        stage_one_way(s, stage_add_box(s, x, top - LEDGE_THICKNESS, end, top));
    } else if (form == AS_BODIES) {
        for (int32_t i = 0; i < ledge.columns; i++)
            stage_one_way(s, stage_add_box(s, x + (float)i, top - LEDGE_THICKNESS, x + (float)i + 1, top));
    } else {
        const graze_vec2 points[] = {{end, top}, {x + 0.5f, top}, {x, top}};
        stage_add_chain(s, points, 3, GRAZE_CHAIN_ONE_SIDED);
    }
}

void course_build(const course *c, course_form form, stage *s)
{
    for (int is_roof = 0; is_roof < 2; is_roof++) {
        const course_profile *p = is_roof ? &c->roof : &c->ground;
        if (form == AS_TILES || form == AS_BODIES)
            build_cells(p, is_roof, form == AS_TILES, s);
        else
            build_line(p, is_roof ? COURSE_ROWS : 0, form == AS_OUTLINES, s);
    }
    for (int32_t i = 0; i < COURSE_LEDGES; i++)
        build_ledge(c->ledges[i], form, s);
}

/* ---- What the profiles alone say. ---- */

graze_vec2 course_start(const course *c, rng *random)
{
    for (;;) {
        int32_t i = 1 + rng_below(random, COURSE_COLUMNS - 2);
        float lowest = fmaxf(c->ground.left[i], c->ground.right[i]) + 0.125f;
        if (lowest + 1.125f < fminf(c->roof.left[i], c->roof.right[i]))
            return xy((float)i + 0.5f, lowest);
    }
}

static float height_at(const course_profile *p, float x)
{
    int32_t i = (int32_t)x;
    return p->left[i] + (p->right[i] - p->left[i]) * (x - (float)i);
}

bool course_holds(const course *c, graze_vec2 point)
{
    return point.x > 1 && point.x < COURSE_COLUMNS - 1 && point.y > height_at(&c->ground, point.x) &&
           point.y < height_at(&c->roof, point.x);
}

bool course_has_wall(const course *c, float from, float to, float top)
{
    const course_profile *ground = &c->ground;
    int32_t first = (int32_t)fmaxf(from, 0), last = (int32_t)fminf(to, COURSE_COLUMNS - 1);
    for (int32_t i = first; i <= last; i++)
        if (fabsf(ground->right[i] - ground->left[i]) > 1 || (i > first && ground->left[i] != ground->right[i - 1]) ||
            fminf(c->roof.left[i], c->roof.right[i]) < top)
            return true;
    return false;
}
