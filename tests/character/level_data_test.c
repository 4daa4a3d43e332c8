/* Characters in the real levels of the folder that GRAZE_TEST_DATA names. */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for glob
#include "support/level.h"
#include "support/needs.h"

#include <glob.h>

static const char *data_folder;

TEST(characters_neither_snag_nor_tunnel_in_real_levels)
{
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/levels/*.txt", data_folder);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        level_play(fopen(found.gl_pathv[i], "r"), 100000, 2000);
    globfree(&found);
}

int main(void)
{
    data_folder = need_test_data();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_neither_snag_nor_tunnel_in_real_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
