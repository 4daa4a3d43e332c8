/* Whole compounds and tile maps against the reference, on a lattice where seams and corners are met exactly. */
#include "support/outline_shapes.h"
#include "support/samples.h"
#include "support/union_judge.h"

#include <math.h>

enum { SIDE = 3, TILE = 4, PROBES_A_SCENE = 12 };

typedef enum form { FORM_TILES, FORM_SHAPES, FORM_OUTLINE, FORM_CHAIN, FORM_CONVEX } form;

/* Each palette of kinds is the one before and some more. */
typedef enum palette { PALETTE_PLAIN = 4, PALETTE_SHARP = 7, PALETTE_THIN = 10, PALETTE_ROUND = 13 } palette;

static graze_tile_kind kinds[PALETTE_ROUND];
static graze_compound *corner_kind;

static int make_kinds(void **state)
{
    (void)state;
    static const graze_vec2 slope[] = {{0, 0}, {1, 0}, {1, 1}}, spike[] = {{0, 0}, {1, 0}, {0.5f, 1}};
    const graze_vec2 corner[] = {{0, 0}, {1, 0}, {1, 0.5f}, {0.5f, 0.5f}, {0.5f, 1}, {0, 1}};
    assert_ok(graze_compound_from_outline(corner, &(int32_t){6}, 1, NULL, &corner_kind, NULL));
    const graze_shape full = graze_tile_box(xy(0, 0), xy(1, 1)).shape;
    const graze_shape shapes[PALETTE_ROUND] = {
        full,
        full,
        graze_polygon(slope, 3),
        graze_tile_box(xy(0, 0), xy(1, 0.5f)).shape,
        graze_polygon(spike, 3),
        graze_compound_shape(corner_kind),
        graze_tile_box(xy(0.5f, 0), xy(1.5f, 0.5f)).shape,
        graze_segment(xy(0, 0), xy(1, 0)),
        graze_segment(xy(0, 0), xy(1, 1)),
        graze_offset(graze_circle(0), xy(0.5f, 0)),
        graze_offset(graze_circle(0.5f), xy(0.5f, 0.5f)),
        graze_capsule(xy(0, 0.25f), xy(1, 0.25f), 0.25f),
        graze_rounded(graze_tile_box(xy(0.25f, 0.25f), xy(0.75f, 0.75f)).shape, 0.25f)};
    for (int i = 0; i < PALETTE_ROUND; i++)
        kinds[i].shape = shapes[i];
    return 0;
}

static int release_kinds(void **state)
{
    (void)state;
    graze_compound_release(corner_kind);
    return 0;
}

/* One of the two shapes of a case. It borrows from itself, so it is never copied. */
typedef struct subject {
    form form;
    placed placed;
    graze_tiles_def tiles;
    piece_union pieces;
    graze_compound *compound;
    uint16_t ids[SIDE * SIDE];
    uint8_t flips[SIDE * SIDE];
    graze_vec2 points[8];
} subject;

/* Mostly where tiles have their corners and the middles of their sides. */
static graze_vec2 lattice_point(rng *random)
{
    int32_t step = 1 << rng_below(random, 3), count = SIDE * TILE / step + 1;
    float x = (float)(step * rng_below(random, count));
    return xy(x, (float)(step * rng_below(random, count)));
}

static graze_vec2 lattice_step(rng *random, graze_vec2 from)
{
    int32_t step = 1 << rng_below(random, 3);
    from.x += (float)(step * (rng_below(random, 3) - 1));
    from.y += (float)(step * (rng_below(random, 3) - 1));
    return from;
}

static void make_tiles(subject *s, rng *random, palette colors, int32_t side)
{
    for (int32_t i = 0; i < side * side; i++) {
        s->ids[i] = (uint16_t)(i > 0 && one_in(random, 5) ? 0 : 1 + rng_below(random, (int32_t)colors));
        s->flips[i] = (uint8_t)rng_below(random, 8);
    }
    s->tiles = (graze_tiles_def){side, side, {TILE, TILE}, s->ids, kinds, (int32_t)colors, s->flips};
}

