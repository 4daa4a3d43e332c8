/* Reading a level, and judging moves in it. */
#include "support/level.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STB_DS_IMPLEMENTATION
#include <stb_ds.h>

static float read_number(FILE *file)
{
    char word[64], *end;
    assert_int_equal(fscanf(file, "%63s", word), 1);
    float value = strtof(word, &end);
    assert_true(end != word && *end == 0);
    return value;
}

static graze_vec2 read_point(FILE *file)
{
    float x = read_number(file);
    return xy(x, read_number(file));
}

static void add_edges(level *l, const graze_vec2 *points, int32_t count, bool closed)
{
    for (int32_t i = 0; i < count; i++) {
        l->bounds.min = xy(fminf(l->bounds.min.x, points[i].x), fminf(l->bounds.min.y, points[i].y));
        l->bounds.max = xy(fmaxf(l->bounds.max.x, points[i].x), fmaxf(l->bounds.max.y, points[i].y));
        if (closed || i + 1 < count)
            arrput(l->edges, ((level_edge){points[i], points[(i + 1) % count]}));
    }
}

static void add_box_edges(level *l, graze_vec2 half, graze_transform at)
{
    graze_vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = graze_transform_point(at, xy(i % 3 ? half.x : -half.x, i / 2 ? half.y : -half.y));
    add_edges(l, corners, 4, true);
}

static graze_body add_body(const level *l, graze_shape shape, graze_transform at, bool is_static)
{
    graze_body_def def = graze_default_body();
    def.shape = shape, def.transform = at, def.is_static = is_static;
    graze_body body;
    assert_ok(graze_body_create(l->world, &def, &body));
    return body;
}

static void add_tiles(level *l, graze_tiles_def tiles, const uint8_t *solid, level_form form)
{
    graze_body_def def = graze_default_body();
    def.is_static = true;
    def.transform.position = l->origin;
    graze_body map;
    if (form == LEVEL_TILES) {
        assert_ok(graze_body_create_tiles(l->world, &def, &tiles, &map, NULL));
    } else if (form == LEVEL_OUTLINE) {
        graze_compound *outline;
        assert_ok(
            graze_compound_from_mask(&(graze_mask){solid, tiles.columns, tiles.rows, 0, 0, 0}, 0, NULL, &outline));
        add_body(l, graze_compound_shape(outline), (graze_transform){l->origin, {1, 0}, tiles.tile_size}, true);
        graze_compound_release(outline);
    }
    const graze_vec2 half = {tiles.tile_size.x / 2, tiles.tile_size.y / 2};
    for (int32_t i = 0; i < tiles.columns * tiles.rows; i++) {
        const int32_t column = i % tiles.columns, row = i / tiles.columns;
        if (!solid[i])
            continue;
        graze_transform at =
            graze_pose(l->origin.x + (float)(2 * column + 1) * half.x, l->origin.y + (float)(2 * row + 1) * half.y, 0);
        if (form == LEVEL_TILES)
            assert_ok(graze_body_set_tile(l->world, map, column, row, 1));
        else if (form == LEVEL_BODIES)
            add_body(l, graze_box(half.x, half.y), at, true);
        add_box_edges(l, half, at);
    }
}

static void read_tiles(level *l, FILE *file, level_form form)
{
    graze_vec2 counts = read_point(file);
    graze_tiles_def tiles = {.columns = (int32_t)counts.x, .rows = (int32_t)counts.y, .tile_size = read_point(file)};
    uint8_t *solid = NULL;
    for (int32_t row = 0; row < tiles.rows; row++) {
        assert_int_equal(fscanf(file, " |"), 0);
        for (int32_t column = 0; column < tiles.columns; column++)
            arrput(solid, fgetc(file) == '#');
    }
    if (solid)
        add_tiles(l, tiles, solid, form);
    arrfree(solid);
}

static graze_vec2 read_place(const level *l, FILE *file)
{
    graze_vec2 point = read_point(file);
    return xy(l->origin.x + point.x, l->origin.y + point.y);
}

