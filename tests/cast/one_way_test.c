/* No cast passes a one-sided chain from its front, and straight and turning casts follow one rule. */
#include "model/values.h"
#include "support/pair_judge.h"
#include "support/samples.h"

enum { MOST_CORNERS = 14, THROWS = 60 };

/* Along -x, so that it faces up. It has a sharp tip at (0, 40). */
static graze_compound *ramp_chain(void)
{
    const graze_vec2 points[] = {{500, 0}, {0, 0}, {0, 40}, {-80, 0}, {-500, 0}};
    graze_compound *chain;
    assert_ok(graze_compound_from_chain(points, COUNT_OF(points), GRAZE_CHAIN_ONE_SIDED, NULL, &chain, NULL));
    return chain;
}

static graze_hit hit_on(const graze_compound *chain, graze_shape shape, graze_motion motion)
{
    graze_hit hit;
    const graze_motion still = {.from = graze_pose(0, 0, 0)};
    assert_ok(graze_time_of_impact(shape, motion, graze_compound_shape(chain), still, &hit));
    return hit;
}

TEST(a_box_is_stopped_by_the_tip_of_a_ramp)
{
    graze_compound *chain = ramp_chain();
    graze_hit hit = hit_on(chain, graze_box(6, 12), (graze_motion){graze_pose(8, 53, 0), {-8, -2}, 0});
    assert_true(hit.found && !hit.started_inside);
    assert_near(hit.fraction, 0.5, 0);
    assert_vec_near(hit.normal, 0, 1, 0);
    graze_compound_release(chain);
}

TEST(a_one_way_body_across_a_tip_does_not_open_it)
{
    graze_compound *chain = ramp_chain();
    const graze_vec2 facings[] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    for (int32_t i = 0; i < 2 * COUNT_OF(facings); i++) {
        graze_world *world;
        assert_ok(graze_world_create(NULL, &world));
        graze_body_def def = graze_default_body();
        def.shape = graze_compound_shape(chain);
        assert_ok(graze_body_create(world, &def, &(graze_body){0, 0}));
        /* The cast starts in it. It has the tip inside, or at a corner. */
        def.shape = box_shape((graze_aabb){i % 2 ? xy(0, 40) : xy(-9, 30), {30, 70}});
        def.one_way = facings[i / 2];
        assert_ok(graze_body_create(world, &def, &(graze_body){0, 0}));
        graze_hit hit;
        assert_ok(graze_world_cast_shape(world, graze_box(6, 12), graze_pose(8, 53, 0), xy(-8, -2), NULL, &hit));
        assert_near(hit.fraction, 0.5, 0);
        graze_world_destroy(world);
    }
    graze_compound_release(chain);
}

/* Whether a box that rises past the end of one chain is stopped, with another chain there. */
static bool is_stopped_at_ends(graze_vec2 from, graze_vec2 to)
{
    const graze_vec2 chains[2][2] = {{{10, 0}, {0, 0}}, {from, to}};
    graze_world *world;
    assert_ok(graze_world_create(NULL, &world));
    for (int i = 0; i < 2; i++) {
        graze_compound *chain;
        assert_ok(graze_compound_from_chain(chains[i], 2, GRAZE_CHAIN_ONE_SIDED, NULL, &chain, NULL));
        graze_body_def def = graze_default_body();
        def.shape = graze_compound_shape(chain);
        assert_ok(graze_body_create(world, &def, &(graze_body){0, 0}));
        graze_compound_release(chain);
    }
    graze_hit hit;
    assert_ok(graze_world_cast_shape(world, graze_box(1, 1), graze_pose(-3, -0.5f, 0), xy(4, 1), NULL, &hit));
    graze_world_destroy(world);
    return hit.found;
}

TEST(two_chains_make_a_tip_where_they_bend_and_none_where_one_doubles_the_other)
{
    assert_true(is_stopped_at_ends(xy(0, 0), xy(10, -5)));
    assert_false(is_stopped_at_ends(xy(10, 0), xy(0, 0)));
    assert_false(is_stopped_at_ends(xy(10, 1e-7f), xy(0, 0)));
}

static bool are_alike(graze_hit a, graze_hit b)
{
    return a.found == b.found && fabsf(a.fraction - b.fraction) < 0.01f;
}

static void assert_turn_changes_nothing(const graze_compound *chain, graze_shape shape, graze_motion motion)
{
    graze_hit straight = hit_on(chain, shape, motion);
    graze_hit turning = hit_on(chain, shape, (graze_motion){motion.from, motion.translation, 1e-6f});
    if (are_alike(straight, turning))
        return;
    /* Between being stopped and passing there is a border, which rounding blurs. */
    for (int32_t side = -1; side <= 1; side += 2) {
        graze_motion beside = {graze_translate(motion.from, xy(0, 0.02f * (float)side)), motion.translation, 0};
        if (are_alike(hit_on(chain, shape, beside), turning))
            return;
    }
    print_placed("shape", (placed){shape, motion.from});
    fail_msg("by {%.9g, %.9g}: at %g straight, and at %g turning", motion.translation.x, motion.translation.y,
             straight.fraction, turning.fraction);
}