static void make_compound_of_tiles(subject *s)
{
    piece_union local = union_of_tiles(&s->tiles, graze_pose(0, 0, 0));
    graze_shape shapes[3 * SIDE * SIDE];
    for (int32_t i = 0; i < local.count; i++)
        shapes[i] = hull_shape(&local.pieces[i].body);
    assert_ok(graze_compound_from_shapes(shapes, NULL, local.count, NULL, &s->compound, NULL));
    union_release(&local);
}

static void make_outline(subject *s, rng *random)
{
    sketch outline = sketch_text("0,0 6,0 6,3 3,3 3,6 0,6");
    for (int tries = 0; tries < 30 || !s->compound; tries++) {
        sketch mutant = sketch_mutant(&outline, random, 7);
        graze_compound *cut = NULL;
        sketch_map(&mutant, (const double[]){2, 0, 0, 2});
        graze_compound_from_outline(mutant.points, mutant.sizes, mutant.ring_count, NULL, &cut, NULL);
        sketch_map(&mutant, (const double[]){0.5, 0, 0, 0.5});
        sketch_release(cut ? &outline : &mutant);
        if (!cut)
            continue;
        graze_compound_release(s->compound);
        s->compound = cut;
        outline = mutant;
    }
    sketch_release(&outline);
}

static void make_chain(subject *s, rng *random)
{
    while (!s->compound) {
        s->points[0] = lattice_point(random);
        for (int i = 1; i < 8; i++)
            s->points[i] = lattice_step(random, s->points[i - 1]);
        graze_compound_from_chain(s->points, 8, one_in(random, 3) ? GRAZE_CHAIN_CLOSED : 0, NULL, &s->compound, NULL);
    }
}

/* Half are points and segments. A few are a float off the lattice. */
static graze_shape convex_probe(subject *s, rng *random, graze_vec2 a)
{
    graze_vec2 b = lattice_step(random, a);
    if (one_in(random, 8) && a.x > 0)
        a.x = floats_away(a.x, one_in(random, 2) ? 1 : -1);
    switch (rng_below(random, 8)) {
    case 0:
        return graze_tile_box(xy(fminf(a.x, b.x), fminf(a.y, b.y)), xy(fmaxf(a.x, b.x), fmaxf(a.y, b.y))).shape;
    case 1:
        return graze_offset(graze_circle((float)(1 + rng_below(random, 2))), a);
    case 2:
        return graze_capsule(a, b, 1);
    case 3:
        s->points[0] = a;
        s->points[1] = b;
        s->points[2] = lattice_step(random, b);
        return graze_polygon(s->points, 3);
    case 4:
        return graze_segment(xy(2 * a.x - b.x, 2 * a.y - b.y), b);
    case 5:
        return graze_segment(a, b);
    default:
        return graze_offset(graze_circle(0), a);
    }
}

static void subject_make(subject *s, rng *random, form shape_form, palette colors, int32_t side, graze_transform at)
{
    *s = (subject){.form = shape_form, .placed.at = at};
    if (shape_form <= FORM_SHAPES)
        make_tiles(s, random, colors, side);
    if (shape_form == FORM_SHAPES)
        make_compound_of_tiles(s);
    if (shape_form == FORM_OUTLINE)
        make_outline(s, random);
    if (shape_form == FORM_CHAIN)
        make_chain(s, random);
    s->placed.shape = graze_compound_shape(s->compound);
    s->pieces = shape_form == FORM_TILES ? union_of_tiles(&s->tiles, at) : union_of_shape(s->placed);
}

/* Anywhere on the lattice, or at a vertex of the scene. */
static graze_vec2 probe_place(rng *random, const subject *scene)
{
    if (one_in(random, 2))
        return lattice_point(random);
    const solid *hull = &scene->pieces.pieces[rng_below(random, scene->pieces.count)].body;
    graze_vec2 local = graze_untransform_point(scene->placed.at, hull->points[rng_below(random, hull->count)]);
    return xy(roundf(local.x), roundf(local.y));
}

