/* The golden run's seeded input and hashed output. */
#include "golden_tape.h"

#include <string.h>

int32_t tape_int(tape *t, int32_t low, int32_t high)
{
    t->seed = t->seed * 6364136223846793005u + 1442695040888963407u;
    return low + (int32_t)((t->seed >> 32) * (uint64_t)(high - low + 1) >> 32);
}

bool tape_one_in(tape *t, int32_t count)
{
    return tape_int(t, 1, count) == 1;
}

float tape_length(tape *t, int32_t low, int32_t high)
{
    int32_t steps = tape_one_in(t, 2) ? 4096 * tape_int(t, low, high) : tape_int(t, 4096 * low, 4096 * high);
    return (float)steps * 0x1p-12f * t->unit;
}

graze_vec2 tape_point(tape *t, int32_t reach)
{
    float x = tape_length(t, -reach, reach);
    return (graze_vec2){x, tape_length(t, -reach, reach)};
}

float tape_angle(tape *t)
{
    return (float)tape_int(t, -(1 << 20), 1 << 20) * 0x1p-18f;
}

graze_transform tape_pose(tape *t, int32_t reach)
{
    graze_transform pose = graze_pose(0, 0, 0);
    pose.position = tape_point(t, reach);
    pose.rotation = tape_one_in(t, 2) ? graze_degrees((float)(90 * tape_int(t, 0, 3))) : graze_radians(tape_angle(t));
    if (tape_one_in(t, 6)) {
        float size = (float)tape_int(t, 32, 96) * 0x1p-6f;
        pose.scale = (graze_vec2){tape_one_in(t, 2) ? size : -size, size};
    }
    return pose;
}

static graze_shape make_polygon(tape *t)
{
    graze_vec2 *points = t->points[t->polygons++ % 2];
    int32_t count = tape_one_in(t, 100) ? GRAZE_MAX_POLYGON_VERTICES : tape_int(t, 3, 14);
    if (count > 14 || tape_one_in(t, 2)) {
        tape_ok(t, graze_regular_polygon(tape_length(t, 1, 3), count, points));
    } else {
        for (int32_t i = 0; i < count; i++)
            points[i] = tape_point(t, 2);
        tape_ok(t, graze_convex_hull(points, count, points, &count));
    }
    return graze_polygon(points, count);
}

static graze_shape make_core(tape *t)
{
    graze_vec2 a = tape_point(t, 2);
    graze_vec2 b = tape_point(t, 2);
    float size = tape_length(t, 0, 2);
    switch (tape_int(t, 0, 7)) {
    case 0:
    case 1:
        return graze_circle(size);
    case 2:
    case 3:
        return graze_box(size, tape_length(t, 1, 2));
    case 4:
        return graze_capsule(a, b, size);
    case 5:
        return graze_segment(a, b);
    default:
        return make_polygon(t);
    }
}

graze_shape tape_shape(tape *t)
{
    graze_shape shape = make_core(t);
    if (tape_one_in(t, 8))
        shape = graze_rounded(shape, tape_length(t, 0, 1));
    return tape_one_in(t, 8) ? graze_offset(shape, tape_point(t, 1)) : shape;
}

/* A jagged floor and a jagged roof, with a square hole between them. */
static graze_status make_outline(tape *t, bool as_chain, graze_compound **out)
{
    enum { SIDE = 16, OUTER = 2 * SIDE };
    graze_vec2 points[OUTER + 4];
    for (int32_t i = 0; i < SIDE; i++) {
        float x = (float)(2 * i - SIDE) * t->unit;
        points[i] = (graze_vec2){x, tape_length(t, -9, -3)};
        points[OUTER - 1 - i] = (graze_vec2){x, tape_length(t, 3, 9)};
    }
    if (as_chain)
        return graze_compound_from_chain(points, OUTER, (uint32_t)tape_int(t, 0, 3), NULL, out, NULL);
    tape_ok(t, graze_regular_polygon(tape_length(t, 1, 2), 4, points + OUTER));
    return graze_compound_from_outline(points, (const int32_t[]){OUTER, 4}, 2, NULL, out, NULL);
}

static graze_status make_heap(tape *t, graze_compound **out)
{
    enum { PARTS = 24 };
    graze_shape shapes[PARTS];
    graze_transform placements[PARTS];
    graze_shape polygon = make_polygon(t);
    for (int32_t i = 0; i < PARTS; i++) {
        float size = tape_length(t, 1, 3);
        shapes[i] = i % 3 == 0 ? polygon : i % 3 == 1 ? graze_circle(size) : graze_box(size, t->unit);
        placements[i] = tape_pose(t, 10);
    }
    return graze_compound_from_shapes(shapes, placements, PARTS, NULL, out, NULL);
}

graze_compound *tape_compound(tape *t)
{
    graze_compound *compound = NULL;
    int32_t kind = tape_int(t, 0, 3);
    tape_ok(t, kind == 0 ? make_heap(t, &compound) : make_outline(t, kind == 1, &compound));
    return compound;
}

bool tape_ok(tape *t, graze_status status)
{
    t->refusals += status != GRAZE_OK;
    return status == GRAZE_OK;
}

void tape_note(tape *t, int64_t value)
{
    uint64_t mixed = (t->hash ^ (uint64_t)value) * 0x9E3779B97F4A7C15u + 1;
    t->hash = mixed ^ mixed >> 29;
}

void tape_note_words(tape *t, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        tape_note(t, word);
    }
}

void tape_note_hit(tape *t, const graze_hit *hit)
{
    tape_note(t, hit->found);
    tape_note(t, hit->started_inside);
    tape_note(t, hit->piece);
    TAPE_NOTE(t, hit->body);
    TAPE_NOTE(t, hit->point);
    TAPE_NOTE(t, hit->normal);
    TAPE_NOTE(t, hit->fraction);
}