TEST(a_turn_too_small_to_matter_changes_no_answer)
{
    graze_compound *chain = ramp_chain();
    assert_turn_changes_nothing(chain, graze_box(6, 12),
                                (graze_motion){graze_pose(-92.44f, 3.26f, 0), {8.17f, 10.88f}, 0});
    const graze_shape shapes[] = {graze_box(6, 12), graze_capsule(xy(0, -6), xy(0, 6), 6),
                                  graze_rounded(graze_box(4, 8), 2), graze_offset(graze_circle(6), xy(1, 2))};
    rng random = {21};
    for (int32_t i = 0; i < case_count(20000); i++) {
        graze_motion motion = {.from = graze_pose(0, 0, i / 4 % 2 ? 0 : rng_between(&random, 0, 6))};
        motion.from.position.x = rng_between(&random, -110, 30);
        motion.from.position.y = rng_between(&random, -20, 70);
        motion.translation.x = rng_between(&random, -16, 16);
        motion.translation.y = rng_between(&random, -16, 16);
        assert_turn_changes_nothing(chain, shapes[i % 4], motion);
    }
    graze_compound_release(chain);
}

/* A closed chain with spikes and notches: an island that faces out, or a cave that faces in. */
typedef struct star {
    graze_vec2 points[MOST_CORNERS];
    int32_t count;
    bool is_cave;
    graze_compound *one_sided, *two_sided;
    graze_world *bodies; /* each segment as a one-way body of its own */
} star;

static star random_star(rng *random)
{
    star s = {.count = 2 * (3 + rng_below(random, MOST_CORNERS / 2 - 2)), .is_cave = one_in(random, 2)};
    for (int32_t i = 0; i < s.count; i++) {
        float radius = i % 2 ? rng_between(random, 24, 32) : rng_between(random, 40, 200);
        float degrees = 360 * ((float)i + rng_between(random, -0.4f, 0.4f)) / (float)s.count;
        graze_rotation bearing = graze_degrees(s.is_cave ? -degrees : degrees);
        s.points[i] = xy(roundf(bearing.cosine * radius), roundf(bearing.sine * radius));
    }
    assert_ok(graze_compound_from_chain(s.points, s.count, GRAZE_CHAIN_CLOSED, NULL, &s.two_sided, NULL));
    assert_ok(graze_compound_from_chain(s.points, s.count, GRAZE_CHAIN_CLOSED | GRAZE_CHAIN_ONE_SIDED, NULL,
                                        &s.one_sided, NULL));
    assert_ok(graze_world_create(NULL, &s.bodies));
    for (int32_t i = 0; i < s.count; i++) {
        graze_vec2 from = s.points[i], to = s.points[(i + 1) % s.count];
        graze_body_def def = graze_default_body();
        def.shape = graze_segment(from, to);
        def.one_way = xy(to.y - from.y, from.x - to.x);
        assert_ok(graze_body_create(s.bodies, &def, &(graze_body){0, 0}));
    }
    return s;
}

static void release_star(star *s)
{
    graze_compound_release(s->one_sided);
    graze_compound_release(s->two_sided);
    graze_world_destroy(s->bodies);
}

/* One that fits well within any of the chains. */
static placed random_small(rng *random, setting where, sample_kind kind, point_store *store)
{
    for (;;) {
        placed thrown = random_placed(random, where, kind, store);
        solid world = solid_of(thrown);
        if (solid_extent(&world) < 24)
            return thrown;
    }
}

