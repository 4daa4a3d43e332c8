/* The bounds of math/query_bounds.h, against the inputs that come nearest to them.
 *
 * The kernels are compiled here once more, with one bound at a time cut to a share of itself. A search changes a few
 * bits of an input that is all but on the brink, and keeps the change if the kernel is still sure of a wrong answer at
 * a larger share. That share must stay below 1. It must pass about a quarter, or a bound that was cut to that would go
 * unnoticed. The truth is in double, which is 2^29 times as fine, or else in rationals.
 */
#include "math/query_bounds.h"

typedef enum bound_id {
    SHADOW,
    LEAN,
    ENTRY,
    BACK_OFF,
    DISC_GAP,
    REGION_PLACE,
    REGION_RADIUS,
    PATH,
    LOCAL_PATH,
    BOUNDS
} bound_id;

static const double whole_bounds[BOUNDS] = {SHADOW_ERROR,        LEAN_ERROR,     ENTRY_ERROR,
                                            BACK_OFF_ERROR,      DISC_GAP_ERROR, REGION_PLACE_ERROR,
                                            REGION_RADIUS_ERROR, PATH_ERROR,     LOCAL_PATH_ERROR};
static double cut_bounds[BOUNDS];

#undef SHADOW_ERROR
#undef LEAN_ERROR
#undef ENTRY_ERROR
#undef BACK_OFF_ERROR
#undef DISC_GAP_ERROR
#undef REGION_PLACE_ERROR
#undef REGION_RADIUS_ERROR
#undef PATH_ERROR
#undef LOCAL_PATH_ERROR
#define SHADOW_ERROR cut_bounds[SHADOW]
#define LEAN_ERROR ((float)cut_bounds[LEAN])
#define ENTRY_ERROR cut_bounds[ENTRY]
#define BACK_OFF_ERROR cut_bounds[BACK_OFF]
#define DISC_GAP_ERROR ((float)cut_bounds[DISC_GAP])
#define REGION_PLACE_ERROR ((float)cut_bounds[REGION_PLACE])
#define REGION_RADIUS_ERROR ((float)cut_bounds[REGION_RADIUS])
#define PATH_ERROR ((float)cut_bounds[PATH])
#define LOCAL_PATH_ERROR ((float)cut_bounds[LOCAL_PATH])

#include "backends/kernels.h"
#include "simd/lanes_scalar.h"

#undef LANES_EXPORT
#define LANES_EXPORT(name) name##_cut
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#include "backends/all_kernels.h"

#include "support/samples.h"

enum { GENES = 10, CLIMBS = 40, STEPS = 2500, HALVINGS = 16 };

/* What a family fills in, as far as its kernel needs it. */
typedef struct probe {
    float x[3 + MAX_LANES], y[3 + MAX_LANES];
    float radius, other_radius;
    graze_vec2 origin, step;
    graze_aabb box, other_box;
    bool truth;
} probe;

/* `make` takes numbers in [0, 1), and a power of two for its unit of length. */
typedef struct family {
    void (*make)(const float *genes, double unit, probe *out);
    bool (*is_wrong)(const probe *p);
} family;

static double between(float gene, double low, double high)
{
    return low + gene * (high - low);
}

static vec bearing(float gene, double length)
{
    return (vec){length * cos(6.283185307179586 * gene), length * sin(6.283185307179586 * gene)};
}

static vec set_vertex(probe *p, int32_t index, vec at)
{
    p->x[index] = (float)at.x;
    p->y[index] = (float)at.y;
    return (vec){p->x[index], p->y[index]};
}

/* Near zero floats are so dense that the origin can be put all but on a line: `height` to the left of one along `way`
 * through zero. */
static vec set_origin(probe *p, vec way, double height, float gene, double unit)
{
    vec along = vec_unit(way);
    p->origin = vec_round(vec_along(vec_scale(vec_right(along), -height), along, gene * unit * 0x1p-20));
    return vec_of(p->origin);
}

static piece_core core_of_probe(const probe *p, int32_t count)
{
    return (piece_core){p->x, p->y, count, 0};
}

/* ---- A vertex all but on a ray's line. ---- */

static void make_vertex_on_line(const float *g, double unit, probe *p)
{
    vec vertex = set_vertex(p, 0, (vec){between(g[0], 1, 2) * unit, between(g[1], 1, 2) * unit});
    p->step = vec_round(vec_scale(vertex, between(g[2], 1, 2)));
    vec step = vec_of(p->step), origin = set_origin(p, step, vec_cross(vec_unit(step), vertex), g[3], unit);
    p->truth = vec_cross(step, vertex) > vec_cross(step, origin);
}

