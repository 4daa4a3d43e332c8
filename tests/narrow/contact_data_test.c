/* Contacts with the real outlines and levels of the folder that GRAZE_TEST_DATA names, against brute force. */
#include "support/data_files.h"
#include "support/level.h"
#include "support/needs.h"
#include "support/world_judge.h"

#include <math.h>

enum { PROBES = 150, MOST_BODIES = 512 };

static const char *data_folder;

static void judge_outline(FILE *file, const char *path)
{
    sketch outline = read_outline(file);
    graze_compound *compound;
    if (graze_compound_from_outline(outline.points, outline.sizes, outline.ring_count, NULL, &compound, NULL) !=
        GRAZE_OK)
        fail_msg("%s does not load", path);
    graze_body_def def = graze_default_body();
    def.shape = graze_compound_shape(compound);
    def.transform.rotation = graze_degrees(outline.point_count % 2 ? 0 : 33);
    graze_world *world;
    graze_body body;
    graze_aabb bounds;
    assert_ok(graze_world_create(NULL, &world));
    assert_ok(graze_body_create(world, &def, &body));
    assert_ok(graze_body_get_bounds(world, body, &bounds));
    piece_union pieces = union_of_shape((placed){def.shape, def.transform});
    float size = (bounds.max.x - bounds.min.x) / sqrtf((float)pieces.count) / 2;
    assert_true(judge_probes_in(world, &pieces, 1, size, PROBES) > PROBES / 2);
    union_release(&pieces);
    graze_world_destroy(world);
    graze_compound_release(compound);
    sketch_release(&outline);
}

TEST(contacts_with_every_outline_agree_with_brute_force)
{
    for_each_data_file(data_folder, "outlines", judge_outline);
}

/* A level's map has only full tiles. */
static piece_union pieces_of_body(const graze_world *world, graze_body body)
{
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    placed any;
    graze_tiles_info info;
    assert_ok(graze_body_get_transform(world, body, &any.at));
    if (graze_body_get_shape(world, body, points, &any.shape) == GRAZE_OK)
        return union_of_shape(any);
    assert_ok(graze_body_get_tiles_info(world, body, &info));
    uint16_t *ids = malloc((size_t)info.columns * (size_t)info.rows * sizeof *ids);
    assert_non_null(ids);
    assert_ok(graze_body_get_tiles(world, body, (graze_tile_rect){0, 0, info.columns, info.rows}, ids, NULL));
    graze_tile_kind full = graze_tile_box(xy(0, 0), xy(1, 1));
    piece_union pieces =
        union_of_tiles(&(graze_tiles_def){info.columns, info.rows, info.tile_size, ids, &full, 1, NULL}, any.at);
    free(ids);
    return pieces;
}

static void judge_level(FILE *file, const char *path)
{
    (void)path;
    level l = level_read(file);
    assert_int_equal(fclose(file), 0);
    piece_union scenery[MOST_BODIES];
    int32_t count = 0;
    for (graze_body body = {0, 0}; graze_world_next_body(l.world, &body); count++) {
        assert_in_range(count, 0, MOST_BODIES - 1);
        scenery[count] = pieces_of_body(l.world, body);
    }
    assert_true(judge_probes_in(l.world, scenery, count, 24, 2 * PROBES) > PROBES);
    while (count > 0)
        union_release(&scenery[--count]);
    level_close(&l);
}

TEST(contacts_with_every_level_agree_with_brute_force)
{
    for_each_data_file(data_folder, "levels", judge_level);
}

int main(void)
{
    data_folder = need_test_data();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_with_every_outline_agree_with_brute_force),
        cmocka_unit_test(contacts_with_every_level_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
