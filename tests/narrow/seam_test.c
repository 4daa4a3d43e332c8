/* A slab cut into pieces acts as the whole slab does, and a chain as one line. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

enum { HALF_WIDTH = 24, HALF_HEIGHT = 8, CELL = 4, MOST_CELLS = 2 * 13 * 4 };

typedef enum cut { CUT_TILES, CUT_TRIANGLES, CUT_BRICKS, CUTS } cut;

/* Bricks share only half an edge with each neighbour above and below. */
static graze_compound *cut_slab(cut pattern)
{
    graze_vec2 corners[MOST_CELLS][5];
    graze_shape shapes[MOST_CELLS];
    int32_t count = 0;
    for (int32_t y = -HALF_HEIGHT; y < HALF_HEIGHT; y += CELL) {
        int32_t stagger = pattern == CUT_BRICKS && y % (2 * CELL) == 0 ? CELL / 2 : 0;
        for (int32_t x = -HALF_WIDTH - stagger; x < HALF_WIDTH; x += CELL) {
            float left = fmaxf((float)x, -HALF_WIDTH), right = fminf((float)(x + CELL), HALF_WIDTH);
            graze_vec2 *c = corners[count];
            c[0] = c[4] = xy(left, (float)y);
            c[1] = xy(right, (float)y);
            c[2] = xy(right, (float)(y + CELL));
            c[3] = xy(left, (float)(y + CELL));
            shapes[count++] = graze_polygon(c, pattern == CUT_TRIANGLES ? 3 : 4);
            if (pattern == CUT_TRIANGLES)
                shapes[count++] = graze_polygon(c + 2, 3);
        }
    }
    graze_compound *compound;
    assert_ok(graze_compound_from_shapes(shapes, NULL, count, NULL, &compound, NULL));
    return compound;
}

/* A shape above the middle of a slab's long side. */
typedef struct slab_scene {
    setting where; /* in the slab's own space */
    placed slab, probe;
    graze_vec2 up; /* in world space */
    point_store store;
    bool is_level;
    double tolerance;
} slab_scene;

static graze_vec2 world_direction(const slab_scene *s, graze_vec2 local)
{
    graze_transform turn = s->slab.at;
    turn.position = xy(0, 0);
    return reference_vertex(turn, local);
}

/* How far the probe reaches from its own origin: up for 1, and down for -1. */
static float reach_along(const slab_scene *s, float sign)
{
    placed probe = s->probe;
    probe.at.position = xy(0, 0);
    solid own = solid_of(probe);
    float most = -INFINITY;
    for (int32_t i = 0; i < own.count; i++)
        most = fmaxf(most, sign * (own.points[i].x * s->up.x + own.points[i].y * s->up.y) + own.radius);
    return most;
}

static float area_of(placed p)
{
    float area = 0;
    assert_ok(graze_shape_area(p.shape, p.at, &area));
    return area;
}

/* Puts the probe's lowest point this far above the surface. */
static void set_height(slab_scene *s, float x, float height)
{
    graze_shape slab = s->slab.shape;
    graze_vec2 local = {x + slab.offset.x, HALF_HEIGHT + slab.radius + slab.offset.y + height + reach_along(s, -1)};
    s->probe.at.position = reference_vertex(s->slab.at, local);
}

static void random_scene(rng *random, const graze_compound *compound, int32_t index, slab_scene *s)
{
    s->where = (setting){{0, 0}, 0.5f, !one_in(random, 3), {1, 0}};
    s->is_level = one_in(random, 2);
    graze_shape slab = graze_rounded(graze_compound_shape(compound), one_in(random, 4) ? 0.5f : 0);
    slab = graze_offset(slab, one_in(random, 4) ? xy(3, -5) : xy(0, 0));
    s->slab = one_in(random, 4) ? placed_at(slab, 8000, 8000) : placed_at(slab, 0, 0);
    s->slab.at.rotation = graze_degrees(s->is_level ? 90 * (float)rng_below(random, 4) : rng_between(random, 0, 360));
    s->slab.at.scale.x = one_in(random, 3) ? -1 : 1;
    s->slab.at.scale.y = one_in(random, 3) ? -1 : 1;
    s->up = world_direction(s, xy(0, 1));
    s->tolerance = 8 * float_step(s->slab.at.position.x + 2 * HALF_WIDTH);
    setting around = {{0, 0}, s->where.unit, s->where.on_lattice, s->slab.at.rotation};
    graze_aabb box;
    do {
        s->probe = random_placed(random, around, (sample_kind)(index % SAMPLE_MANY_SIDED), &s->store);
        s->probe.at.position = xy(0, 0);
        assert_ok(graze_shape_bounds(s->probe.shape, s->probe.at, &box));
    } while (fmaxf(fmaxf(-box.min.x, -box.min.y), fmaxf(box.max.x, box.max.y)) > 7);
}

