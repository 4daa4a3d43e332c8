/* The functions of shape.h and compound.h. */
#include "compatibility.h"

static const graze_vec2 elbow[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};

static float area_of(graze_shape shape)
{
    float area;
    EXPECT_OK(graze_shape_area(shape, place(0, 0), &area));
    return area;
}

static bool reaches(graze_shape shape, float x, float y)
{
    graze_aabb bounds;
    EXPECT_OK(graze_shape_bounds(shape, place(0, 0), &bounds));
    return is_at(bounds.max, x, y);
}

static void check_convex_shapes(void)
{
    EXPECT(reaches(graze_circle(2), 2, 2));
    EXPECT(reaches(graze_box(1, 2), 1, 2));
    EXPECT(reaches(graze_capsule(xy(0, 0), xy(3, 0), 1), 4, 1));
    EXPECT(reaches(graze_segment(xy(0, 0), xy(3, 4)), 3, 4));
    EXPECT(reaches(graze_rounded(graze_box(1, 2), 1), 2, 3));
    EXPECT(reaches(graze_offset(graze_box(1, 2), xy(10, 20)), 11, 22));
    EXPECT(is_near(area_of(graze_polygon(elbow, 3)), 1));

    const graze_shape by_position = {GRAZE_SHAPE_BOX, 0, {10, 20}, {-1, -2}, {1, 2}, 0, NULL, NULL};
    graze_vec2 centroid;
    EXPECT_OK(graze_shape_centroid(by_position, place(1, 1), &centroid));
    EXPECT(is_at(centroid, 11, 21) && is_near(area_of(by_position), 8));

    float area;
    EXPECT(graze_shape_area(graze_polygon(elbow, 6), place(0, 0), &area) == GRAZE_ERROR_CONCAVE);
}

static void check_point_makers(void)
{
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    int32_t count;
    EXPECT_OK(graze_convex_hull(elbow, 6, points, &count));
    EXPECT(count == 5 && is_near(area_of(graze_polygon(points, count)), 3.5f));
    EXPECT_OK(graze_regular_polygon(2, 4, points));
    EXPECT(is_at(points[0], 2, 0) && is_at(points[1], 0, 2));
    EXPECT_OK(graze_ellipse(2, 1, 0.01f, points, GRAZE_MAX_POLYGON_VERTICES, &count));
    EXPECT(fabsf(area_of(graze_polygon(points, count)) - 6.28f) < 0.1f);
}

static void check_outlines(void)
{
    graze_compound *compound;
    EXPECT_OK(graze_compound_from_outline(elbow, (const int32_t[]){6}, 1, NULL, &compound, NULL));
    EXPECT(is_near(area_of(graze_compound_shape(compound)), 3));
    float area = 0;
    for (int32_t i = 0; i < graze_compound_piece_count(compound); i++) {
        graze_shape piece;
        EXPECT_OK(graze_compound_piece(compound, i, &piece));
        area += area_of(piece);
    }
    EXPECT(is_near(area, 3));
    graze_compound_release(compound);

    const graze_vec2 bow_tie[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    graze_fault fault = {-1, {0, 0}};
    graze_status status = graze_compound_from_outline(bow_tie, (const int32_t[]){4}, 1, NULL, &compound, &fault);
    EXPECT(status == GRAZE_ERROR_SELF_CROSSING && is_at(fault.point, 1, 1));
}

static void check_other_compounds(void)
{
    const graze_shape parts[] = {graze_circle(1), graze_box(1, 2)};
    const graze_transform places[] = {place(0, 0), place(5, 0)};
    graze_compound *compound;
    EXPECT_OK(graze_compound_from_shapes(parts, places, 2, NULL, &compound, NULL));
    EXPECT(graze_compound_piece_count(compound) == 2 && reaches(graze_compound_shape(compound), 6, 2));
    graze_compound_release(compound);

    EXPECT_OK(graze_compound_from_chain(elbow, 6, GRAZE_CHAIN_CLOSED | GRAZE_CHAIN_ONE_SIDED, NULL, &compound, NULL));
    EXPECT(graze_compound_piece_count(compound) == 6);
    graze_compound_release(compound);
}

void check_shapes(void)
{
    check_convex_shapes();
    check_point_makers();
    check_outlines();
    check_other_compounds();
}
