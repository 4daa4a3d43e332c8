/* The bounds of math/error_bounds.h, against the pairs that come nearest to them.
 *
 * For each bound there is a family of pairs where it is most of the sum. A search changes a few bits of a pair, moves
 * the two until they all but touch, and keeps the change if the kernel is further from the truth. It must never get
 * past the bound. It must get past a quarter of it, or it could not tell a bound that was cut to that.
 */
#include "support/testing.h"

#include "narrow/batch.h"

#include <math.h>

enum { GENES = 16, CLIMBS = 150, STEPS = 800 };

#define TURN 6.2831853f

typedef struct sample {
    graze_shape shape;
    graze_transform at;
    graze_vec2 points[4];
} sample;

/* Makes two shapes near each other from numbers in [0, 1). */
typedef void pair_family(const float *genes, sample *a, sample *b);

/* ---- The truth, in double, which is 2^29 times as fine as any bound. ---- */

typedef struct world_shape {
    double x[4], y[4], radius;
    int32_t count;
} world_shape;

typedef struct true_axis {
    double gap, x, y; /* from a to b */
} true_axis;

static world_shape world_shape_of(const piece *p)
{
    world_shape s = {.radius = p->radius, .count = p->count};
    for (int32_t i = 0; i < p->count; i++) {
        s.x[i] = p->x[i];
        s.y[i] = p->y[i];
    }
    return s;
}

static void try_axis(true_axis *best, const world_shape *a, const world_shape *b, double x, double y)
{
    double length = sqrt(x * x + y * y), gap = INFINITY;
    for (int32_t i = 0; i < a->count; i++)
        for (int32_t k = 0; k < b->count; k++)
            gap = fmin(gap, (b->x[k] - a->x[i]) * x + (b->y[k] - a->y[i]) * y);
    if (length > 0 && gap / length > best->gap)
        *best = (true_axis){gap / length, x / length, y / length};
}

/* The widest gap along any edge's normal, and for rounded shapes along any line between two vertices too. */
static true_axis true_axis_of(const world_shape *a, const world_shape *b)
{
    true_axis best = {-INFINITY, 1, 0};
    for (int32_t i = 0; i < a->count; i++)
        try_axis(&best, a, b, a->y[(i + 1) % a->count] - a->y[i], a->x[i] - a->x[(i + 1) % a->count]);
    for (int32_t k = 0; k < b->count; k++)
        try_axis(&best, a, b, b->y[k] - b->y[(k + 1) % b->count], b->x[(k + 1) % b->count] - b->x[k]);
    for (int32_t i = 0; i < a->count && a->radius + b->radius > 0; i++)
        for (int32_t k = 0; k < b->count; k++)
            try_axis(&best, a, b, b->x[k] - a->x[i], b->y[k] - a->y[i]);
    best.gap -= a->radius + b->radius;
    return best;
}

/* ---- The kernel's answer. ---- */

typedef struct placed_sample {
    local_shape local;
    piece_storage storage;
    piece piece;
} placed_sample;

static bool place_sample(const sample *s, placed_sample *out)
{
    if (graze_local_from_shape(&s->shape, &s->at, &out->local) != GRAZE_OK)
        return false;
    place_convex(&out->local, &s->at, &out->storage, &out->piece);
    return !piece_is_general(&out->piece);
}

/* Moves b until the two are `margin` apart, as nearly as floats allow. */
static bool bring_together(const placed_sample *a, sample *b, placed_sample *placed_b, float margin, true_axis *axis)
{
    const world_shape fixed = world_shape_of(&a->piece);
    for (int32_t round = 0; place_sample(b, placed_b); round++) {
        const world_shape moving = world_shape_of(&placed_b->piece);
        *axis = true_axis_of(&fixed, &moving);
        if (round == 2)
            return true;
        b->at.position.x = (float)(b->at.position.x - (axis->gap - margin) * axis->x);
        b->at.position.y = (float)(b->at.position.y - (axis->gap - margin) * axis->y);
    }
    return false;
}

/* The kernel's error, as a share of its bound. 0 for a pair that says nothing about that. */
static double share_of_bound(pair_family *family, const float *genes, float margin)
{
    sample a, b;
    placed_sample placed[2];
    true_axis truth;
    family(genes, &a, &b);
    if (!place_sample(&a, &placed[0]) || !bring_together(&placed[0], &b, &placed[1], margin, &truth))
        return 0;
    piece_record records[2];
    shape_class classes[2];
    for (int i = 0; i < 2; i++)
        classes[i] = graze_write_slot_record(&placed[i].piece, &placed[i].local.polygon,
                                             graze_form_of(&placed[i].local), i ? &b.at : &a.at, &records[i]);
    pair_batch batch = {.count = 0};
    batch_add(&batch, 0, record_slot(1, classes[1]), classes[1] < classes[0], 0);
    /* A wide margin makes the kernel say whether it trusts its depth, however near that is to the one in question. */
    float bound, wide = 4 * margin;
    pair_result result;
    graze_collide_batch_scalar(&(kernel_shapes){&records->disc, &records->hull, margin > 0 ? &wide : NULL, &bound},
                               batch_kind_of(classes[0], classes[1]), &batch, &result);
    if (margin > 0)
        return batch.count > 0
                   ? 0
                   : fabs(result.depth + truth.gap) / (bound * DISTANCE_ERROR_FACTOR + margin * RADIUS_ERROR);
    return fabs(truth.gap) <= bound / 2 ? fabs(result.depth + truth.gap) / bound : 0;
}