/* Often right on a seam. */
static float random_place(rng *random, const slab_scene *s)
{
    return one_in(random, 3) ? (float)(CELL * (rng_below(random, 3) - 1)) : random_vector(random, s->where, 8).x;
}

static bool points_up(const slab_scene *s, graze_vec2 normal, float sign)
{
    /* Rounding tilts a piece's edge, and a round shape feels that at each joint. */
    return sign * (normal.x * s->up.x + normal.y * s->up.y) > (s->is_level ? 0.999999f : 0.999f);
}

typedef bool scene_check(rng *random, slab_scene *s);

static void check_slabs(uint64_t seed, scene_check *check)
{
    rng random = {seed};
    for (cut pattern = 0; pattern < CUTS; pattern++) {
        graze_compound *compound = cut_slab(pattern);
        for (int32_t i = 0; i < case_count(6000); i++) {
            slab_scene s;
            random_scene(&random, compound, i, &s);
            if (check(&random, &s))
                continue;
            print_placed("probe", s.probe);
            print_placed("slab", s.slab);
            fail_msg("cut %d", (int)pattern);
        }
        graze_compound_release(compound);
    }
}

static bool is_pushed_straight_out(rng *random, slab_scene *s)
{
    float sunk = one_in(random, 4) ? 0 : ldexpf(1, -rng_below(random, 8)), sign = one_in(random, 2) ? 1 : -1;
    /* One that is wholly under the surface is buried, and has no such promise. */
    sunk = fminf(sunk, (reach_along(s, 1) + reach_along(s, -1)) / 2);
    set_height(s, random_place(random, s), -sunk);
    placed a = sign > 0 ? s->slab : s->probe, b = sign > 0 ? s->probe : s->slab;
    graze_manifold m;
    assert_ok(graze_collide(a.shape, a.at, b.shape, b.at, &m));
    if (m.relation == GRAZE_SEPARATE)
        return sunk <= s->tolerance;
    /* A segment that lies in a seam only touches the piece on each side. */
    if (m.relation == GRAZE_TOUCHING && s->probe.shape.radius == 0 && sunk > s->tolerance)
        return points_up(s, m.normal, sign) && area_of(s->probe) == 0;
    bool is_right = points_up(s, m.normal, sign) && fabsf(m.depth - sunk) <= 2 * s->tolerance;
    if (!is_right)
        print_error("sunk by %g: depth %g along {%g, %g}\n", sunk, m.depth, sign * m.normal.x, sign * m.normal.y);
    return is_right;
}

TEST(a_shape_sunk_into_a_cut_slab_is_pushed_straight_out)
{
    check_slabs(14, is_pushed_straight_out);
}

static bool lands_on_the_surface(rng *random, slab_scene *s)
{
    float drift = one_in(random, 2) ? 0 : random_vector(random, s->where, 4).x;
    set_height(s, random_place(random, s) - drift, 2);
    graze_vec2 translation = world_direction(s, xy(2 * drift, -4));
    bool slab_moves = one_in(random, 4);
    placed a = slab_moves ? s->slab : s->probe, b = slab_moves ? s->probe : s->slab;
    float sign = slab_moves ? -1 : 1;
    graze_hit hit;
    assert_ok(graze_cast_shape(a.shape, a.at, xy(sign * translation.x, sign * translation.y), b.shape, b.at, &hit));
    bool is_right =
        hit.found && !hit.started_inside && points_up(s, hit.normal, sign) && fabs(hit.fraction - 0.5) <= s->tolerance;
    if (!is_right)
        print_error("cast by %g, %s: fraction %g, normal {%g, %g}\n", drift, slab_moves ? "reversed" : "forward",
                    hit.fraction, hit.normal.x, hit.normal.y);
    return is_right;
}

TEST(a_cast_at_a_cut_slab_neither_slips_into_a_seam_nor_feels_it)
{
    check_slabs(15, lands_on_the_surface);
}

static graze_hit cast(placed moving, graze_vec2 translation, placed target)
{
    graze_hit hit;
    assert_ok(graze_cast_shape(moving.shape, moving.at, translation, target.shape, target.at, &hit));
    return hit;
}