static bool has_vertex_on_wrong_side(const probe *p)
{
    const disc_path path = disc_path_of(p->origin, 0, p->step);
    const piece_core core = core_of_probe(p, 1);
    const wide_line line = wide_line_of(&path);
    const wide_crossings c = wide_cross_sharp(&line, &core, 1);
    return !c.uncertain && (c.starts_left != 0) != p->truth;
}

/* ---- A box's corner all but on a triangle's edge. ---- */

static void make_corner_on_edge(const float *g, double unit, probe *p)
{
    vec to = set_vertex(p, 1, (vec){-between(g[0], 0.1, 2) * unit, between(g[1], 0.1, 2) * unit});
    vec from = set_vertex(p, 0, vec_scale(to, -between(g[2], 0.5, 8))), edge = vec_sub(to, from);
    set_vertex(p, 2, (vec){-20 * unit, -20 * unit});
    vec corner = set_origin(p, edge, vec_cross(vec_unit(edge), to), g[3], unit);
    p->box = (graze_aabb){p->origin, vec_round((vec){20 * unit, 20 * unit})};
    p->truth = vec_cross(edge, corner) >= vec_cross(to, from);
}

static bool misjudges_box(const probe *p)
{
    const piece_core core = core_of_probe(p, 3);
    return graze_core_meets_box_cut(&core, &p->box) == (p->truth ? CORE_APART : CORE_MEETS);
}

/* ---- The start of a rounded segment's side all but on a ray's line. ---- */

static void make_side_on_line(const float *g, double unit, probe *p)
{
    p->step = vec_round(bearing(g[0] * g[0] * g[0], between(g[1], 1, 2) * unit));
    p->radius = (float)(between(g[2], 1, 2) * unit);
    p->other_radius = (float)(between(g[3], 0, 0.01) * unit);
    const double radius = (double)p->radius + p->other_radius;
    vec step = vec_of(p->step), edge = vec_rotate(vec_unit(step), bearing(g[4] / 16, between(g[5], 0.1, 1) * unit));
    vec from =
        set_vertex(p, 0, vec_scale(vec_right(vec_unit(step)), -radius * vec_dot(vec_unit(step), vec_unit(edge))));
    edge = vec_sub(set_vertex(p, 1, vec_add(from, edge)), from);
    double height = vec_cross(step, from) - radius * vec_dot(step, vec_unit(edge));
    p->truth = height > vec_cross(step, set_origin(p, step, height / vec_length(step), g[6], unit));
}

static bool has_side_on_wrong_side(const probe *p)
{
    const disc_path path = disc_path_of(p->origin, p->radius, p->step);
    const piece_core core = core_of_probe(p, 2);
    const wide_crossings c = wide_cross_rounded(&path, &core, p->radius + p->other_radius);
    return !(c.uncertain & 1) && (c.starts_left & 1) != p->truth;
}

/* ---- A ray that starts all but on a circle, and grazes it. ---- */

static void make_grazing_start(const float *g, double unit, probe *p)
{
    vec center = set_vertex(p, 0, bearing(g[0], between(g[1], 1, 2) * unit));
    p->radius = (float)vec_length(center);
    vec tangent = vec_right(vec_unit(center));
    set_origin(p, tangent, vec_length(center) - p->radius, 0, unit);
    p->step = vec_round(
        vec_scale(vec_along(tangent, vec_unit(center), between(g[2], 8e-4, 2e-3)), between(g[3], 0.01, 0.02) * unit));
    solid circle = solid_point((graze_vec2){p->x[0], p->y[0]});
    circle.radius = p->radius;
    const solid start = solid_point(p->origin);
    p->truth = reference_gap(&circle, &start).relation == GRAZE_OVERLAPPING;
}

static bool misjudges_start(const probe *p)
{
    const disc_path path = disc_path_of(p->origin, 0, p->step);
    impact hit = NO_IMPACT;
    return graze_disc_impact_cut(&path, &(piece_core){p->x, p->y, 1, p->radius}, &hit) && hit.found &&
           hit.inside != p->truth;
}

/* ---- A circle that lands on a segment far from zero. ---- */

