/* A generated map with every sort of kind that an editor can make. */
#include "support/tileset.h"

enum { COLUMNS = 24, ROWS = 16, KINDS = 12, LEVEL_KINDS = 4 };

/* In pixels of a tile of 16. The first LEVEL_KINDS are level all along their top. */
static const char kinds[] = "kind 1 polygon 4 0 0 16 0 16 16 0 16\n"
                            "kind 2 polygon 3 0 0 16 0 16 16 polygon 3 0 0 16 16 0 16\n"
                            "kind 1 polygon 8 0 0 16 0 16 16 11 16 11 5 5 5 5 16 0 16\n"
                            "kind 2 polygon 4 -5 0 9 0 9 7 -5 7 polygon 4 7 0 21.5 0 21.5 3 7 3\n"
                            "kind 1 polygon 3 0 16 16 0 16 16\n"
                            "kind 1 polygon 7 0 16 2.7 3.1 5.3 12 8 1.9 10.7 12 13.3 3.1 16 16\n"
                            "kind 1 ellipse 7.9 7.9 8 8 0\n"
                            "kind 2 ellipse 8 5 7 3 0.4 polygon 4 7 5 9 5 9 16 7 16\n"
                            "kind 1 polyline 4 0 0 6 4 11 4 16 9\n"
                            "kind 1 polyline 2 0 8 16 8\n"
                            "kind 1 polygon 4 -16 -16 -9 -16 32 32 25 32\n"
                            "kind 3 ellipse 3 3 2 2 0 ellipse 12 4 3 3 0 polygon 4 0 11 16 11 16 16 0 16\n";

/* One layer has floors on every fourth row, and the other has anything anywhere. */
static void generate(tileset *set, rng *random)
{
    FILE *file = tmpfile();
    assert_non_null(file);
    fprintf(file, "map %d %d 16 16 %d 2\n%slayer\n", COLUMNS, ROWS, KINDS, kinds);
    for (int32_t i = 0; i < COLUMNS * ROWS; i++)
        fprintf(file, "%d%s ", i / COLUMNS % 4 == 3 ? 1 + rng_below(random, LEVEL_KINDS) : 0, i % 3 ? "" : "x");
    fprintf(file, "layer\n");
    for (int32_t i = 0; i < COLUMNS * ROWS; i++)
        fprintf(file, "%d ", i >= COLUMNS * ROWS / 2 && rng_below(random, 3) ? 1 + rng_below(random, KINDS) : 0);
    rewind(file);
    tileset_read(set, file);
}

TEST(a_map_of_any_kinds_agrees_with_separate_bodies_however_it_is_flipped)
{
    rng random = {21};
    for (int round = 0; round < 4; round++) {
        tileset set;
        generate(&set, &random);
        tileset_flip_at_random(&set, &random);
        tileset_judge(&set, 800);
        tileset_release(&set);
    }
}

TEST(a_character_walks_floors_of_any_kinds_without_a_snag)
{
    rng random = {22};
    tileset set;
    generate(&set, &random);
    assert_true(tileset_walk(&set) > 1000);
    tileset_flip_at_random(&set, &random);
    assert_true(tileset_walk(&set) > 300);
    tileset_release(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_of_any_kinds_agrees_with_separate_bodies_however_it_is_flipped),
        cmocka_unit_test(a_character_walks_floors_of_any_kinds_without_a_snag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
