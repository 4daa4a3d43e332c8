/* What must hold of every move, in random caves. GRAZE_TEST_ROUNDS makes the run longer. */
#include "support/course.h"

#include <math.h>
#include <stdlib.h>

/* In tiles and frames. No hero is more than this from its middle, which is this high. */
#define HERO_REACH 0.5f
#define GRAVITY 0.03125f
#define JUMP_SPEED 0.4f

enum { SOLIDS = 8, USUAL_ROUNDS = 3 };

/* So that it fits no gap exactly, where rounding would decide. */
static graze_shape smaller(graze_shape hero)
{
    const float share = 0.913f;
    hero.radius *= share;
    hero.a = xy(hero.a.x * share, hero.a.y * share);
    hero.b = xy(hero.b.x * share, hero.b.y * share);
    hero.offset.y *= share;
    return hero;
}

/* Runs and jumps at random, and now and then dashes. */
typedef struct player {
    graze_vec2 velocity;
    bool is_from_above;
} player;

static player start_player(rng *random, graze_move_def *def)
{
    player p = {.is_from_above = rng_below(random, 4) == 0};
    def->up = p.is_from_above ? xy(0, 0) : def->up;
    def->step_height = rng_below(random, 2) ? 0.3f : 0;
    def->snap_distance = rng_below(random, 2) ? 0.4f : 0;
    def->corner_slip = rng_below(random, 4) ? 0 : 0.2f;
    return p;
}

static graze_vec2 next_step(player *p, rng *random, const graze_move_result *last)
{
    if (rng_below(random, 16) == 0)
        p->velocity.x = rng_below(random, 5) ? rng_between(random, -0.3f, 0.3f) : 0;
    if (last->on_floor || (p->is_from_above && rng_below(random, 16) == 0))
        p->velocity.y = rng_below(random, p->is_from_above ? 1 : 12) ? 0 : JUMP_SPEED;
    p->velocity.y = fmaxf(p->velocity.y - GRAVITY, -0.5f);
    if (rng_below(random, 32) > 0)
        return p->velocity;
    float x = rng_between(random, -4, 4);
    return xy(x, rng_between(random, -2, 2));
}

/* Its middle stays in the cave all along its path. */
static void check_path(const course *c, graze_vec2 from, const graze_move_result *move, double near)
{
    assert_vec_near(move->path[0], from.x, from.y, near);
    assert_vec_near(move->path[move->path_count - 1], move->position.x, move->position.y, 0);
    for (int32_t i = 1; i < move->path_count; i++) {
        graze_vec2 a = move->path[i - 1], b = move->path[i];
        for (int32_t k = 0; k <= 32; k++) {
            float share = (float)k / 32;
            assert_true(course_holds(c, xy(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share + HERO_REACH)));
        }
    }
}

/* It loses speed only at a wall or a ceiling, and meets one only where the cave has it. */
static void check_no_snag(const course *c, const stage *s, graze_vec2 step, const graze_move_result *move, double near)
{
    float low = INFINITY, high = -INFINITY, top = -INFINITY;
    for (int32_t i = 0; i < move->path_count; i++) {
        low = fminf(low, move->path[i].x - HERO_REACH - 0.0625f);
        high = fmaxf(high, move->path[i].x + HERO_REACH + 0.0625f);
        top = fmaxf(top, move->path[i].y + 2 * HERO_REACH + 0.0625f);
    }
    if (move->on_wall || move->on_ceiling)
        assert_true(course_has_wall(c, low, high, top));
    else if (s->def.corner_slip == 0)
        assert_near(move->position.x - move->path[0].x, step.x, near);
}

static bool is_same(const graze_move_result *a, const graze_move_result *b, double near)
{
    return hypotf(a->position.x - b->position.x, a->position.y - b->position.y) <= near && a->on_floor == b->on_floor &&
           a->on_wall == b->on_wall && a->on_ceiling == b->on_ceiling;
}

static graze_move_result preview(stage *s, float x, float y)
{
    const graze_move_def def = stage_def(s);
    graze_move_result result;
    assert_ok(graze_body_preview_move(s->world, s->hero, NULL, stage_vector(s, x, y), &def, &result));
    return stage_own_result(s, result);
}

/* Whether a move that differs only by rounding ends otherwise, as one that just reaches a wall does. */
static bool is_close_call(stage *s, graze_vec2 step, double near)
{
    const graze_move_result plain = preview(s, step.x, step.y);
    const float nudge = (float)near / 4;
    for (int32_t x = -1; x <= 1; x++) {
        for (int32_t y = -1; y <= 1; y++) {
            const graze_move_result nudged = preview(s, step.x + nudge * (float)x, step.y + nudge * (float)y);
            if (!is_same(&plain, &nudged, near))
                return true;
        }
    }
    return false;
}