static void probe_make(subject *s, rng *random, const subject *scene, palette colors, bool is_convex)
{
    graze_transform at = scene->placed.at;
    graze_vec2 place = probe_place(random, scene);
    if (is_convex) {
        *s = (subject){.form = FORM_CONVEX, .placed.at = at};
        s->placed.shape = convex_probe(s, random, place);
        s->pieces = union_of_shape(s->placed);
        return;
    }
    form probe_form = (form)rng_below(random, FORM_CONVEX);
    if (probe_form != FORM_CHAIN)
        at.position = graze_transform_point(at, place);
    subject_make(s, random, probe_form, colors, 2, at);
}

static void subject_release(subject *s)
{
    graze_compound_release(s->compound);
    union_release(&s->pieces);
}

static void add_subject(graze_world *world, const subject *s, float margin)
{
    graze_body_def def = graze_default_body();
    def.shape = s->placed.shape;
    def.transform = s->placed.at;
    def.margin = margin;
    graze_body body;
    assert_ok(s->form == FORM_TILES ? graze_body_create_tiles(world, &def, &s->tiles, &body, NULL)
                                    : graze_body_create(world, &def, &body));
}

/* Both shapes are in one frame, so that a vertex of both rounds to the same place. */
static graze_transform random_frame(rng *random)
{
    graze_transform at = graze_pose(0, 0, 0);
    at.rotation = graze_degrees(one_in(random, 4) ? rng_between(random, 0, 360) : 90.0f * (float)rng_below(random, 4));
    float scale = one_in(random, 6) ? 0.1f : ldexpf(1, rng_below(random, 9) - 4);
    at.scale = xy(one_in(random, 3) ? -scale : scale, scale);
    if (one_in(random, 3))
        at.position = xy(40 * scale, -24 * scale);
    return at;
}

/* How often each kind of case came up. */
typedef struct tally {
    int32_t relations[3], caught;
} tally;

static const char *judge_in_a_world(union_case c, const subject *a, const subject *b, bool is_swapped)
{
    graze_world *world;
    assert_ok(graze_world_create(NULL, &world));
    add_subject(world, is_swapped ? b : a, c.margin / 2);
    add_subject(world, is_swapped ? a : b, c.margin / 2);
    assert_ok(graze_world_update(world));
    graze_contacts contacts = graze_world_contacts(world);
    assert_int_equal(graze_world_events(world).began_count, contacts.count > 0);
    if (is_swapped)
        c = (union_case){c.b, c.a, c.relation, c.step, c.margin, 0};
    const char *wrong = judge_union_contacts(&c, contacts.items, contacts.count);
    graze_world_destroy(world);
    return wrong;
}

static bool any_pieces_overlap(const union_case *c)
{
    for (const union_piece *p = c->a->pieces; p < c->a->pieces + c->a->count; p++)
        for (const union_piece *q = c->b->pieces; q < c->b->pieces + c->b->count; q++)
            if (union_bounds_gap(p, q) == 0 && reference_gap(&p->body, &q->body).relation == GRAZE_OVERLAPPING)
                return true;
    return false;
}

static const char *judge_subjects(rng *random, union_case *c, const subject *a, const subject *b)
{
    bool is_swapped = one_in(random, 3);
    c->margin = one_in(random, 4) ? a->placed.at.scale.y * (float)(1 + rng_below(random, 2)) : 0;
    const char *wrong = judge_in_a_world(*c, a, b, is_swapped);
    if (wrong || a->form == FORM_TILES || b->form == FORM_TILES)
        return wrong;
    if (!is_swapped)
        return judge_union_pair(c, a->placed, b->placed);
    return judge_union_pair(&(union_case){c->b, c->a, c->relation, c->step, 0, 0}, b->placed, a->placed);
}

