/* Compounds at the edge of what float32 holds still answer as their pieces would. */
#include "support/fixture.h"

#include <math.h>

static graze_compound *compound_of(const graze_shape *shapes, int32_t count)
{
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_shapes(shapes, NULL, count, NULL, &compound, NULL));
    return compound;
}

TEST(a_compound_that_is_scaled_to_all_but_nothing_is_still_hit)
{
    const graze_shape bars[] = {graze_box(2, 1), graze_box(1, 2), graze_segment(xy(-3, -3), xy(3, 3))};
    graze_compound *compound = compound_of(bars, COUNT_OF(bars));
    const graze_shape cross = graze_compound_shape(compound);
    for (int exponent = -149; exponent < -60; exponent++) {
        const graze_transform at = graze_scale(graze_pose(0, 0, 0), xy(0, 0), ldexpf(1, exponent));
        graze_hit hit;
        assert_ok(graze_cast_ray(xy(-1e6f, -1e6f), xy(2e6f, 2e6f), cross, at, &hit));
        assert_near(hit.fraction, 0.5, 1e-6);
        assert_ok(graze_cast_shape(graze_box(1e3f, 1e3f), graze_pose(-2e3f, 0, 0), xy(2e3f, 1), cross, at, &hit));
        assert_near(hit.fraction, 0.5, 1e-6);
    }
    graze_compound_release(compound);
}

/* Floats are 8 apart where it starts, and it passes a quarter of a unit from the target's corner. */
TEST(a_circle_whose_radius_is_lost_in_its_bounds_still_hits)
{
    const graze_shape circle = graze_circle(1), box = graze_offset(graze_box(0.125f, 0.125f), xy(0.375f, -0.25f));
    const graze_transform from = graze_pose(-1e8f, -1e8f, 0);
    graze_compound *compound = compound_of(&box, 1);
    graze_hit hit;
    assert_ok(
        graze_cast_shape(circle, from, xy(2e8f, 2e8f), graze_compound_shape(compound), graze_pose(0, 0, 0), &hit));
    assert_near(hit.fraction, 0.5, 1e-6);
    graze_compound_release(compound);

    /* So many fine bodies make the grid take the path up again in double. */
    graze_world *world = new_world();
    for (int32_t i = 0; i < 64; i++)
        add_body(world, body_at(box, 0.5f * (float)i, 0));
    updated(world);
    assert_ok(graze_world_cast_shape(world, circle, from, xy(2e8f, 2e8f), NULL, &hit));
    assert_near(hit.fraction, 0.5, 1e-6);
    graze_world_destroy(world);
}

/* A square that is convex to rounding. The line of its shortest edge cuts it in half. */
static const graze_vec2 dented_square[] = {{0, 0}, {1, 0}, {1, 1}, {0.5f, 1}, {0.5f, 1 - 0x1p-23f}, {0, 1}};

TEST(a_dented_piece_meets_what_is_on_either_side_of_its_dent)
{
    const graze_shape square = graze_polygon(dented_square, COUNT_OF(dented_square));
    graze_compound *compound = compound_of(&square, 1);
    graze_world *world = new_world();
    add_body(world, body_at(graze_compound_shape(compound), 0, 0));
    add_circle(world, 0.25f, 0.25f, 0.125f);
    add_circle(world, 0.75f, 0.25f, 0.125f);
    assert_int_equal(updated(world).count, 2);
    graze_world_destroy(world);
    graze_compound_release(compound);
}

TEST(a_dented_piece_hides_the_edges_on_either_side_of_it)
{
    const graze_shape box = graze_box(0.5f, 0.5f), square = graze_polygon(dented_square, COUNT_OF(dented_square));
    const graze_shape row[] = {graze_offset(box, xy(-0.5f, 0.5f)), square, graze_offset(box, xy(1.5f, 0.5f))};
    const graze_tile_kind kinds[] = {graze_tile_box(xy(0, 0), xy(1, 1)), {.shape = square}};
    const graze_tiles_def tiles = {.columns = 3,
                                   .rows = 1,
                                   .tile_size = {1, 1},
                                   .ids = (const uint16_t[]){1, 2, 1},
                                   .kinds = kinds,
                                   .kind_count = 2};
    graze_compound *compound = compound_of(row, COUNT_OF(row));
    for (int32_t is_tiled = 0; is_tiled < 2; is_tiled++) {
        graze_world *world = new_world();
        const graze_body_def map = body_at(box, -1, 0);
        if (is_tiled)
            assert_ok(graze_body_create_tiles(world, &map, &tiles, &(graze_body){0, 0}, NULL));
        else
            add_body(world, body_at(graze_compound_shape(compound), 0, 0));
        /* Each is sunk in the underside, and by less in the side of a plain piece. */
        add_box(world, -0.0625f, -1, 0.25f, 0.125f);
        add_box(world, 0.75f, -1, 1.0625f, 0.125f);
        const graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, 4);
        for (int32_t i = 0; i < contacts.count; i++)
            assert_vec_near(contacts.items[i].manifold.normal, 0, -1, 0);
        graze_world_destroy(world);
    }
    graze_compound_release(compound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compound_that_is_scaled_to_all_but_nothing_is_still_hit),
        cmocka_unit_test(a_circle_whose_radius_is_lost_in_its_bounds_still_hits),
        cmocka_unit_test(a_dented_piece_meets_what_is_on_either_side_of_its_dent),
        cmocka_unit_test(a_dented_piece_hides_the_edges_on_either_side_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
