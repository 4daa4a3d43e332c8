/* Every kind of body is decided in the kernels, and `exact_fallbacks` counts each pair that is not. */
#include "support/fixture.h"

typedef enum floor_form {
    BOX,
    ONE_WAY_BOX,
    ROUNDED_BOX,
    COLLINEAR_POLYGON,
    LARGE_POLYGON,
    SMALL_COMPOUND,
    OUTLINE,
    CHAIN,
    TILES,
    MIRRORED_TILES,
    FLOOR_FORMS
} floor_form;

enum { SIDE_POINTS = 41, PROBES = 3 };

/* From (-20, 0) to (20, 0), with a point at each whole x. */
static void bend_below(graze_vec2 points[SIDE_POINTS], float roughness)
{
    for (int32_t i = 0; i < SIDE_POINTS; i++) {
        const float x = (float)i - 20;
        points[i] = xy(x, (x * x - 400) / 16 - roughness * (float)(i % 2));
    }
}

static void add_tile_floor(graze_world *world, bool is_mirrored)
{
    graze_body_def def = body_at(graze_circle(0), -20, is_mirrored ? 0 : -8);
    def.transform.scale.y = is_mirrored ? -1 : 1;
    const graze_tiles_def tiles = {.columns = 5, .rows = 1, .tile_size = {8, 8}, .ids = (uint16_t[]){1, 1, 1, 1, 1}};
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &(graze_body){0, 0}, NULL));
}

/* Its top is at y = 0, from x = -20 to 20. */
static void add_floor(graze_world *world, floor_form as)
{
    static const graze_vec2 slab[] = {{20, 0}, {4, 0}, {-20, 0}, {-20, -8}, {20, -8}};
    const graze_shape halves[] = {box_shape((graze_aabb){{-20, -8}, {4, 0}}),
                                  box_shape((graze_aabb){{4, -8}, {20, 0}})};
    graze_vec2 points[SIDE_POINTS];
    bend_below(points, as == OUTLINE ? 2 : 0);
    graze_compound *compound = NULL;
    graze_body_def def = body_at(graze_offset(graze_box(20, 4), xy(0, -4)), 0, 0);
    switch (as) {
    case ONE_WAY_BOX:
        def.one_way = xy(0, 1);
        break;
    case ROUNDED_BOX:
        def.shape = graze_rounded(graze_offset(graze_box(20, 3), xy(0, -4)), 1);
        break;
    case COLLINEAR_POLYGON:
        def.shape = graze_polygon(slab, COUNT_OF(slab));
        break;
    case LARGE_POLYGON:
        def.shape = graze_polygon(points, SIDE_POINTS);
        break;
    case SMALL_COMPOUND:
        assert_ok(graze_compound_from_shapes(halves, NULL, 2, NULL, &compound, NULL));
        break;
    case OUTLINE:
        assert_ok(graze_compound_from_outline(points, &(int32_t){SIDE_POINTS}, 1, NULL, &compound, NULL));
        break;
    case CHAIN:
        assert_ok(graze_compound_from_chain(slab, 3, GRAZE_CHAIN_ONE_SIDED, NULL, &compound, NULL));
        break;
    case TILES:
    case MIRRORED_TILES:
        add_tile_floor(world, as == MIRRORED_TILES);
        return;
    default:
        break;
    }
    if (compound)
        def.shape = graze_compound_shape(compound);
    add_body(world, def);
    graze_compound_release(compound);
}

/* A floor of each form, under shapes whose lowest points are at a height. */
static void check_floors(float height, graze_relation relation, int32_t fallbacks)
{
    static const graze_vec2 wedge[] = {{0, -1}, {1, 0.5f}, {-0.75f, 1}};
    const graze_shape probes[PROBES] = {graze_circle(1), graze_polygon(wedge, COUNT_OF(wedge)),
                                        graze_capsule(xy(0, -0.5f), xy(0.25f, 0.5f), 0.5f)};
    for (floor_form as = 0; as < FLOOR_FORMS; as++) {
        graze_world *world = new_world();
        add_floor(world, as);
        for (int32_t i = 0; i < PROBES; i++)
            add_body(world, body_at(probes[i], 8 * (float)i - 8.25f, 1 + height));
        const graze_contacts contacts = updated(world);
        int32_t found = 0;
        for (int32_t i = 0; i < contacts.count; i++)
            found += contacts.items[i].manifold.relation == relation;
        const int64_t counted = graze_world_counters(world).exact_fallbacks;
        if (found < PROBES || counted != fallbacks)
            fail_msg("form %d: %d contacts, and %d fallbacks", (int)as, found, (int)counted);
        updated(world);
        assert_int_equal(graze_world_counters(world).exact_fallbacks, 0);
        graze_world_destroy(world);
    }
}

TEST(no_kind_of_body_leaves_the_kernels_for_a_clear_overlap)
{
    check_floors(-0.25f, GRAZE_OVERLAPPING, 0);
}

TEST(each_pair_that_just_touches_counts_once_and_not_while_it_is_kept)
{
    check_floors(0, GRAZE_TOUCHING, PROBES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_kind_of_body_leaves_the_kernels_for_a_clear_overlap),
        cmocka_unit_test(each_pair_that_just_touches_counts_once_and_not_while_it_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
