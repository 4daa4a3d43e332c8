/* Characters in a whole generated level. */
#include "support/level.h"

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
    level_play(file, 20000, 1500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_neither_snag_nor_tunnel_in_a_generated_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