static graze_manifold collide(placed a, placed b)
{
    graze_manifold manifold;
    assert_ok(graze_collide(a.shape, a.at, b.shape, b.at, &manifold));
    return manifold;
}

TEST(a_box_slides_over_seams_and_a_buried_one_still_meets)
{
    for (cut pattern = 0; pattern < CUTS; pattern++) {
        graze_compound *compound = cut_slab(pattern);
        placed slab = placed_at(graze_compound_shape(compound), 0, 0);
        assert_false(cast(box_between(-30, HALF_HEIGHT, -28, 10), xy(60, 0), slab).found);
        graze_manifold buried = collide(slab, box_between(-1, -1, 1, 1));
        assert_int_equal(buried.relation, GRAZE_OVERLAPPING);
        assert_near(hypot((double)buried.normal.x, buried.normal.y), 1, 1e-6);
        assert_true(cast(placed_at(graze_circle(0), 0, 0), xy(0, 1), slab).started_inside);
        assert_true(cast(box_between(-1, -1, 1, 1), xy(0, 1), slab).started_inside);
        graze_compound_release(compound);
    }
}

/* Along -x, so that a one-sided chain faces +y. */
static graze_compound *floor_chain(uint32_t flags)
{
    const graze_vec2 points[] = {{8, 0}, {4, 0}, {4, 0}, {0, 0}, {-4, 0}, {-8, 0}};
    graze_compound *compound;
    assert_ok(graze_compound_from_chain(points, 6, flags, NULL, &compound, NULL));
    return compound;
}

TEST(the_joints_of_a_chain_are_not_felt)
{
    graze_compound *compound = floor_chain(0);
    placed chain = placed_at(graze_compound_shape(compound), 0, 0);
    const graze_shape shapes[] = {graze_box(1, 1), graze_circle(1), graze_capsule(xy(0, -0.5f), xy(0, 0.5f), 0.5f),
                                  graze_segment(xy(0, -1), xy(0, 1))};
    for (int32_t i = 0; i < 4 * 2 * 81; i++) {
        int32_t eighths = i / 8 - 40;
        float x = (float)eighths / 8, side = i & 4 ? 1 : -1;
        graze_hit hit = cast(placed_at(shapes[i % 4], x, 3 * side), xy(0, -4 * side), chain);
        assert_true(hit.found && hit.fraction == 0.5f);
        assert_vec_near(hit.normal, 0, side, 0);
        assert_false(cast(placed_at(shapes[i % 4], x, side), xy(2, 0), chain).found);
        assert_vec_near(collide(chain, placed_at(shapes[i % 4], x, 0.75f * side)).normal, 0, side, 0);
    }
    graze_compound_release(compound);
}

TEST(a_one_sided_chain_stops_only_what_comes_at_its_face)
{
    graze_compound *compound = floor_chain(GRAZE_CHAIN_ONE_SIDED);
    const graze_shape shapes[] = {graze_box(1, 1), graze_circle(1), graze_circle(0)};
    for (int32_t i = 0; i < 3 * 4; i++) {
        placed chain = placed_at(graze_compound_shape(compound), 0, 0);
        chain.at.scale = xy(i & 1 ? -1 : 1, i & 2 ? -1 : 1);
        float up = chain.at.scale.y;
        graze_shape shape = shapes[i / 4];
        graze_hit landing = cast(placed_at(shape, 0, 3 * up), xy(0.3f, -7 * up), chain);
        assert_true(landing.found && !landing.started_inside);
        assert_vec_near(landing.normal, 0, up, 0);
        assert_false(cast(placed_at(shape, 0, -3 * up), xy(0, 9 * up), chain).found);
        assert_false(cast(placed_at(shape, -6, -0.5f * up), xy(12, -0.1f * up), chain).found);
        assert_true(cast(chain, xy(0, 9 * up), placed_at(shape, 0, 3 * up)).found);
        assert_false(cast(chain, xy(0, -9 * up), placed_at(shape, 0, -3 * up)).found);
        assert_vec_near(collide(chain, placed_at(shape, 0, 0)).normal, 0, up, 0);
        assert_vec_near(collide(placed_at(shape, 0, 0), chain).normal, 0, -up, 0);
    }
    graze_compound_release(compound);
}

