/* A compound of any shapes answers as its pieces would, one by one. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

enum { MOST_PIECES = 20 };

typedef struct heap_of_shapes {
    graze_compound *compound;
    placed whole, pieces[MOST_PIECES];
    int32_t count;
} heap_of_shapes;

/* A heap of one is used as a plain convex shape. */
static void random_heap(rng *random, setting where, int32_t count, heap_of_shapes *heap)
{
    point_store stores[MOST_PIECES];
    graze_shape shapes[MOST_PIECES];
    graze_transform placements[MOST_PIECES];
    setting local = {{0, 0}, where.unit, where.on_lattice, {1, 0}};
    bool has_radius = false;
    for (int32_t i = 0; i < count; i++) {
        placed part = random_placed(random, local, (sample_kind)rng_below(random, SAMPLE_MANY_SIDED), &stores[i]);
        shapes[i] = part.shape;
        placements[i] = advanced(part, random_vector(random, local, count), 1).at;
        has_radius |= part.shape.radius > 0;
    }
    assert_ok(graze_compound_from_shapes(shapes, placements, count, NULL, &heap->compound, NULL));
    float radius = one_in(random, 4) ? where.unit / 2 : 0;
    graze_vec2 offset = one_in(random, 3) ? random_vector(random, local, 9) : xy(0, 0);
    graze_transform at = random_transform(random, where, has_radius || radius > 0);
    for (int32_t i = 0; i < count; i++) {
        assert_ok(graze_compound_piece(heap->compound, i, &shapes[i]));
        heap->pieces[i] = (placed){graze_offset(graze_rounded(shapes[i], radius), offset), at};
    }
    heap->whole = (placed){graze_offset(graze_rounded(graze_compound_shape(heap->compound), radius), offset), at};
    heap->whole = count == 1 ? heap->pieces[0] : heap->whole;
    heap->count = count;
}

static void move_heap(heap_of_shapes *heap, graze_vec2 translation, float fraction)
{
    heap->whole = advanced(heap->whole, translation, fraction);
    for (int32_t i = 0; i < heap->count; i++)
        heap->pieces[i].at = heap->whole.at;
}

typedef void heap_check(rng *random, setting where, heap_of_shapes *a, heap_of_shapes *b);

static void check_random_heaps(uint64_t seed, int32_t count, heap_check *check)
{
    rng random = {seed};
    for (int32_t i = 0; i < case_count(count); i++) {
        setting where = random_setting(&random);
        heap_of_shapes many, few;
        random_heap(&random, where, 2 + rng_below(&random, MOST_PIECES - 1), &many);
        random_heap(&random, where, one_in(&random, 3) ? 3 : 1, &few);
        move_heap(&few, random_vector(&random, where, 16), 1);
        check(&random, where, i % 2 ? &many : &few, i % 2 ? &few : &many);
        graze_compound_release(many.compound);
        graze_compound_release(few.compound);
    }
}

static graze_gap nearest_pieces(const heap_of_shapes *a, const heap_of_shapes *b)
{
    graze_gap nearest = {.distance = INFINITY};
    for (int32_t i = 0; i < a->count * b->count; i++) {
        placed p = a->pieces[i / b->count], q = b->pieces[i % b->count];
        graze_gap gap;
        assert_ok(graze_distance(p.shape, p.at, q.shape, q.at, &gap));
        nearest = gap.relation > nearest.relation || gap.distance < nearest.distance ? gap : nearest;
    }
    return nearest;
}

static void check_relation(const heap_of_shapes *a, const heap_of_shapes *b)
{
    placed p = a->whole, q = b->whole;
    graze_gap expected = nearest_pieces(a, b), gap;
    graze_relation relation;
    graze_manifold m;
    assert_ok(graze_distance(p.shape, p.at, q.shape, q.at, &gap));
    assert_ok(graze_relate(p.shape, p.at, q.shape, q.at, &relation));
    assert_ok(graze_collide(p.shape, p.at, q.shape, q.at, &m));
    assert_true(relation == expected.relation && m.relation == relation && gap.relation == relation);
    assert_true(gap.distance == expected.distance);
    assert_true((m.depth > 0) == (relation == GRAZE_OVERLAPPING) && isfinite(m.depth));
    assert_true(isfinite(m.points[0].point.x + m.points[0].point.y + m.points[1].point.x + m.points[1].point.y));
    assert_near(hypot((double)m.normal.x, m.normal.y), relation != GRAZE_SEPARATE, 1e-6);
}

static graze_hit first_of_pieces(const heap_of_shapes *a, graze_vec2 translation, const heap_of_shapes *b)
{
    graze_hit first = {.fraction = 1};
    for (int32_t i = 0; i < a->count * b->count; i++) {
        placed p = a->pieces[i / b->count], q = b->pieces[i % b->count];
        graze_hit hit;
        assert_ok(graze_cast_shape(p.shape, p.at, translation, q.shape, q.at, &hit));
        first.found |= hit.found;
        first.started_inside |= hit.started_inside;
        first.fraction = fminf(first.fraction, hit.fraction);
    }
    return first;
}

