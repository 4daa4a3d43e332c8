/* The golden run's queries and casts through a world. */
#include "golden_game.h"

enum { LIST_SIZE = 8, MOST_IN_A_BATCH = 100 };

static int32_t written(int32_t count)
{
    return count < LIST_SIZE ? count : LIST_SIZE;
}

static void note_list(tape *t, const void *items, size_t item_size, int32_t count)
{
    tape_note(t, count);
    tape_note_words(t, items, (size_t)written(count) * item_size);
}

static void query(game *g, graze_shape shape, graze_transform at, const graze_filter *filter)
{
    tape *t = g->t;
    graze_body found[LIST_SIZE];
    graze_nearest nearest[LIST_SIZE];
    graze_aabb box = {0};
    int32_t count = 0;
    tape_ok(t, graze_shape_bounds(shape, at, &box));
    if (tape_ok(t, graze_world_query_point(g->world, at.position, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_aabb(g->world, box, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_bounds(g->world, box, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_shape(g->world, shape, at, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_nearest(g->world, at.position, 20 * t->unit, filter, nearest, LIST_SIZE, &count)))
        note_list(t, nearest, sizeof *nearest, count);
    if (tape_ok(t, graze_world_query_nearest_to_shape(g->world, shape, at, 8 * t->unit, filter, nearest, LIST_SIZE,
                                                      &count)))
        note_list(t, nearest, sizeof *nearest, count);
}

static void query_pieces(game *g, graze_shape shape, graze_transform at, const graze_filter *filter)
{
    tape *t = g->t;
    graze_overlap found[LIST_SIZE];
    int32_t count = 0;
    tape_ok(t, graze_world_query_pieces(g->world, shape, at, filter, found, LIST_SIZE, &count));
    tape_note(t, count);
    for (int32_t i = 0; i < written(count); i++) {
        TAPE_NOTE(t, found[i].body);
        tape_note(t, found[i].piece);
        tape_note(t, found[i].tile);
        tape_note(t, found[i].flags);
        TAPE_NOTE(t, found[i].manifold);
    }
}

static void note_hits(tape *t, const graze_hit *hits, int32_t count)
{
    tape_note(t, count);
    for (int32_t i = 0; i < written(count); i++)
        tape_note_hit(t, &hits[i]);
}

static void cast(game *g, graze_shape shape, graze_transform from, const graze_filter *filter)
{
    tape *t = g->t;
    graze_vec2 translation = tape_point(t, 30);
    graze_hit hits[LIST_SIZE];
    bool any = false;
    int32_t count = 0;
    if (tape_ok(t, graze_world_cast_ray(g->world, from.position, translation, filter, hits)))
        tape_note_hit(t, hits);
    if (tape_ok(t, graze_world_cast_shape(g->world, shape, from, translation, filter, hits)))
        tape_note_hit(t, hits);
    tape_ok(t, graze_world_cast_ray_any(g->world, from.position, translation, filter, &any));
    tape_note(t, any);
    tape_ok(t, graze_world_cast_ray_all(g->world, from.position, translation, filter, hits, LIST_SIZE, &count));
    note_hits(t, hits, count);
}

static void cast_through(game *g, graze_shape shape, graze_transform from, const graze_filter *filter)
{
    tape *t = g->t;
    graze_motion motion = {from, tape_point(t, 10), 0};
    motion.turn = tape_angle(t);
    graze_hit hits[LIST_SIZE];
    int32_t count = 0;
    tape_ok(t, graze_world_cast_shape_all(g->world, shape, from, motion.translation, filter, hits, LIST_SIZE, &count));
    note_hits(t, hits, count);
    if (tape_ok(t, graze_world_cast_motion(g->world, shape, motion, filter, hits)))
        tape_note_hit(t, hits);
    tape_ok(t, graze_world_cast_motion_all(g->world, shape, motion, filter, hits, LIST_SIZE, &count));
    note_hits(t, hits, count);
}

static graze_filter random_filter(game *g)
{
    tape *t = g->t;
    graze_filter filter = {.ignore = (uint64_t)tape_int(t, 0, 2)};
    filter.hit_sensors = tape_one_in(t, 2);
    filter.only = tape_one_in(t, 6) ? 2 : 0;
    filter.also_skip = g->bodies[tape_int(t, 0, g->count - 1)];
    filter.skip_one_way = tape_one_in(t, 4);
    filter.skip_inside = tape_one_in(t, 4);
    return filter;
}

static void ask_in_batches(game *g, int32_t count)
{
    tape *t = g->t;
    /* Static, so as not to count as the engine's stack. */
    static graze_ray rays[MOST_IN_A_BATCH];
    static graze_shape_query shapes[MOST_IN_A_BATCH];
    static graze_hit hits[2][MOST_IN_A_BATCH];
    static graze_body found[MOST_IN_A_BATCH];
    static int32_t counts[MOST_IN_A_BATCH];
    for (int32_t i = 0; i < count; i++) {
        const float size = tape_length(t, 0, 2);
        shapes[i] = (graze_shape_query){.shape = i % 2 ? graze_circle(size) : graze_box(size, t->unit),
                                        .at = tape_pose(t, g->reach),
                                        .skip = g->bodies[i]};
        shapes[i].translation = tape_point(t, 20);
        rays[i] = (graze_ray){shapes[i].at.position, shapes[i].translation};
    }
    if (!tape_ok(t, graze_world_cast_ray_batch(g->world, rays, count, NULL, hits[0], NULL)) ||
        !tape_ok(t, graze_world_cast_shape_batch(g->world, shapes, count, NULL, hits[1], NULL)) ||
        !tape_ok(t, graze_world_query_shape_batch(g->world, shapes, count, NULL, found, 1, counts, NULL)))
        return;
    for (int32_t i = 0; i < count; i++) {
        tape_note_hit(t, &hits[0][i]);
        tape_note_hit(t, &hits[1][i]);
        tape_note(t, counts[i] > 0 ? (int64_t)counts[i] + found[i].index : 0);
    }
}

void golden_ask(game *g, int32_t questions)
{
    for (int32_t i = 0; i < questions; i++) {
        graze_compound *compound = tape_one_in(g->t, 50) ? tape_compound(g->t) : NULL;
        graze_shape shape = compound ? graze_compound_shape(compound) : tape_shape(g->t);
        graze_transform at = tape_pose(g->t, g->reach);
        graze_filter filter = random_filter(g);
        query(g, shape, at, &filter);
        query_pieces(g, shape, at, &filter);
        cast(g, shape, at, &filter);
        if (tape_one_in(g->t, 3))
            cast_through(g, shape, at, &filter);
        graze_compound_release(compound);
    }
    ask_in_batches(g, questions < MOST_IN_A_BATCH ? questions : MOST_IN_A_BATCH);
}