TEST(a_one_sided_slope_is_a_ramp_from_its_very_foot)
{
    graze_compound *compound;
    assert_ok(
        graze_compound_from_chain((graze_vec2[]){{10, 1}, {0, 0}}, 2, GRAZE_CHAIN_ONE_SIDED, NULL, &compound, NULL));
    for (int32_t lower = 0; lower < 2; lower++) {
        placed box = placed_at(graze_box(0.375f, 0.5f), -0.375f, floats_away(0.5f, -lower));
        graze_hit hit = cast(box, xy(0.125f, 0), placed_at(graze_compound_shape(compound), 0, 0));
        assert_true(hit.found && !hit.started_inside && hit.fraction == 0);
        assert_vec_near(hit.normal, -1 / sqrt(101), 10 / sqrt(101), 1e-6);
    }
    graze_compound_release(compound);
}

TEST(a_cast_that_is_a_hair_inside_a_one_sided_floor_goes_on_to_the_wall)
{
    graze_compound *compound;
    assert_ok(graze_compound_from_chain((graze_vec2[]){{10, 5}, {10, 0}, {-10, 0}}, 3, GRAZE_CHAIN_ONE_SIDED, NULL,
                                        &compound, NULL));
    graze_hit hit;
    assert_ok(graze_cast_shape(graze_box(1, 1), graze_pose(0, nextafterf(1, 0), 0), xy(18, 0),
                               graze_compound_shape(compound), graze_pose(0, 0, 0), &hit));
    assert_true(hit.found && hit.fraction == 0.5f);
    graze_compound_release(compound);
}

TEST(a_turning_shape_passes_a_one_sided_chain_from_behind)
{
    graze_compound *compound = floor_chain(GRAZE_CHAIN_ONE_SIDED);
    graze_shape chain = graze_compound_shape(compound);
    graze_motion still = {graze_pose(0, 0, 0), {0, 0}, 0};
    for (int32_t i = 0; i < 200; i++) {
        float x = (float)(i % 20) * 0.5f - 5, turn = (float)(i + 1) * 0.005f;
        graze_motion rising = {graze_pose(x, -3, 0), {0, 6}, turn}, falling = {graze_pose(x, 3, 0), {0, -6}, turn};
        graze_hit hit;
        assert_ok(graze_time_of_impact(graze_box(1, 1), rising, chain, still, &hit));
        assert_false(hit.found);
        assert_ok(graze_time_of_impact(graze_box(1, 1), falling, chain, still, &hit));
        assert_true(hit.found && !hit.started_inside);
        assert_vec_near(hit.normal, 0, 1, 1e-6);
    }
    graze_compound_release(compound);
}

TEST(no_ray_escapes_a_closed_chain_at_a_joint)
{
    rng random = {16};
    for (int32_t i = 0; i < case_count(300); i++) {
        graze_vec2 points[40];
        int32_t count = 3 + rng_below(&random, 38);
        assert_ok(graze_regular_polygon(rng_between(&random, 5, 500), count, points));
        graze_compound *compound;
        assert_ok(graze_compound_from_chain(points, count, GRAZE_CHAIN_CLOSED, NULL, &compound, NULL));
        graze_transform at = random_transform(&random, (setting){{0, 0}, 1000, false, {1, 0}}, false);
        for (int32_t k = 0; k < count; k++) {
            graze_vec2 joint = graze_transform_point(at, points[k]), from = at.position;
            graze_vec2 translation = {2 * (joint.x - from.x), 2 * (joint.y - from.y)};
            graze_hit hit;
            assert_ok(graze_cast_ray(from, translation, graze_compound_shape(compound), at, &hit));
            assert_true(hit.found && hit.normal.x * translation.x + hit.normal.y * translation.y < 0);
        }
        graze_compound_release(compound);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_sunk_into_a_cut_slab_is_pushed_straight_out),
        cmocka_unit_test(a_cast_at_a_cut_slab_neither_slips_into_a_seam_nor_feels_it),
        cmocka_unit_test(a_box_slides_over_seams_and_a_buried_one_still_meets),
        cmocka_unit_test(the_joints_of_a_chain_are_not_felt),
        cmocka_unit_test(a_one_sided_chain_stops_only_what_comes_at_its_face),
        cmocka_unit_test(a_one_sided_slope_is_a_ramp_from_its_very_foot),
        cmocka_unit_test(a_cast_that_is_a_hair_inside_a_one_sided_floor_goes_on_to_the_wall),
        cmocka_unit_test(a_turning_shape_passes_a_one_sided_chain_from_behind),
        cmocka_unit_test(no_ray_escapes_a_closed_chain_at_a_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
