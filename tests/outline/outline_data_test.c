/* The cutter on real outlines, from the data folder that GRAZE_TEST_DATA names. Skipped without it. */
#include "support/data_files.h"
#include "support/needs.h"
#include "support/outline_judge.h"
#include "support/outline_shapes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct real_outline {
    const char *name;
    double area; /* as listed */
    loops rings;
    outline_answer answer;
} real_outline;

static const char *data_folder;

static FILE *open_outline_file(const char *folder, const char *name, const char *ending)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/outlines/%s%s", folder, name, ending);
    FILE *file = fopen(path, "r");
    if (!file)
        fail_msg("cannot open %s", path);
    return file;
}

/* The index has a heading, then for each outline its name, points, rings, class and area. */
static void for_each_outline(void (*check)(const real_outline *))
{
    FILE *index = open_outline_file(data_folder, "INDEX", ".tsv");
    int32_t count = 0;
    char line[1024];
    assert_non_null(fgets(line, sizeof line, index));
    for (; fgets(line, sizeof line, index); count++) {
        real_outline real = {.name = strtok(line, "\t")};
        sketch outline = read_outline(open_outline_file(data_folder, real.name, ".txt"));
        assert_int_equal(outline.point_count, strtol(strtok(NULL, "\t"), NULL, 10));
        assert_int_equal(outline.ring_count, strtol(strtok(NULL, "\t"), NULL, 10));
        assert_non_null(strtok(NULL, "\t"));
        real.area = strtod(strtok(NULL, "\t"), NULL);
        real.rings = sketch_loops(&outline);
        real.answer = outline_answer_of(real.rings, NULL);
        if (real.answer.status != GRAZE_OK)
            fail_msg("%s: status %d at point %d", real.name, real.answer.status, real.answer.fault.index);
        check(&real);
        outline_answer_release(&real.answer);
        sketch_release(&outline);
    }
    fclose(index);
    assert_true(count > 0);
}

static void check_with_reference(const real_outline *real)
{
    const char *wrong = outline_judge(real->rings, &real->answer);
    if (wrong)
        fail_msg("%s: %s", real->name, wrong);
}

TEST(every_outline_is_cut_exactly)
{
    for_each_outline(check_with_reference);
}

static void check_area(const real_outline *real)
{
    mpq_t area;
    mpq_init(area);
    loops_add_area(area, real->answer.pieces);
    assert_near(mpq_get_d(area), real->area, real->area * 1e-15);
    mpq_clear(area);
}

TEST(pieces_add_up_to_the_listed_area)
{
    for_each_outline(check_area);
}

/* Each sample lies about the line between two vertices, often near the first. */
static void check_samples(const real_outline *real)
{
    rng random = {6};
    int32_t count = loops_point_count(real->rings), found[2] = {0, 0};
    for (int i = 0; i < 1000; i++) {
        graze_vec2 a = real->rings.points[rng_below(&random, count)], b = real->rings.points[rng_below(&random, count)];
        float reach = i % 2 ? 1 : 0.01f, x = rng_between(&random, -reach, reach),
              y = rng_between(&random, -reach, reach);
        graze_vec2 point = xy(a.x + (b.x - a.x) * x, a.y + (b.y - a.y) * y);
        int32_t rings = loops_holding(real->rings, point), pieces = loops_holding(real->answer.pieces, point);
        if (rings < 0 || pieces < 0)
            continue;
        if (pieces != rings % 2)
            fail_msg("%s: %.9g,%.9g is in %d rings and %d pieces", real->name, point.x, point.y, rings, pieces);
        found[pieces]++;
    }
    assert_true(found[0] > 0 && found[1] > 0);
}

TEST(sampled_points_are_in_one_piece_or_outside_the_outline)
{
    for_each_outline(check_samples);
}

static int32_t reflex_count(loops ring, bool is_hole)
{
    mpq_t area;
    mpq_init(area);
    loops_add_area(area, ring);
    int reflex_turn = is_hole ? mpq_sgn(area) : -mpq_sgn(area);
    mpq_clear(area);

    int32_t count, reflex = 0;
    loop_edge *edges = loops_edges(ring, &count);
    for (int32_t i = 0; i < count; i++) {
        if (same_spot(edges[i].from, edges[i].to))
            continue;
        int32_t onward = edges[i].next;
        while (same_spot(edges[onward].from, edges[onward].to))
            onward = edges[onward].next;
        reflex += rational_turn(edges[i].from, edges[i].to, edges[onward].to) == reflex_turn;
    }
    free(edges);
    return reflex;
}

static void check_piece_count(const real_outline *real)
{
    int32_t reflex = 0;
    for (int32_t i = 0, first = 0; i < real->rings.count; first += real->rings.sizes[i++])
        reflex += reflex_count((loops){&real->rings.points[first], &real->rings.sizes[i], 1}, i > 0);
    print_message("%-24s %5d reflex vertices %5d pieces\n", real->name, reflex, real->answer.pieces.count);
    assert_in_range(real->answer.pieces.count, 1, 2 * reflex + 1);
}

TEST(pieces_are_at_most_twice_the_reflex_vertices_and_one)
{
    for_each_outline(check_piece_count);
}

int main(void)
{
    data_folder = need_test_data();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_outline_is_cut_exactly),
        cmocka_unit_test(pieces_add_up_to_the_listed_area),
        cmocka_unit_test(sampled_points_are_in_one_piece_or_outside_the_outline),
        cmocka_unit_test(pieces_are_at_most_twice_the_reflex_vertices_and_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