/* ---- The search. ---- */

static double climb(pair_family *family, float margin, rng *random)
{
    float genes[GENES];
    for (int32_t i = 0; i < GENES; i++)
        genes[i] = rng_between(random, 0, 1);
    double best = 0;
    for (int32_t step = 0; step < STEPS; step++) {
        int32_t i = rng_below(random, GENES);
        float before = genes[i], changed = before + ldexpf(rng_between(random, -1, 1), -rng_below(random, 24));
        genes[i] = changed - floorf(changed);
        double share = share_of_bound(family, genes, margin);
        genes[i] = share >= best ? genes[i] : before;
        best = fmax(share, best);
    }
    return best;
}

/* `part` is the share of the bound that its derivation gives to the errors that this family can have. */
static void search(const char *name, double part, pair_family *family, float margin)
{
    rng random = {1};
    double nearest = 0;
    for (int32_t i = 0; i < CLIMBS; i++)
        nearest = fmax(nearest, climb(family, margin, &random));
    print_message("%-40s %.2f of its bound, %.2f of that part\n", name, nearest, nearest / part);
    assert_true(nearest < part);
    assert_true(nearest > part / 4);
}

/* ---- The families. ---- */

static void pose_about(const float *genes, graze_vec2 center, float distance, sample *a, sample *b)
{
    graze_rotation toward = graze_radians(TURN * genes[0]);
    a->at = graze_pose(center.x, center.y, TURN * genes[1]);
    b->at = graze_pose(center.x + distance * toward.cosine, center.y + distance * toward.sine, TURN * genes[2]);
}

/* Numbers just past a power of two round the most for their size. */
static graze_vec2 far_spot(const float *genes)
{
    return xy(1028 + genes[3], 1028 + genes[4]);
}

static graze_vec2 near_spot(const float *genes)
{
    return xy(genes[3] - 0.5f, genes[4] - 0.5f);
}

static graze_shape box_from(const float *genes, float size)
{
    return graze_box(size * (0.01f + genes[0]), size * (0.01f + genes[1]));
}

static void set_triangle(sample *s, const float *genes)
{
    s->points[0] = xy(-genes[0] - 0.01f, -genes[1] / 4);
    s->points[1] = xy(genes[2] + 0.01f, -genes[1] / 4);
    s->points[2] = xy(genes[3] - 0.5f, genes[4] + 0.01f);
    s->shape = graze_polygon(s->points, 3);
}

static void circles(const float *genes, sample *a, sample *b)
{
    a->shape = graze_circle(0.01f + genes[5]);
    b->shape = graze_circle(0.01f + genes[6]);
    pose_about(genes, near_spot(genes), 1, a, b);
}

static void far_circle_and_box(const float *genes, sample *a, sample *b)
{
    a->shape = graze_circle(0.01f + genes[5]);
    b->shape = graze_offset(box_from(genes + 6, 1), xy(genes[8], genes[9]));
    pose_about(genes, far_spot(genes), 1, a, b);
}

static void far_boxes(const float *genes, sample *a, sample *b)
{
    a->shape = graze_offset(box_from(genes + 5, 1), xy(genes[9], genes[10]));
    b->shape = graze_offset(box_from(genes + 7, 1), xy(genes[11], genes[12]));
    pose_about(genes, far_spot(genes), 1, a, b);
}

static void scale_a_little(const float *genes, sample *s)
{
    s->at.scale = xy(1 + genes[0], 1 + genes[1]);
    s->at.rotation.cosine *= 1 + 4e-4f * genes[2];
}

static void large_box_and_small_circle(const float *genes, sample *a, sample *b)
{
    a->shape = box_from(genes + 5, 1);
    b->shape = graze_circle(0.01f * genes[7] + 1e-4f);
    pose_about(genes, xy(0, 0), 2, a, b);
    scale_a_little(genes + 8, a);
}

static void large_circle_and_small_box(const float *genes, sample *a, sample *b)
{
    a->shape = box_from(genes + 5, 0.001f);
    b->shape = graze_circle(1 + genes[7]);
    pose_about(genes, xy(0, 0), 2, a, b);
    scale_a_little(genes + 8, a);
}

