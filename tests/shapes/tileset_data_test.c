/* The maps made in Tiled that are in the folder that GRAZE_TEST_DATA names. */
#include "support/data_files.h"
#include "support/needs.h"
#include "support/tileset.h"

static const char *data_folder;

static void judge_flipped(FILE *file, const char *path)
{
    (void)path;
    tileset set;
    tileset_read(&set, file);
    tileset_judge(&set, 300);
    tileset_flip_at_random(&set, &(rng){15});
    tileset_judge(&set, 900);
    tileset_release(&set);
}

TEST(real_maps_agree_with_separate_bodies_however_they_are_flipped)
{
    for_each_data_file(data_folder, "tilesets", judge_flipped);
}

static void walk_flipped(FILE *file, const char *path)
{
    tileset set;
    tileset_read(&set, file);
    int32_t frames = tileset_walk(&set);
    tileset_flip_at_random(&set, &(rng){16});
    int32_t flipped_frames = tileset_walk(&set);
    print_message("%s: %d frames, and %d flipped\n", path, frames, flipped_frames);
    assert_true(frames > 0 && flipped_frames > 0);
    tileset_release(&set);
}

TEST(a_character_walks_the_floors_of_real_maps_without_a_snag)
{
    for_each_data_file(data_folder, "tilesets", walk_flipped);
}

int main(void)
{
    data_folder = need_test_data();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_maps_agree_with_separate_bodies_however_they_are_flipped),
        cmocka_unit_test(a_character_walks_the_floors_of_real_maps_without_a_snag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
