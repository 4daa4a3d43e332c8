/* Characters in whole levels: a generated one, and the real ones of the folder that GRAZE_TEST_DATA names. */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for glob
#include "support/level.h"

#include <glob.h>
#include <stdlib.h>

static void play_level(FILE *file, int32_t moves)
{
    const float size = 12;
    const graze_shape heroes[] = {graze_box(5, 6), graze_circle(6), graze_capsule(xy(0, -2), xy(0, 2), 4)};
    assert_non_null(file);
    level l = level_read(file);
    assert_int_equal(fclose(file), 0);
    for (int i = 0; i < 3; i++) {
        graze_shape hero = graze_offset(heroes[i], xy(0, -size / 2));
        assert_true(level_wander(&l, hero, size, moves) > moves / 50);
        assert_true(level_walk_floors(&l, hero, size) > 200);
    }
    level_close(&l);
}

TEST(characters_neither_snag_nor_tunnel_in_a_generated_level)
{
    rng random = {21};
    FILE *file = tmpfile();
    assert_non_null(file);
    fprintf(file, "tiles 40 20 16 16\n");
    for (int row = 0; row < 20; row++) {
        fputc('|', file);
        for (int column = 0; column < 40; column++)
            fputc(rng_below(&random, 16) < (row % 5 == 4 ? 14 : 1) ? '#' : '.', file);
        fputc('\n', file);
    }
    for (int i = 0; i < 60; i++) {
        int x = rng_below(&random, 40) * 16, y = rng_below(&random, 4) * 80 + 64;
        if (i % 3 == 0)
            fprintf(file, "box %d %d 14 0.5 %d\n", x, y - 30, i);
        else
            fprintf(file, "%s 4 %d %d %d %d %d %d %d %d\n", i % 3 == 1 ? "polygon" : "polyline", x, y, x + 12, y - 3,
                    x + 16, y - 20, x + 32, y);
    }
    rewind(file);
    play_level(file, 20000);
}

TEST(characters_neither_snag_nor_tunnel_in_real_levels)
{
    const char *folder = getenv("GRAZE_TEST_DATA");
    if (!folder)
        skip();
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/levels/*.txt", folder);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        play_level(fopen(found.gl_pathv[i], "r"), 100000);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_neither_snag_nor_tunnel_in_a_generated_level),
        cmocka_unit_test(characters_neither_snag_nor_tunnel_in_real_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