static void make_landing(const float *g, double unit, probe *p)
{
    vec middle = {between(g[0], 1, 2) * unit, between(g[1], 1, 2) * unit}, along = bearing(g[2], unit / 8);
    set_vertex(p, 0, vec_sub(middle, along));
    set_vertex(p, 1, vec_add(middle, along));
    p->radius = (float)(between(g[3], 0.01, 0.02) * unit);
    vec way = vec_rotate(vec_right(along), bearing((g[4] - 0.5f) / 4, between(g[5], 0.5, 8)));
    p->origin = vec_round(vec_add(middle, way));
    p->step = vec_round(vec_scale(way, -between(g[6], 1, 2)));
}

static bool ends_in_segment(const probe *p)
{
    const disc_path path = disc_path_of(p->origin, p->radius, p->step);
    const piece_core core = core_of_probe(p, 2);
    impact when = NO_IMPACT;
    graze_hit hit;
    if (!graze_disc_impact_cut(&path, &core, &when) || !when.found || !describe_disc_impact(&path, &when, true, &hit))
        return false;
    const graze_vec2 from = {p->x[0], p->y[0]}, end = point_after(p->origin, p->step, hit.fraction);
    return vec_cross(vec_between(from, end), vec_unit(vec_between(from, (graze_vec2){p->x[1], p->y[1]}))) < p->radius;
}

/* ---- A disc that all but touches a triangle's edge. ---- */

static void make_disc_on_edge(const float *g, double unit, probe *p)
{
    vec along = bearing(g[0], 1);
    p->radius = (float)(exp2(between(g[1], -26, 2)) * unit);
    vec foot = vec_scale(vec_right(along), -p->radius);
    vec from = set_vertex(p, 0, vec_along(foot, along, -between(g[2], 1, 2) * unit));
    vec edge = vec_sub(set_vertex(p, 1, vec_along(foot, along, between(g[3], 0.01, 2) * unit)), from);
    set_vertex(p, 2, vec_scale(vec_right(along), -20 * unit));
    double height = vec_cross(vec_unit(edge), from) - p->radius;
    p->truth = vec_cross(vec_unit(edge), set_origin(p, edge, height, g[4], unit)) >= height;
}

static bool misjudges_disc(const probe *p)
{
    const piece_core core = core_of_probe(p, 3);
    return graze_core_meets_disc_cut(&core, p->origin, p->radius) == (p->truth ? CORE_APART : CORE_MEETS);
}

/* ---- A region's disc that all but touches a body. ---- */

static void make_far_circles(const float *g, double unit, probe *p)
{
    p->origin = vec_round((vec){between(g[0], 1, 2) * unit, 0});
    p->other_radius = (float)(between(g[1], 1, 2) * unit * 0x1p-12);
    vec center = set_vertex(p, 0, (vec){p->origin.x + between(g[2], 3, 4) * unit * 0x1p-12, 0});
    p->radius = (float)(center.x - p->origin.x - p->other_radius);
    p->other_box = box_grow(box_at(vec_round(center)), p->other_radius);
    p->truth = center.x - p->origin.x <= (double)p->radius + p->other_radius;
}

static void make_point_on_rim(const float *g, double unit, probe *p)
{
    vec point = set_vertex(p, 0, bearing(g[0], between(g[1], 1, 2) * unit));
    p->radius = (float)vec_length(point);
    vec center = set_origin(p, vec_right(point), vec_length(point) - p->radius, 2 * g[2] - 1, unit);
    p->other_box = box_at(vec_round(point));
    p->truth = vec_length(vec_sub(point, center)) <= p->radius;
}

static bool misjudges_bounds(const probe *p)
{
    grid_region disc = {.box = box_grow(box_at(p->origin), p->radius)};
    region_set_disc(&disc, p->origin, p->radius);
    const wide_region region = {.center = lanes2_set(disc.center), .inner = disc.inner, .outer = disc.outer};
    const wide_verdict verdict =
        wide_judge_by_disc(&region, (lanes_box){lanes2_set(p->other_box.min), lanes2_set(p->other_box.max)});
    return p->truth ? !verdict.may_meet : verdict.must_meet;
}

/* ---- A box that just comes to another. ---- */