static double step_of(const heap_of_shapes *heap, graze_vec2 translation)
{
    graze_aabb box;
    assert_ok(graze_shape_bounds(heap->whole.shape, heap->whole.at, &box));
    return float_step(fmaxf(fmaxf(-box.min.x, -box.min.y), fmaxf(box.max.x, box.max.y)) +
                      hypot((double)translation.x, translation.y));
}

static graze_vec2 toward(const heap_of_shapes *a, const heap_of_shapes *b)
{
    graze_vec2 from = a->whole.at.position, to = b->whole.at.position;
    return xy(2 * (to.x - from.x), 2 * (to.y - from.y));
}

/* The cast ends within a float or so of touching, which tests the search for pieces too. */
static void check_cast(rng *random, setting where, heap_of_shapes *a, heap_of_shapes *b)
{
    graze_vec2 translation = one_in(random, 4) ? random_vector(random, where, 32) : toward(a, b);
    graze_hit hit, expected = first_of_pieces(a, translation, b);
    check_relation(a, b);
    assert_ok(graze_cast_shape(a->whole.shape, a->whole.at, translation, b->whole.shape, b->whole.at, &hit));
    assert_true(hit.found >= expected.found && hit.started_inside >= expected.started_inside);
    if (!hit.found || hit.started_inside)
        return;
    double step = fmax(step_of(a, translation), step_of(b, translation));
    assert_true((hit.fraction - expected.fraction) * hypot((double)translation.x, translation.y) <= 8 * step);
    solid struck = solid_of(b->pieces[hit.piece]);
    assert_true(fabs(reference_height(hit.point, &struck)) <= 8 * step);
    move_heap(a, translation, hit.fraction);
    graze_gap left = nearest_pieces(a, b);
    assert_true(left.relation != GRAZE_OVERLAPPING && left.distance <= 8 * step);
    check_relation(a, b);
    move_heap(a, translation, 0x1p-21f);
    check_relation(a, b);
}

TEST(relations_distances_and_casts_are_those_of_the_pieces)
{
    check_random_heaps(11, 6000, check_cast);
}

static void check_ray(rng *random, setting where, heap_of_shapes *a, heap_of_shapes *b)
{
    (void)where;
    solid aim = solid_of(b->pieces[rng_below(random, b->count)]);
    graze_vec2 origin = a->whole.at.position, corner = aim.points[rng_below(random, aim.count)];
    graze_vec2 translation = {corner.x - origin.x, corner.y - origin.y};
    graze_hit hit, first = {.fraction = 1};
    for (int32_t i = 0; i < b->count; i++) {
        assert_ok(graze_cast_ray(origin, translation, b->pieces[i].shape, b->pieces[i].at, &hit));
        first = hit.found && hit.fraction <= first.fraction ? hit : first;
    }
    assert_ok(graze_cast_ray(origin, translation, b->whole.shape, b->whole.at, &hit));
    assert_true(hit.found == first.found && hit.fraction == first.fraction);
}

TEST(a_ray_at_a_corner_hits_the_first_piece_on_its_way)
{
    check_random_heaps(12, 6000, check_ray);
}

static void check_swing(rng *random, setting where, heap_of_shapes *a, heap_of_shapes *b)
{
    graze_motion swing = {a->whole.at, toward(a, b), rng_between(random, -3, 3)};
    graze_motion drift = {b->whole.at, random_vector(random, where, 4), 0};
    graze_hit hit;
    assert_ok(graze_time_of_impact(a->whole.shape, swing, b->whole.shape, drift, &hit));
    double step = 4 * fmax(step_of(a, swing.translation), step_of(b, drift.translation));
    for (int32_t i = 1; i <= 32 && !hit.started_inside; i++) {
        float fraction = hit.fraction * ((float)i / 32);
        for (int32_t k = 0; k < a->count * b->count; k++) {
            graze_manifold m;
            assert_ok(graze_collide(a->pieces[k / b->count].shape, graze_motion_at(swing, fraction),
                                    b->pieces[k % b->count].shape, graze_motion_at(drift, fraction), &m));
            assert_true(m.depth <= (i == 32 && hit.found ? 0 : 8 * step));
        }
    }
}

TEST(no_piece_of_a_turning_compound_passes_unseen)
{
    check_random_heaps(13, 1000, check_swing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relations_distances_and_casts_are_those_of_the_pieces),
        cmocka_unit_test(a_ray_at_a_corner_hits_the_first_piece_on_its_way),
        cmocka_unit_test(no_piece_of_a_turning_compound_passes_unseen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