static void read_points(level *l, FILE *file, bool closed)
{
    graze_vec2 points[256];
    int32_t count = (int32_t)read_number(file);
    assert_in_range(count, 2, 256);
    for (int32_t i = 0; i < count; i++)
        points[i] = read_place(l, file);
    graze_compound *compound;
    assert_ok(closed ? graze_compound_from_outline(points, &count, 1, NULL, &compound, NULL)
                     : graze_compound_from_chain(points, count, 0, NULL, &compound, NULL));
    add_body(l, graze_compound_shape(compound), graze_pose(0, 0, 0), true);
    graze_compound_release(compound);
    add_edges(l, points, count, closed);
}

level level_read(FILE *file)
{
    return level_read_as(file, LEVEL_TILES, xy(0, 0));
}

level level_read_as(FILE *file, level_form form, graze_vec2 origin)
{
    rewind(file);
    level l = {.bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, .origin = origin};
    assert_ok(graze_world_create(NULL, &l.world));
    for (char word[64]; fscanf(file, "%63s", word) == 1;) {
        if (word[0] == '#') {
            assert_int_equal(fscanf(file, "%*[^\n]"), 0);
        } else if (strcmp(word, "tiles") == 0) {
            read_tiles(&l, file, form);
        } else if (strcmp(word, "box") == 0) {
            graze_vec2 center = read_place(&l, file), half = read_point(file);
            graze_transform at = graze_pose(center.x, center.y, read_number(file));
            add_body(&l, graze_box(half.x, half.y), at, true);
            add_box_edges(&l, half, at);
        } else {
            assert_true(strcmp(word, "polygon") == 0 || strcmp(word, "polyline") == 0);
            read_points(&l, file, strcmp(word, "polygon") == 0);
        }
    }
    return l;
}

void level_close(level *l)
{
    graze_world_destroy(l->world);
    arrfree(l->edges);
}

static bool edge_is_near(const level_edge *e, graze_vec2 a, graze_vec2 b, float margin)
{
    bool left =
        e->from.x < a.x - margin && e->from.x < b.x - margin && e->to.x < a.x - margin && e->to.x < b.x - margin;
    bool right =
        e->from.x > a.x + margin && e->from.x > b.x + margin && e->to.x > a.x + margin && e->to.x > b.x + margin;
    return !left && !right && fminf(e->from.y, e->to.y) <= fmaxf(a.y, b.y) + margin &&
           fmaxf(e->from.y, e->to.y) >= fminf(a.y, b.y) - margin;
}

static bool overlaps_an_edge(const level *l, graze_shape hero, float size, graze_vec2 at)
{
    graze_relation relation = GRAZE_SEPARATE;
    for (const level_edge *e = l->edges; e < l->edges + arrlen(l->edges) && relation != GRAZE_OVERLAPPING; e++)
        if (edge_is_near(e, at, at, 2 * size))
            assert_ok(graze_relate(hero, graze_pose(at.x, at.y, 0), graze_segment(e->from, e->to), graze_pose(0, 0, 0),
                                   &relation));
    return relation == GRAZE_OVERLAPPING;
}