/* A round hero's normal there moves by the square root of the rounding. */
static bool meets_corner(const stage *s, const graze_move_result *move, double near)
{
    for (int32_t i = 0; i < move->hit_count; i++)
        if (fabsf(remainderf(graze_untransform_point(s->frame, move->hits[i].point).x, 0.5f)) < near)
            return true;
    return false;
}

/* Each move starts where the first form's last one ended, or rounding would grow at every ledge. */
static void play_all_forms(int frame, graze_shape hero, rng *random)
{
    enum { MOVES = 400, MOST_CLOSE_CALLS = MOVES * COURSE_FORMS / 20 };
    const course c = course_generate(random);
    graze_move_result first = {.position = course_start(&c, random)};
    stage stages[COURSE_FORMS];
    for (course_form form = 0; form < COURSE_FORMS; form++) {
        stages[form] = stage_open(frame);
        course_build(&c, form, &stages[form]);
        stage_add_hero(&stages[form], smaller(hero), first.position.x, first.position.y);
    }
    const double near = 256 * stage_rounding(stages);
    player p = start_player(random, &stages[0].def);
    int32_t close_calls = 0;
    for (int32_t move = 0; move < MOVES; move++) {
        const graze_vec2 step = next_step(&p, random, &first);
        const graze_move_result due = preview(stages, step.x, step.y);
        graze_transform at;
        assert_ok(graze_body_get_transform(stages[0].world, stages[0].hero, &at));
        for (stage *s = stages + COURSE_FORMS; s-- > stages;) {
            s->def = stages[0].def;
            assert_ok(graze_body_set_transform(s->world, s->hero, at));
            const graze_move_result result = preview(s, step.x, step.y);
            check_path(&c, first.position, &result, near);
            if (!p.is_from_above)
                check_no_snag(&c, s, step, &result, near);
            if (!is_same(&due, &result, near)) {
                assert_true(is_close_call(stages, step, near) || is_close_call(s, step, near) ||
                            (hero.radius > 0 && meets_corner(s, &result, near)));
                close_calls++;
            }
            stage_move(s, step.x, step.y);
        }
        first = due;
    }
    assert_in_range(close_calls, 0, MOST_CLOSE_CALLS);
    for (course_form form = 0; form < COURSE_FORMS; form++)
        stage_close(&stages[form]);
}

static void for_each_cave(void (*play)(int frame, graze_shape hero, rng *random))
{
    const char *text = getenv("GRAZE_TEST_ROUNDS");
    const int32_t rounds = text ? (int32_t)strtol(text, NULL, 10) : USUAL_ROUNDS;
    for (int32_t seed = 0; seed < rounds * TURNED_STAGE_FRAMES * HERO_SHAPES; seed++)
        play(seed / HERO_SHAPES % TURNED_STAGE_FRAMES, hero_shape(seed % HERO_SHAPES), &(rng){(uint64_t)seed});
}

TEST(a_cave_is_the_same_as_tiles_outlines_bodies_and_chains)
{
    for_each_cave(play_all_forms);
}

/* Holds one input. In the end it must either be getting somewhere, or be still. */
static void lean(stage *s, graze_vec2 step)
{
    enum { SETTLING_FRAMES = 150, WATCHED_FRAMES = 24, MOST_CHANGES = 4 };
    graze_move_result last;
    for (int32_t frame = 0; frame < SETTLING_FRAMES; frame++)
        last = stage_try(s, s->hero, step.x, step.y);
    const graze_vec2 start = last.position;
    double travelled = 0;
    int32_t changes = 0;
    for (int32_t frame = 0; frame < WATCHED_FRAMES; frame++) {
        graze_move_result result = stage_try(s, s->hero, step.x, step.y);
        travelled += hypotf(result.position.x - last.position.x, result.position.y - last.position.y);
        changes += result.on_floor != last.on_floor || result.on_wall != last.on_wall;
        last = result;
    }
    const double gone = hypotf(last.position.x - start.x, last.position.y - start.y);
    assert_true(gone >= travelled / 4);
    assert_true(gone > fabsf(step.x) || changes <= (travelled > 0 ? MOST_CHANGES : 0));
}

/* Planks and boulders at any angle make wedges of all kinds. */
static void lean_everywhere(int frame, graze_shape hero, rng *random)
{
    const course c = course_generate(random);
    stage s = stage_open(frame);
    course_build(&c, (course_form)rng_below(random, COURSE_FORMS), &s);
    for (int32_t i = 0; i < 30; i++) {
        graze_vec2 at = course_start(&c, random);
        graze_shape rock = rng_below(random, 3) ? graze_box(1, 0.1f) : graze_circle(0.4f);
        at.x += rng_between(random, -1, 1);
        stage_add(&s, rock, at.x, at.y, rng_between(random, -3, 3));
    }
    start_player(random, &s.def);
    for (int32_t i = 0; i < 20; i++) {
        const graze_vec2 start = course_start(&c, random);
        stage_add_hero(&s, hero, start.x, start.y + 0.1f);
        graze_vec2 step = {rng_below(random, 6) ? rng_between(random, -0.3f, 0.3f) : 0, 0};
        step.y = -rng_between(random, GRAVITY, 0.2f);
        lean(&s, step);
        assert_ok(graze_body_destroy(s.world, s.hero));
    }
    stage_close(&s);
}