static void make_far_arrival(const float *g, double unit, probe *p)
{
    graze_vec2 from = vec_round((vec){0, between(g[0], 1, 1.9) * unit}),
               to = {0, from.y + (float)(between(g[1], 5, 6) * unit * 0x1p-12)};
    float own = (float)(between(g[2], 1, 2) * unit * 0x1p-12), other = (float)(between(g[3], 1, 2) * unit * 0x1p-12);
    double gap = (double)to.y - from.y - own - other;
    p->box = box_grow(box_at(from), own);
    p->other_box = box_grow(box_at(to), other);
    p->step = (graze_vec2){0, (float)gap};
    p->truth = p->step.y >= gap;
}

static void make_long_graze(const float *g, double unit, probe *p)
{
    /* Just past a power of two, where a rounding is largest. */
    const float low[] = {g[0] / 16, g[1] / 16, g[2] / 16, g[3]};
    make_vertex_on_line(low, unit, p);
    p->box = box_at(p->origin);
    p->other_box = (graze_aabb){{p->x[0], 0}, {4 * p->x[0], p->y[0]}};
}

static bool passes_by(const wide_path *path, graze_aabb box)
{
    const wide_interval within = wide_path_within_box(path, box, 1);
    return within.from > within.to;
}

static bool misses_box(const probe *p)
{
    const float_path path = float_path_of(p->box, p->step, point_magnitude(p->step));
    const wide_path wide = wide_path_of(&path);
    return p->truth && passes_by(&wide, p->other_box);
}

/* The ray comes from afar, at the corner of a quadrant in a turned space. That space's rotation is the first vertex. */
static void make_turned_graze(const float *g, double unit, probe *p)
{
    vec axis = set_vertex(p, 0, bearing(g[0] / 64, 1));
    p->origin = vec_round(vec_rotate((vec){-between(g[1], 1, 1.2) * unit, -between(g[2], 1, 1.2) * unit}, axis));
    p->step = vec_round(vec_scale(vec_of(p->origin), -between(g[3], 1, 1.1)));
    const vec back = vec_scale((vec){axis.x, -axis.y}, 1 / vec_dot(axis, axis));
    vec origin = vec_rotate(vec_of(p->origin), back), step = vec_rotate(vec_of(p->step), back);
    double height = origin.y - origin.x / step.x * step.y;
    p->other_box = (graze_aabb){{0, (float)-unit}, {(float)unit, (float)height}};
    p->truth = p->other_box.max.y >= height;
}

static bool misses_turned_box(const probe *p)
{
    const vec axis = {p->x[0], p->y[0]}, row = vec_scale(axis, 1 / vec_dot(axis, axis));
    const placed_composite turned = {
        .frame = {.rows = {vec_round(row), vec_round((vec){-row.y, row.x})}, .margin = (float)PATH_LEAST_MARGIN}};
    const disc_path path = disc_path_of(p->origin, 0, p->step);
    wide_local_ray local;
    wide_localise_ray(&(wide_ray){.line = wide_line_of(&path)}, &turned, 0, &local);
    const wide_path wide = wide_path_around(local.origin, local.half, local.step);
    return p->truth && passes_by(&wide, p->other_box);
}

/* ---- The search. ---- */

/* `cut` has a bit for each bound. */
static bool is_wrong_at(const family *f, const probe *p, uint32_t cut, double share)
{
    for (int32_t i = 0; i < BOUNDS; i++)
        cut_bounds[i] = whole_bounds[i] * (cut >> i & 1 ? share : 1);
    return f->is_wrong(p);
}

/* The largest share at which it is wrong, if that is `least` or more; else -1. */
static double share_reached(const family *f, const probe *p, uint32_t cut, double least)
{
    assert_false(is_wrong_at(f, p, cut, 1));
    if (!is_wrong_at(f, p, cut, least))
        return -1;
    double most = 1;
    for (int32_t i = 0; i < HALVINGS; i++)
        *(is_wrong_at(f, p, cut, (least + most) / 2) ? &least : &most) = (least + most) / 2;
    return least;
}

static double climb(const family *f, uint32_t cut, double unit, int32_t steps, rng *random)
{
    float genes[GENES] = {0}, tried[GENES];
    double best = -1;
    for (int32_t step = 0; step < steps; step++) {
        for (int32_t i = 0; i < GENES; i++) {
            float nudge =
                best < 0 || one_in(random, 3) ? ldexpf(rng_between(random, -1, 1), -rng_below(random, 22)) : 0;
            tried[i] = best < 0 ? rng_between(random, 0, 1) : fminf(fmaxf(genes[i] + nudge, 0), 1);
        }
        probe p = {.truth = false};
        f->make(tried, unit, &p);
        double share = share_reached(f, &p, cut, fmax(best, 0));
        if (share >= 0) {
            best = share;
            memcpy(genes, tried, sizeof genes);
        }
    }
    return best;
}

