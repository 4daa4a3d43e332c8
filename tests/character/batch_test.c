/* Many characters at once: batches of moves, and the solids that push a crowd. */
#include "support/course.h"
#include "support/fixture.h"

enum { CHARACTERS = 300, LIFTS = 6, SOLID = 1, CHARACTER = 2 };

typedef struct troupe {
    stage stage;
    graze_body lifts[LIFTS];
    graze_move moves[CHARACTERS];
} troupe;

/* One in `rarity` meets its like, and shoves them. The others pass through each other. */
static void gather_troupe(troupe *t, int32_t rarity, const graze_move_def defs[2])
{
    rng random = {(uint64_t)rarity};
    const course c = course_generate(&random);
    t->stage = stage_open(0);
    course_build(&c, AS_TILES, &t->stage);
    for (int32_t i = 0; i < LIFTS; i++) {
        const graze_vec2 at = course_start(&c, &random);
        t->lifts[i] = stage_add(&t->stage, graze_box(1, 0.125f), at.x, at.y, 0);
    }
    for (int32_t i = 0; i < CHARACTERS; i++) {
        const graze_vec2 at = course_start(&c, &random);
        graze_body_def def = body_at(i % 2 ? graze_circle(0.125f) : graze_box(0.125f, 0.125f), at.x,
                                     at.y + rng_between(&random, 0.25f, 1));
        const bool meets = rarity > 0 && i % rarity == 0;
        def.category = CHARACTER;
        def.mask = meets ? SOLID | CHARACTER : SOLID;
        t->moves[i] = (graze_move){
            add_body(t->stage.world, def), {rng_between(&random, -0.2f, 0.2f), -0.1f}, &defs[meets && i % 3 == 0]};
    }
}

static void move_lifts(const troupe *t, graze_world *world, int32_t frame)
{
    assert_ok(
        graze_bodies_translate(world, t->lifts, LIFTS, frame % 16 < 8 ? xy(0.1f, 0.05f) : xy(-0.1f, -0.05f), NULL));
}

/* Backwards, so that the order of the tasks shows if it counts. */
static void run_backwards(void *user, graze_task *task, void *context, int32_t count)
{
    (void)user;
    while (count-- > 0)
        task(context, count);
}

static void assert_batch_is_its_moves(int32_t rarity, graze_world_def def)
{
    static const graze_move_def defs[] = {{.up = {0, 1}, .step_height = 0.3f}, {.up = {0, 1}, .shove = CHARACTER}};
    static troupe t;
    static graze_move_result batched[CHARACTERS];
    gather_troupe(&t, rarity, defs);
    graze_world *world = world_from(def);
    assert_ok(graze_world_copy(world, t.stage.world));
    for (int32_t frame = 0; frame < 30; frame++) {
        move_lifts(&t, world, frame);
        move_lifts(&t, t.stage.world, frame);
        assert_ok(graze_bodies_move_and_slide(world, t.moves, CHARACTERS, batched, NULL));
        for (int32_t i = 0; i < CHARACTERS; i++) {
            graze_move_result single;
            assert_ok(graze_body_move_and_slide(t.stage.world, t.moves[i].body, t.moves[i].translation, t.moves[i].def,
                                                &single));
            assert_memory_equal(&single, &batched[i], sizeof single);
            t.moves[i].translation.x *= single.on_wall ? -1 : 1;
        }
        assert_true(graze_world_hash(world) == graze_world_hash(t.stage.world));
        if (frame % 3 == 0)
            assert_int_equal(updated(world).count, updated(t.stage.world).count);
    }
    graze_world_destroy(world);
    stage_close(&t.stage);
}

TEST(a_batch_has_the_bits_of_its_moves_in_order_on_any_threads)
{
    static const int32_t rarities[] = {0, 1, 2, 10};
    for (int32_t i = 0; i < COUNT_OF(rarities); i++) {
        graze_world_def def = graze_default_world();
        assert_batch_is_its_moves(rarities[i], def);
#ifndef GRAZE_NO_THREADS
        def.thread_count = 2 + i % 2;
        assert_batch_is_its_moves(rarities[i], def);
#endif
        def.thread_count = 8;
        def.jobs.parallel_for = run_backwards;
        assert_batch_is_its_moves(rarities[i], def);
    }
}

TEST(a_batch_with_a_bad_or_repeated_move_changes_nothing)
{
    graze_world *world = new_world();
    const graze_body a = add_circle(world, 0, 0, 1), b = add_circle(world, 5, 0, 1);
    const uint64_t hash = graze_world_hash(world);
    const graze_move repeated[] = {{a, {1, 0}, NULL}, {b, {1, 0}, NULL}, {a, {1, 0}, NULL}};
    const graze_move bad[] = {{a, {1, 0}, NULL}, {b, {NAN, 0}, NULL}};
    graze_move_result results[3];
    graze_fault fault;
    assert_int_equal(graze_bodies_move_and_slide(world, repeated, 3, results, &fault), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(fault.index, 2);
    assert_int_equal(graze_bodies_move_and_slide(world, bad, 2, results, &fault), GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(fault.index, 1);
    assert_int_equal(graze_bodies_move_and_slide(world, bad, 1, NULL, NULL), GRAZE_ERROR_ARGUMENT);
    assert_ok(graze_bodies_move_and_slide(world, NULL, 0, NULL, NULL));
    assert_true(graze_world_hash(world) == hash);
    graze_world_destroy(world);
}

TEST(thin_walls_push_a_whole_crowd_also_after_a_copy_but_not_when_teleported)
{
    enum { LANES = 100 };
    graze_world *world = new_world(), *copy = new_world();
    graze_body walls[LANES];
    graze_move moves[LANES];
    static graze_move_result results[LANES];
    float x[LANES], y[LANES];
    for (int32_t i = 0; i < LANES; i++) {
        x[i] = 10;
        y[i] = 4 * (float)i;
        walls[i] = add_body(world, body_at(graze_segment(xy(0, -1), xy(0, 1)), 0, y[i]));
        moves[i] = (graze_move){add_circle(world, 2, y[i], 0.5f), {0, 0}, NULL};
    }
    assert_ok(graze_bodies_move_and_slide(world, moves, LANES, results, NULL));
    assert_ok(graze_bodies_set_poses(world, walls, LANES, &(graze_poses){.x = x, .y = y}, NULL));
    assert_ok(graze_body_teleport(world, walls[0], graze_pose(10, 0, 0)));
    assert_ok(graze_world_copy(copy, world));
    assert_ok(graze_bodies_move_and_slide(copy, moves, LANES, results, NULL));
    for (int32_t i = 0; i < LANES; i++)
        assert_vec_near(results[i].position, i == 0 ? 2 : 10.5, y[i], 0);
    graze_world_destroy(world);
    graze_world_destroy(copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_has_the_bits_of_its_moves_in_order_on_any_threads),
        cmocka_unit_test(a_batch_with_a_bad_or_repeated_move_changes_nothing),
        cmocka_unit_test(thin_walls_push_a_whole_crowd_also_after_a_copy_but_not_when_teleported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