TEST(it_comes_to_rest_against_anything)
{
    for_each_cave(lean_everywhere);
}

typedef struct solid {
    graze_body body;
    graze_vec2 velocity;
    float spin;
    int32_t period;
} solid;

/* The first is a thin gate as high as the cave, which nothing gets round. */
static solid add_solid(stage *s, const course *c, rng *random, bool is_gate)
{
    const graze_shape shapes[] = {graze_box(1, 0.2f), graze_box(0.5f, 0.5f), graze_circle(0.6f),
                                  graze_segment(xy(-1, 0), xy(1, 0))};
    graze_vec2 at = course_start(c, random);
    solid made = {.period = 10 + rng_below(random, 40)};
    made.velocity.x = rng_below(random, 3) || is_gate ? rng_between(random, -0.2f, 0.2f) : 0;
    if (is_gate) {
        made.velocity.x *= 8;
        made.body = stage_add(s, graze_box(0.01f, 2 * COURSE_ROWS), floorf(at.x) - 0.125f, 0, 0);
        return made;
    }
    made.velocity.y = rng_below(random, 3) ? rng_between(random, -0.2f, 0.2f) : 0;
    made.spin = rng_below(random, 3) ? 0 : rng_between(random, -0.05f, 0.05f);
    made.body = stage_add(s, shapes[rng_below(random, 4)], at.x, at.y, 0);
    if (rng_below(random, 3) == 0)
        stage_one_way(s, made.body);
    return made;
}

static void move_solid(stage *s, const solid *moving, int32_t frame)
{
    float sign = frame / moving->period % 2 ? -1 : 1;
    graze_transform at;
    assert_ok(graze_body_get_transform(s->world, moving->body, &at));
    at = moving->spin != 0 ? graze_rotate(at, at.position, graze_radians(moving->spin)) : at;
    at = graze_translate(at, stage_vector(s, sign * moving->velocity.x, sign * moving->velocity.y));
    assert_ok(graze_body_set_transform(s->world, moving->body, at));
}

static graze_move_result start_anew(stage *s, const course *c, graze_shape hero, rng *random)
{
    for (bool fits = false; !fits;) {
        if (graze_body_exists(s->world, s->hero))
            assert_ok(graze_body_destroy(s->world, s->hero));
        graze_vec2 start = course_start(c, random);
        stage_add_hero(s, hero, start.x, start.y);
        assert_ok(graze_body_fits(s->world, s->hero, hero, NULL, NULL, &fits));
    }
    return stage_move(s, 0, 0);
}

static void play_among_solids(int frame, graze_shape hero, rng *random)
{
    enum { MOVES = 1500 };
    const course c = course_generate(random);
    stage s = stage_open(frame);
    course_build(&c, (course_form)rng_below(random, COURSE_FORMS), &s);
    solid solids[SOLIDS];
    for (int32_t i = 0; i < SOLIDS; i++)
        solids[i] = add_solid(&s, &c, random, i == 0);
    player p = start_player(random, &s.def);
    graze_move_result last = {.stuck = true};
    int32_t crushes = 0;
    for (int32_t move = 0; move < MOVES; move++) {
        last = last.stuck ? start_anew(&s, &c, hero, random) : last;
        const graze_vec2 from = last.position, step = next_step(&p, random, &last);
        const bool is_left = from.x < stage_position(&s, solids[0].body).x;
        for (int32_t i = 0; i < SOLIDS; i++)
            move_solid(&s, &solids[i], move);
        last = stage_try(&s, s.hero, step.x, step.y);
        check_path(&c, from, &last, 64 * stage_rounding(&s));
        crushes += last.stuck;
        if (last.stuck) {
            assert_vec_near(last.position, from.x, from.y, 0);
        } else {
            stage_assert_free(&s, s.hero);
            assert_int_equal(last.position.x < stage_position(&s, solids[0].body).x, is_left);
        }
    }
    assert_in_range(crushes, 0, MOVES / 10);
    stage_close(&s);
}

TEST(moving_solids_take_it_through_nothing)
{
    for_each_cave(play_among_solids);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cave_is_the_same_as_tiles_outlines_bodies_and_chains),
        cmocka_unit_test(it_comes_to_rest_against_anything),
        cmocka_unit_test(moving_solids_take_it_through_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