static bool is_in_front(const star *s, placed thrown, float clearance)
{
    /* The compounds here hold their own origins. */
    graze_vec2 point = thrown.shape.kind == GRAZE_SHAPE_COMPOUND ? thrown.at.position : solid_of(thrown).points[0];
    bool is_within = false;
    for (int32_t i = 0; i < s->count; i++) {
        graze_vec2 a = s->points[i], b = s->points[(i + 1) % s->count];
        is_within ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    graze_gap gap;
    assert_ok(graze_distance(thrown.shape, thrown.at, graze_compound_shape(s->two_sided), graze_pose(0, 0, 0), &gap));
    return is_within == s->is_cave && gap.distance > clearance;
}

/* Past a corner of the star, and often with a vertex of its own straight at that. */
static graze_motion aim_at_corner(rng *random, const star *s, setting where, placed *thrown)
{
    graze_vec2 corner = s->points[rng_below(random, s->count)], away = random_vector(random, where, 16);
    thrown->at.position = xy(0, 0);
    solid own = solid_of(*thrown);
    graze_vec2 lead = one_in(random, 2) ? own.points[rng_below(random, own.count)] : random_vector(random, where, 4);
    thrown->at.position = plus(minus(corner, lead), away);
    float turn = one_in(random, 2) ? 0 : rng_between(random, -2, 2);
    return (graze_motion){thrown->at, times(away, -2), one_in(random, 4) ? 1e-6f * turn : turn};
}

/* From the front, the side that a chain lacks makes no difference. */
static bool is_stopped_alike(const star *s, graze_shape shape, graze_motion motion, graze_hit due, graze_hit hit)
{
    /* A graze within rounding may go unseen, and then the shape is in front again at once. */
    if (due.found && (!hit.found || hit.fraction > due.fraction + 1e-3f))
        return is_in_front(s, (placed){shape, graze_motion_at(motion, due.fraction + 1e-3f)}, 0);
    graze_gap gap;
    assert_ok(graze_distance(shape, graze_motion_at(motion, hit.fraction), graze_compound_shape(s->two_sided),
                             graze_pose(0, 0, 0), &gap));
    return !hit.found || (!hit.started_inside && gap.distance < 1e-3f);
}

static bool throw_at_star(rng *random, const star *s, sample_kind kind)
{
    const setting where = {{0, 0}, 1, one_in(random, 2), {1, 0}};
    point_store store;
    placed thrown = random_small(random, where, kind, &store);
    graze_motion motion = aim_at_corner(random, s, where, &thrown);
    if (!is_in_front(s, thrown, 0.01f))
        return false;
    graze_hit due = hit_on(s->two_sided, thrown.shape, motion), on_chain = hit_on(s->one_sided, thrown.shape, motion);
    graze_hit on_bodies;
    assert_ok(graze_world_cast_motion(s->bodies, thrown.shape, motion, NULL, &on_bodies));
    if (is_stopped_alike(s, thrown.shape, motion, due, on_chain) &&
        is_stopped_alike(s, thrown.shape, motion, due, on_bodies))
        return due.found;
    print_placed("thrown", thrown);
    print_placed("star", placed_at(graze_polygon(s->points, s->count), 0, 0));
    fail_msg("by {%.9g, %.9g} and %.9g: at %.9g on the chain and %.9g on bodies, not %.9g at {%g, %g} along {%g, %g}",
             motion.translation.x, motion.translation.y, motion.turn, on_chain.fraction, on_bodies.fraction,
             due.fraction, due.point.x, due.point.y, due.normal.x, due.normal.y);
    return false;
}

TEST(no_shape_gets_through_a_chain_with_sharp_tips)
{
    rng random = {22};
    int32_t count = case_count(400), hits = 0;
    for (int32_t i = 0; i < count; i++) {
        star s = random_star(&random);
        for (int32_t k = 0; k < THROWS; k++)
            hits += throw_at_star(&random, &s, (sample_kind)(k % SAMPLE_KINDS));
        release_star(&s);
    }
    assert_true(hits > count * THROWS / 8);
}

static graze_hit first_sweep(graze_world *world, graze_shape shape, graze_motion motion)
{
    graze_body_def def = graze_default_body();
    def.shape = shape;
    def.transform = motion.from;
    def.is_fast = true;
    graze_body body;
    assert_ok(graze_body_create(world, &def, &body));
    assert_ok(graze_body_set_transform(world, body, graze_motion_at(motion, 1)));
    assert_ok(graze_world_update(world));
    const graze_sweeps sweeps = graze_world_sweeps(world);
    const graze_hit first = sweeps.count > 0 ? sweeps.items[0].hit : (graze_hit){.fraction = 1};
    assert_ok(graze_body_destroy(world, body));
    return first;
}

static bool throw_fast_body(rng *random, const star *s, graze_shape shape)
{
    const setting where = {{0, 0}, 1, one_in(random, 2), {1, 0}};
    placed origin = {graze_circle(0), graze_pose(0, 0, where.on_lattice ? 0 : rng_between(random, 0, 6))};
    const graze_motion motion = aim_at_corner(random, s, where, &origin);
    if (!is_in_front(s, (placed){shape, motion.from}, 0.01f))
        return false;
    const graze_hit due = hit_on(s->two_sided, shape, motion);
    assert_true(is_stopped_alike(s, shape, motion, due, hit_on(s->one_sided, shape, motion)));
    assert_true(is_stopped_alike(s, shape, motion, due, first_sweep(s->bodies, shape, motion)));
    return due.found;
}

/* A compound's seams, and a fast body's sweep, must open no way through either. */
TEST(no_compound_and_no_fast_body_gets_through_a_chain_with_sharp_tips)
{
    const graze_vec2 hook[] = {{0, 0}, {8, 0}, {8, 3}, {3, 3}, {3, 9}, {0, 9}};
    const graze_shape parts[] = {graze_box(4, 1), graze_offset(graze_circle(2), xy(4, 0)),
                                 graze_segment(xy(0, 0), xy(0, 7))};
    graze_compound *compounds[3];
    assert_ok(graze_compound_from_outline(hook, (const int32_t[]){COUNT_OF(hook)}, 1, NULL, &compounds[0], NULL));
    assert_ok(graze_compound_from_shapes(parts, NULL, COUNT_OF(parts), NULL, &compounds[1], NULL));
    assert_ok(graze_compound_from_chain(hook, COUNT_OF(hook), 0, NULL, &compounds[2], NULL));
    rng random = {24};
    int32_t count = case_count(150), hits = 0;
    for (int32_t i = 0; i < count; i++) {
        star s = random_star(&random);
        for (int32_t k = 0; k < THROWS; k++)
            hits += throw_fast_body(&random, &s, k % 4 < 3 ? graze_compound_shape(compounds[k % 4]) : graze_circle(3));
        release_star(&s);
    }
    assert_true(hits > count * THROWS / 8);
    for (int32_t i = 0; i < COUNT_OF(compounds); i++)
        graze_compound_release(compounds[i]);
}

TEST(every_shape_leaves_a_convex_island_from_within)
{
    rng random = {23};
    for (int32_t i = 0; i < case_count(6000); i++) {
        graze_vec2 points[8];
        int32_t count = 3 + rng_below(&random, 6);
        assert_ok(graze_regular_polygon(100, count, points));
        graze_compound *island;
        assert_ok(
            graze_compound_from_chain(points, count, GRAZE_CHAIN_CLOSED | GRAZE_CHAIN_ONE_SIDED, NULL, &island, NULL));
        point_store store;
        const setting where = {{0, 0}, 1, one_in(&random, 2), {1, 0}};
        placed thrown = random_small(&random, where, (sample_kind)(i % SAMPLE_KINDS), &store);
        graze_vec2 goal = plus(points[rng_below(&random, count)], random_vector(&random, where, 4));
        graze_motion motion = {thrown.at, times(minus(goal, thrown.at.position), 2), one_in(&random, 2) ? 0 : 1e-3f};
        graze_hit hit = hit_on(island, thrown.shape, motion);
        graze_compound_release(island);
        if (hit.found) {
            print_placed("thrown", thrown);
            fail_msg("by {%.9g, %.9g} and %g it is stopped at {%g, %g} by %d sides", motion.translation.x,
                     motion.translation.y, motion.turn, hit.point.x, hit.point.y, count);
        }
    }
}

TEST(a_circle_is_stopped_by_a_one_way_ridge_also_while_it_rises)
{
    const graze_vec2 hill[] = {{-8, 0}, {0, 8}, {8, 0}}, left[] = {{-8, 0}, {0, 8}, {0, 0}};
    for (int32_t halves = 1; halves <= 2; halves++) {
        graze_world *world;
        assert_ok(graze_world_create(NULL, &world));
        for (int32_t i = 0; i < halves; i++) {
            graze_body_def def = graze_default_body();
            def.shape = graze_polygon(halves == 1 ? hill : left, 3);
            def.transform.scale.x = i ? -1 : 1;
            def.one_way = xy(0, 1);
            assert_ok(graze_body_create(world, &def, &(graze_body){0, 0}));
        }
        graze_hit hit;
        assert_ok(graze_world_cast_shape(world, graze_circle(5), graze_pose(-13, 11, 0), xy(20, 2), NULL, &hit));
        assert_near(hit.fraction, 0.5, 1e-6);
        assert_vec_near(hit.normal, -0.6, 0.8, 1e-6);
        graze_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_stopped_by_the_tip_of_a_ramp),
        cmocka_unit_test(a_one_way_body_across_a_tip_does_not_open_it),
        cmocka_unit_test(two_chains_make_a_tip_where_they_bend_and_none_where_one_doubles_the_other),
        cmocka_unit_test(a_turn_too_small_to_matter_changes_no_answer),
        cmocka_unit_test(no_shape_gets_through_a_chain_with_sharp_tips),
        cmocka_unit_test(no_compound_and_no_fast_body_gets_through_a_chain_with_sharp_tips),
        cmocka_unit_test(every_shape_leaves_a_convex_island_from_within),
        cmocka_unit_test(a_circle_is_stopped_by_a_one_way_ridge_also_while_it_rises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
