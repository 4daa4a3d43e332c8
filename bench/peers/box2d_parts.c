/* Turns a game's bodies and level into Box2D's shapes. */
#include "box2d_parts.h"

#include "tool.h"

#include <stdlib.h>

/* A fan of polygons covers a larger one, and each adds this many corners. */
enum { FAN_STEP = B2_MAX_POLYGON_VERTICES - 2 };

static b2Vec2 to_box2d(graze_vec2 point)
{
    return (b2Vec2){point.x, point.y};
}

/* With no items, the parts are only counted. */
static void add_part(box2d_parts *parts, box2d_part part)
{
    if (parts->items)
        parts->items[parts->count] = part;
    parts->count++;
}

/* The points are a hull already, and b2ComputeHull would drop those that are nearly in line. */
static void add_convex(box2d_parts *parts, int32_t body, const graze_vec2 *points, int32_t count)
{
    for (int32_t first = 1; first < count - 1; first += FAN_STEP) {
        b2Hull hull = {.points = {to_box2d(points[0])}, .count = 1};
        for (int32_t i = first; i < count && hull.count < B2_MAX_POLYGON_VERTICES; i++)
            hull.points[hull.count++] = to_box2d(points[i]);
        add_part(parts, (box2d_part){PART_POLYGON, body, .polygon = b2MakePolygon(&hull, 0)});
    }
}

static void add_box(box2d_parts *parts, int32_t body, graze_vec2 min, graze_vec2 max)
{
    const graze_vec2 corners[] = {min, {max.x, min.y}, max, {min.x, max.y}};
    add_convex(parts, body, corners, COUNT_OF(corners));
}

static void add_piece(box2d_parts *parts, int32_t body, const graze_shape *piece)
{
    if (piece->kind == GRAZE_SHAPE_POLYGON)
        add_convex(parts, body, piece->points, piece->count);
    else if (piece->kind == GRAZE_SHAPE_BOX)
        add_box(parts, body, piece->a, piece->b);
    else
        add_part(parts, (box2d_part){PART_CIRCLE, body, .circle = {.radius = piece->radius}});
}

static void add_tile_row(box2d_parts *parts, int32_t body, const game_tiles *tiles, int32_t row)
{
    const uint16_t *ids = &tiles->ids[(size_t)row * (size_t)tiles->columns];
    for (int32_t first = 0, end = 1; first < tiles->columns; first = end++) {
        while (ids[first] == GAME_TILE_FULL && end < tiles->columns && ids[end] == GAME_TILE_FULL)
            end++;
        graze_vec2 min = {(float)first, (float)row};
        graze_vec2 max = {(float)end, (float)(row + 1)};
        const graze_vec2 slope[] = {min, {max.x, min.y}, {ids[first] == GAME_TILE_RISING ? max.x : min.x, max.y}};
        if (ids[first] == GAME_TILE_FULL)
            add_box(parts, body, min, max);
        else if (ids[first] != GAME_TILE_EMPTY)
            add_convex(parts, body, slope, COUNT_OF(slope));
    }
}

/* From right to left, so that it faces up. The points at the ends are only ghosts. */
static void add_ground(box2d_parts *parts, int32_t body, const hilly_ground *ground)
{
    for (int32_t i = 0; i + 3 < ground->count; i++) {
        const graze_vec2 *p = &ground->points[i];
        b2ChainSegment link = {
            .ghost1 = to_box2d(p[3]), .segment = {to_box2d(p[2]), to_box2d(p[1])}, .ghost2 = to_box2d(p[0])};
        add_part(parts, (box2d_part){PART_CHAIN, body, .chain = link});
    }
}

static void add_everything(box2d_parts *parts, const game *g)
{
    int32_t level = g->bodies.count;
    for (int32_t i = 0; i < g->bodies.count * g->pieces_a_body; i++)
        add_piece(parts, i / g->pieces_a_body, &g->pieces[i]);
    for (int32_t row = 0; row < g->tiles.rows; row++)
        add_tile_row(parts, level, &g->tiles, row);
    add_ground(parts, level, &g->ground);
}

box2d_parts box2d_parts_create(const game *g)
{
    box2d_parts counted = {0};
    add_everything(&counted, g);

    const scene *s = &g->bodies;
    box2d_parts parts = {NEW_ARRAY(box2d_part, counted.count), 0, NEW_ARRAY(b2Transform, s->count + 1)};
    add_everything(&parts, g);
    for (int32_t i = 0; i < s->count; i++)
        parts.poses[i] = box2d_pose(s, i);
    parts.poses[s->count] = b2Transform_identity;
    return parts;
}

void box2d_parts_destroy(box2d_parts *parts)
{
    free(parts->items);
    free(parts->poses);
}

b2DynamicTree box2d_parts_tree(const box2d_parts *parts)
{
    b2DynamicTree tree = b2DynamicTree_Create(parts->count);
    for (int32_t i = 0; i < parts->count; i++) {
        const box2d_part *part = &parts->items[i];
        b2DynamicTree_CreateProxy(&tree, box2d_part_bounds(part, parts->poses[part->body]), 1, (uint64_t)i);
    }
    b2DynamicTree_Rebuild(&tree, true);
    return tree;
}