/* Some climbs are where products underflow, and some at the largest coordinates. `finest` is the exponent of the least
 * unit: a kernel that divides by an edge never gets one below SHORTEST_EDGE. */
static double nearest_share(const char *name, family f, uint32_t cut, int finest, int32_t steps)
{
    const int exponents[] = {0, 0, 0, 0, 24, finest, finest + 4, finest + 8};
    rng random = {17};
    double nearest = 0;
    for (int32_t i = 0; i < case_count(CLIMBS); i++)
        nearest = fmax(nearest, climb(&f, cut, ldexp(1, exponents[i % 8]), steps, &random));
    print_message("    %s: wrong at up to %.4f of its bound\n", name, nearest);
    return nearest;
}

#define BIT(bound) (1u << (bound))

TEST(a_height_across_a_ray_needs_its_bound)
{
    assert_true(nearest_share("height", (family){make_vertex_on_line, has_vertex_on_wrong_side}, BIT(SHADOW), -70,
                              STEPS) > 0.25);
}

TEST(a_corner_beside_an_edge_needs_its_bound)
{
    assert_true(nearest_share("corner", (family){make_corner_on_edge, misjudges_box}, BIT(SHADOW), -70, STEPS) > 0.25);
}

TEST(a_rounded_side_needs_its_two_bounds)
{
    assert_true(nearest_share("side", (family){make_side_on_line, has_side_on_wrong_side}, BIT(SHADOW) | BIT(LEAN), -26,
                              STEPS) > 0.25);
}

/* One constant serves the flattest graze that the lanes could let through, were each rounding at its worst. So this
 * one is far from tight, and only a cut to 1/128 shows. */
TEST(a_grazing_start_keeps_within_its_bound)
{
    assert_true(nearest_share("start", (family){make_grazing_start, misjudges_start}, BIT(ENTRY), -100, STEPS / 4) >
                0x1p-7);
}

TEST(backing_a_circle_off_needs_its_bound)
{
    assert_true(nearest_share("landing", (family){make_landing, ends_in_segment}, BIT(BACK_OFF), -26, STEPS) > 0.25);
}

TEST(a_disc_at_an_edge_needs_its_bound)
{
    assert_true(nearest_share("disc", (family){make_disc_on_edge, misjudges_disc}, BIT(DISC_GAP), -26, STEPS) > 0.25);
}

TEST(a_disc_among_bounds_needs_both_of_its_own)
{
    assert_true(nearest_share("far region", (family){make_far_circles, misjudges_bounds}, BIT(REGION_PLACE), -70,
                              STEPS) > 0.25);
    assert_true(nearest_share("wide region", (family){make_point_on_rim, misjudges_bounds},
                              BIT(REGION_PLACE) | BIT(REGION_RADIUS), -70, STEPS) > 0.2);
}

TEST(a_slab_test_needs_its_bound)
{
    double far = nearest_share("far path", (family){make_far_arrival, misses_box}, BIT(PATH), -100, STEPS);
    double slanted = nearest_share("long path", (family){make_long_graze, misses_box}, BIT(PATH), -100, STEPS);
    assert_true(fmax(far, slanted) > 0.25);
}

/* Fourteen roundings on each axis are never near their worst together, so it takes a cut to a sixth. */
TEST(a_ray_in_a_turned_space_needs_its_bound)
{
    assert_true(nearest_share("turned path", (family){make_turned_graze, misses_turned_box}, BIT(LOCAL_PATH), -100,
                              STEPS) > 1.0 / 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_height_across_a_ray_needs_its_bound),
        cmocka_unit_test(a_corner_beside_an_edge_needs_its_bound),
        cmocka_unit_test(a_rounded_side_needs_its_two_bounds),
        cmocka_unit_test(a_grazing_start_keeps_within_its_bound),
        cmocka_unit_test(backing_a_circle_off_needs_its_bound),
        cmocka_unit_test(a_disc_at_an_edge_needs_its_bound),
        cmocka_unit_test(a_disc_among_bounds_needs_both_of_its_own),
        cmocka_unit_test(a_slab_test_needs_its_bound),
        cmocka_unit_test(a_ray_in_a_turned_space_needs_its_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