static void triangle_and_small_circle(const float *genes, sample *a, sample *b)
{
    set_triangle(a, genes + 5);
    b->shape = graze_circle(0.01f * genes[10] + 1e-4f);
    pose_about(genes, near_spot(genes), 1, a, b);
}

static void triangles(const float *genes, sample *a, sample *b)
{
    set_triangle(a, genes + 5);
    set_triangle(b, genes + 10);
    pose_about(genes, near_spot(genes), 1, a, b);
}

static void rounded_triangles(const float *genes, sample *a, sample *b)
{
    triangles(genes, a, b);
    b->shape.radius = 0.05f * genes[15] + 1e-4f;
}

TEST(no_kernel_errs_by_as_much_as_its_bound)
{
    search("CIRCLES_ERROR", 1, circles, 0);
    search("BOX_PLACE_ERROR, with a circle", 1, far_circle_and_box, 0);
    search("BOX_PLACE_ERROR, with a box", 1, far_boxes, 0);
    search("RADIUS_ERROR", 1, large_circle_and_small_box, 0);
    search("POLYGON_ERROR", 1, triangles, 0);
    /* A circle has no axes for the box to cast a shadow on. */
    search("BOX_SIZE_ERROR", 21.0 / 36, large_box_and_small_circle, 0);
    /* The rest of these two is for taking the wrong edge at a vertex that is all but flat. */
    search("CIRCLE_EDGE_ERROR", 5.0 / 24, triangle_and_small_circle, 0);
    search("DISTANCE_ERROR_FACTOR, with a radius", 1.0 / 3, rounded_triangles, 0);
    search("DISTANCE_ERROR_FACTOR, with a margin", 1.0 / 3, triangles, 0.01f);
}

/* A sliver whose third vertex is a few float steps from the line through the others. */
static void make_sliver(rng *random, float steps, graze_vec2 points[4])
{
    points[0] = xy(rng_between(random, -1, 1), rng_between(random, -1, 1));
    points[2] = xy(rng_between(random, -1, 1), rng_between(random, -1, 1));
    graze_vec2 along = {points[2].x - points[0].x, points[2].y - points[0].y};
    float share = rng_between(random, 0.1f, 0.9f), aside = steps * FLT_EPSILON;
    points[1] = xy(points[0].x + share * along.x + aside * along.y, points[0].y + share * along.y - aside * along.x);
    points[3] = points[0];
}

TEST(a_thickness_is_never_more_than_the_true_one)
{
    rng random = {2};
    double nearest = 0;
    for (int32_t i = 0; i < 200000; i++) {
        graze_vec2 p[4];
        make_sliver(&random, rng_between(&random, -1, 8), p);
        double thickness = graze_thickness(p, 3), area = 0, allowed = 0, longest = 0;
        for (int32_t k = 0; k < 3; k++) {
            double x = (double)p[k + 1].x - p[k].x, y = (double)p[k + 1].y - p[k].y;
            double first = x * ((double)p[(k + 2) % 3].y - p[k + 1].y),
                   second = y * ((double)p[(k + 2) % 3].x - p[k + 1].x);
            area = first - second;
            allowed = fmax(allowed, AREA_ERROR * (fabs(first) + fabs(second)));
            longest = fmax(longest, hypot(x, y));
        }
        if (thickness > 0)
            nearest = fmax(nearest, 1 + (thickness * longest - area) / allowed);
    }
    print_message("%-40s %.2f of its bound\n", "AREA_ERROR", nearest);
    assert_true(nearest < 1 && nearest > 0.25);
}

TEST(a_shape_within_its_robust_range_keeps_its_corners)
{
    rng random = {3};
    double nearest = 0;
    for (int32_t i = 0; i < 200000; i++) {
        graze_vec2 points[4];
        make_sliver(&random, rng_between(&random, 500, 5000), points);
        points[3] = xy(points[1].x - (points[2].y - points[0].y), points[1].y + (points[2].x - points[0].x));
        graze_transform at = graze_pose(rng_between(&random, 512, 600), rng_between(&random, 512, 600), (float)i);
        piece_storage storage;
        piece p;
        graze_place_points(points, 4, 0, &at, 0, &storage, &p);
        if (p.is_renumbered)
            nearest = fmax(nearest, robust_range(graze_thickness(points, 4), 6, at.scale) / box_magnitude(p.bounds));
    }
    print_message("%-40s %.2f of its bound\n", "robust_range", nearest);
    assert_true(nearest < 1 && nearest > 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_kernel_errs_by_as_much_as_its_bound),
        cmocka_unit_test(a_thickness_is_never_more_than_the_true_one),
        cmocka_unit_test(a_shape_within_its_robust_range_keeps_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