static tally run_scenes(form scene_form, palette colors, bool is_probe_convex, int32_t scenes)
{
    tally seen = {{0, 0, 0}, 0};
    for (int32_t scene = 0; scene < case_count(scenes); scene++) {
        rng random = {(uint64_t)scene << 16 | (uint64_t)colors << 4 | scene_form};
        graze_transform at = random_frame(&random);
        subject a, b;
        subject_make(&a, &random, scene_form, colors, is_probe_convex ? SIDE : 2, at);
        for (int32_t probe = 0; probe < PROBES_A_SCENE; probe++) {
            probe_make(&b, &random, &a, colors, is_probe_convex);
            union_case c = union_case_of(&a.pieces, &b.pieces);
            if (is_probe_convex && colors <= PALETTE_SHARP && scene_form != FORM_CHAIN)
                c.surface_probe = at.scale.y / 1024;
            const char *wrong = judge_subjects(&random, &c, &a, &b);
            if (wrong) {
                print_union_case(&c);
                fail_msg("scene %d, probe %d: not so: %s", scene, probe, wrong);
            }
            seen.relations[c.relation]++;
            seen.caught += c.relation == GRAZE_OVERLAPPING && !any_pieces_overlap(&c);
            subject_release(&b);
        }
        subject_release(&a);
    }
    return seen;
}

static void assert_all_came_up(tally seen)
{
    assert_true(seen.relations[GRAZE_SEPARATE] > 0 && seen.relations[GRAZE_TOUCHING] > 0);
    assert_true(seen.caught > 0 && seen.relations[GRAZE_OVERLAPPING] > seen.caught);
}

TEST(a_map_of_plain_tiles_is_the_union_of_them)
{
    assert_all_came_up(run_scenes(FORM_TILES, PALETTE_PLAIN, true, 60));
}

TEST(a_map_of_concave_and_overhanging_tiles_is_the_union_of_them)
{
    assert_all_came_up(run_scenes(FORM_TILES, PALETTE_SHARP, true, 60));
}

TEST(a_map_with_thin_and_round_tiles_is_the_union_of_them)
{
    assert_all_came_up(run_scenes(FORM_TILES, PALETTE_ROUND, true, 60));
}

TEST(a_compound_of_sharp_shapes_is_the_union_of_them)
{
    assert_all_came_up(run_scenes(FORM_SHAPES, PALETTE_SHARP, true, 60));
}

TEST(a_compound_with_thin_and_round_shapes_is_the_union_of_them)
{
    assert_all_came_up(run_scenes(FORM_SHAPES, PALETTE_ROUND, true, 60));
}

TEST(an_outline_is_the_union_of_its_pieces)
{
    assert_all_came_up(run_scenes(FORM_OUTLINE, PALETTE_SHARP, true, 60));
}

TEST(a_chain_is_the_union_of_its_segments)
{
    assert_all_came_up(run_scenes(FORM_CHAIN, PALETTE_THIN, true, 100));
}

TEST(two_composites_meet_as_their_unions_do)
{
    tally seen = {{0, 0, 0}, 0};
    for (form scene_form = FORM_TILES; scene_form < FORM_CONVEX; scene_form++) {
        tally more = run_scenes(scene_form, scene_form == FORM_TILES ? PALETTE_ROUND : PALETTE_THIN, false, 20);
        for (int i = 0; i < 3; i++)
            seen.relations[i] += more.relations[i];
        seen.caught += more.caught;
    }
    assert_all_came_up(seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_of_plain_tiles_is_the_union_of_them),
        cmocka_unit_test(a_map_of_concave_and_overhanging_tiles_is_the_union_of_them),
        cmocka_unit_test(a_map_with_thin_and_round_tiles_is_the_union_of_them),
        cmocka_unit_test(a_compound_of_sharp_shapes_is_the_union_of_them),
        cmocka_unit_test(a_compound_with_thin_and_round_shapes_is_the_union_of_them),
        cmocka_unit_test(an_outline_is_the_union_of_its_pieces),
        cmocka_unit_test(a_chain_is_the_union_of_its_segments),
        cmocka_unit_test(two_composites_meet_as_their_unions_do),
    };
    return cmocka_run_group_tests(tests, make_kinds, release_kinds);
}