static double side_of(graze_vec2 a, graze_vec2 b, graze_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool crosses_an_edge(const level *l, graze_vec2 a, graze_vec2 b)
{
    for (const level_edge *e = l->edges; e < l->edges + arrlen(l->edges); e++)
        if (edge_is_near(e, a, b, 0) && side_of(a, b, e->from) * side_of(a, b, e->to) < 0 &&
            side_of(e->from, e->to, a) * side_of(e->from, e->to, b) < 0)
            return true;
    return false;
}

static bool is_clear(const level *l, graze_shape hero, graze_vec2 at, graze_body self)
{
    graze_hit hit;
    assert_ok(graze_world_cast_shape(l->world, hero, graze_pose(at.x, at.y, 0), xy(0, 0), &(graze_filter){.skip = self},
                                     &hit));
    return !hit.found;
}

/* The hero went in straight legs from hit to hit, so a line through points of it along the way is clear.
 * Past the top of a slope it comes straight down again. */
static void assert_no_passing_through(const level *l, graze_vec2 from, const graze_move_result *move, float size)
{
    graze_vec2 last = {from.x, from.y - size / 2}, end = {move->position.x, move->position.y - size / 2};
    for (int32_t i = 0; i < move->hit_count; i++) {
        const graze_hit *hit = &move->hits[i];
        graze_vec2 next = {hit->point.x + hit->normal.x * size / 64, hit->point.y + hit->normal.y * size / 64};
        assert_false(crosses_an_edge(l, last, next));
        last = next;
    }
    if (move->hit_count == GRAZE_MAX_MOVE_HITS || !crosses_an_edge(l, last, end))
        return;
    assert_true(move->hit_count > 0 && move->on_floor);
    graze_vec2 slope = move->hits[move->hit_count - 1].normal;
    graze_vec2 top = {end.x, last.y - (end.x - last.x) * slope.x / slope.y - size / 4};
    assert_false(crosses_an_edge(l, last, top) || crosses_an_edge(l, top, end));
}

int32_t level_wander(const level *l, graze_shape hero, float size, int32_t moves)
{
    rng random = {(uint64_t)arrlen(l->edges)};
    graze_body body = add_body(l, hero, graze_pose(0, 0, 0), false);
    graze_vec2 at = {INFINITY, INFINITY};
    int32_t blocked = 0;
    for (int32_t move = 0; move < moves; move++) {
        bool lost = move % 64 == 0 || at.x < l->bounds.min.x || at.x > l->bounds.max.x || at.y < l->bounds.min.y ||
                    at.y > l->bounds.max.y;
        for (; lost; lost = !is_clear(l, hero, at, body)) {
            at.x = rng_between(&random, l->bounds.min.x, l->bounds.max.x);
            at.y = rng_between(&random, l->bounds.min.y, l->bounds.max.y);
            assert_ok(graze_body_teleport(l->world, body, graze_pose(at.x, at.y, 0)));
        }
        float range = size * (const float[]){0.01f, 0.3f, 1, 1, 4, 4, 30, 300}[rng_below(&random, 8)];
        graze_vec2 step = {rng_between(&random, -range, range), 0};
        step.y = rng_below(&random, 8) ? rng_between(&random, -range / 2, range) : 0;
        graze_move_def def = {.up = {0, move / 64 % 2 ? -1 : 0}};
        graze_move_result result;
        assert_ok(graze_body_move_and_slide(l->world, body, step, &def, &result));
        assert_false(result.stuck || overlaps_an_edge(l, hero, size, result.position));
        assert_no_passing_through(l, at, &result, size);
        blocked += result.hit_count > 0;
        at = result.position;
    }
    assert_ok(graze_body_destroy(l->world, body));
    return blocked;
}

static bool has_floor_at(const level *l, graze_vec2 at)
{
    for (const level_edge *e = l->edges; e < l->edges + arrlen(l->edges); e++)
        if (e->from.y == at.y && e->to.y == at.y && fminf(e->from.x, e->to.x) <= at.x &&
            at.x <= fmaxf(e->from.x, e->to.x))
            return true;
    return false;
}

/* From the middle of each level edge on past its end, so that every seam is crossed. */
static int32_t walk_from_edge(const level *l, graze_shape hero, float size, const level_edge *e, float speed)
{
    graze_vec2 at = {(e->from.x + e->to.x) / 2, e->from.y};
    graze_shape room = graze_offset(graze_box(size / 2 + fabsf(speed), size / 2), xy(0, -size / 2));
    graze_body body = add_body(l, hero, graze_pose(at.x, at.y, 0), false);
    int32_t frames = 0, most = (int32_t)((fabsf(e->to.x - e->from.x) / 2 + 2 * size) / fabsf(speed));
    for (; frames < most && is_clear(l, room, at, body) && has_floor_at(l, xy(at.x + speed, at.y)); frames++) {
        graze_move_result result;
        assert_ok(
            graze_body_move_and_slide(l->world, body, xy(speed, size / 16), &(graze_move_def){.up = {0, -1}}, &result));
        assert_vec_near(result.position, at.x + speed, at.y, 0.01);
        assert_true(result.on_floor && !result.on_wall);
        at.x = result.position.x;
    }
    assert_ok(graze_body_destroy(l->world, body));
    return frames;
}

int32_t level_walk_floors(const level *l, graze_shape hero, float size)
{
    int32_t frames = 0;
    for (const level_edge *e = l->edges; e < l->edges + arrlen(l->edges); e++)
        if (e->from.y == e->to.y && e->from.x != e->to.x)
            frames += walk_from_edge(l, hero, size, e, size / 4) + walk_from_edge(l, hero, size, e, -size * 0.17f);
    return frames;
}

/* Dry runs from the same places, with steps and snapping. */
static void compare_forms(const level forms[LEVEL_FORMS], graze_shape hero, float size, int32_t moves)
{
    const graze_move_def def = {.up = {0, -1}, .step_height = size / 3, .snap_distance = size / 3};
    const graze_aabb bounds = forms[0].bounds;
    const float near = 64 * FLT_EPSILON * (fabsf(bounds.max.x) + fabsf(bounds.min.y) + fabsf(bounds.max.y)) / 2;
    rng random = {8};
    graze_body bodies[LEVEL_FORMS];
    for (level_form form = 0; form < LEVEL_FORMS; form++)
        bodies[form] = add_body(&forms[form], hero, graze_pose(0, 0, 0), false);
    graze_transform at = graze_pose(0, 0, 0);

    for (int32_t move = 0; move < moves; move++) {
        for (bool lost = move % 64 == 0; lost; lost = !is_clear(forms, hero, at.position, bodies[0])) {
            at.position.x = rng_between(&random, bounds.min.x, bounds.max.x);
            at.position.y = rng_between(&random, bounds.min.y, bounds.max.y);
        }
        graze_vec2 step = {rng_between(&random, -size, 2 * size), 0};
        step.y = rng_between(&random, -size, 2 * size);
        graze_move_result results[LEVEL_FORMS];
        for (level_form form = 0; form < LEVEL_FORMS; form++) {
            const graze_move_result *r = &results[form];
            assert_ok(graze_body_preview_move(forms[form].world, bodies[form], &at, step, &def, &results[form]));
            assert_vec_near(r->position, results->position.x, results->position.y, near);
            assert_true(r->on_floor == results->on_floor && r->on_wall == results->on_wall && !r->stuck);
        }
        at.position = results->position;
    }
    for (level_form form = 0; form < LEVEL_FORMS; form++)
        assert_ok(graze_body_destroy(forms[form].world, bodies[form]));
}

void level_play(FILE *file, int32_t moves, int32_t other_moves)
{
    const float size = 12;
    const graze_shape heroes[] = {graze_box(5, 6), graze_circle(6), graze_capsule(xy(0, -2), xy(0, 2), 4)};
    assert_non_null(file);
    for (int is_far = 0; is_far < 2; is_far++) {
        level forms[LEVEL_FORMS];
        for (level_form form = 0; form < LEVEL_FORMS; form++)
            forms[form] = level_read_as(file, form, is_far ? xy(20000, -30000) : xy(0, 0));
        for (int i = 0; i < 3; i++) {
            graze_shape hero = graze_offset(heroes[i], xy(0, -size / 2));
            const int32_t count = is_far ? 2 * other_moves : moves;
            assert_true(level_wander(&forms[is_far ? i : 0], hero, size, count) > count / 50);
            assert_true(level_walk_floors(&forms[is_far ? i : 0], hero, size) > 200);
            compare_forms(forms, hero, size, other_moves);
        }
        for (level_form form = 0; form < LEVEL_FORMS; form++)
            level_close(&forms[form]);
    }
    assert_int_equal(fclose(file), 0);
}
