/* The stages of the golden run that need no world. */
#include "golden_stages.h"

enum { COLUMN_SIZE = 37 }; /* no whole number of vectors */

static void transform_columns(tape *t, graze_transform pose, graze_vec2 pivot, graze_vec2 direction)
{
    float x[COLUMN_SIZE], y[COLUMN_SIZE];
    for (int32_t i = 0; i < COLUMN_SIZE; i++) {
        x[i] = tape_length(t, -100, 100);
        y[i] = tape_length(t, -100, 100);
    }
    tape_ok(t, graze_transform_points(pose, x, y, x, y, COLUMN_SIZE));
    tape_ok(t, graze_points_translate(x, y, COLUMN_SIZE, direction));
    tape_ok(t, graze_points_rotate(x, y, COLUMN_SIZE, pivot, pose.rotation));
    tape_ok(t, graze_points_scale(x, y, COLUMN_SIZE, pivot, 1.375f));
    tape_ok(t, graze_points_stretch(x, y, COLUMN_SIZE, pivot, pose.scale));
    tape_ok(t, graze_points_reflect_point(x, y, COLUMN_SIZE, pivot));
    tape_ok(t, graze_points_reflect_line(x, y, COLUMN_SIZE, pivot, direction));
    TAPE_NOTE(t, x);
    TAPE_NOTE(t, y);
}

void golden_transforms(tape *t, const graze_world_def *def)
{
    (void)def;
    for (int32_t round = 0; round < 1000; round++) {
        float angle = tape_angle(t) * (float)(1 << round % 30);
        graze_rotation turns[] = {graze_radians(angle), graze_degrees(angle), graze_degrees_clockwise(angle)};
        float back = graze_angle(turns[0]);
        TAPE_NOTE(t, turns);
        TAPE_NOTE(t, back);

        graze_vec2 pivot = tape_point(t, 50);
        graze_vec2 direction = {t->unit, tape_length(t, -3, 3)};
        graze_transform pose = graze_rotate(graze_translate(tape_pose(t, 100), direction), pivot, turns[1]);
        pose = graze_stretch(graze_scale(pose, pivot, 1.375f), pivot, (graze_vec2){0.625f, -3});
        pose = graze_reflect_line(graze_reflect_point(pose, direction), pivot, direction);
        graze_vec2 points[] = {graze_transform_point(pose, pivot), graze_untransform_point(pose, pivot)};
        TAPE_NOTE(t, pose);
        TAPE_NOTE(t, points);
        transform_columns(t, pose, pivot, direction);

        graze_vec2 ellipse[64];
        int32_t count = 0;
        tape_ok(t, graze_ellipse(tape_length(t, 1, 8), t->unit, t->unit * 0x1p-4f, ellipse, 64, &count));
        tape_note_words(t, ellipse, (size_t)count * sizeof *ellipse);
    }
}

static void measure(tape *t, graze_shape shape, graze_transform at)
{
    struct {
        float area, second_moment;
        graze_aabb bounds;
        graze_vec2 centroid;
    } found = {0};
    tape_ok(t, graze_shape_area(shape, at, &found.area));
    tape_ok(t, graze_shape_bounds(shape, at, &found.bounds));
    tape_ok(t, graze_shape_centroid(shape, at, &found.centroid));
    /* A length to the fourth leaves the normal floats much sooner than the rest. */
    if (t->unit == 1)
        tape_ok(t, graze_shape_second_moment(shape, at, &found.second_moment));
    TAPE_NOTE(t, found);
}

static void compare(tape *t, graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b)
{
    graze_manifold manifold = {0};
    graze_gap gap = {0};
    graze_relation relation = GRAZE_SEPARATE;
    bool inside = false;
    tape_ok(t, graze_collide(a, at_a, b, at_b, &manifold));
    tape_ok(t, graze_distance(a, at_a, b, at_b, &gap));
    tape_ok(t, graze_relate(a, at_a, b, at_b, &relation));
    tape_ok(t, graze_contains(b, at_b, a, at_a, &inside));
    TAPE_NOTE(t, manifold);
    TAPE_NOTE(t, gap);
    tape_note(t, relation);
    tape_note(t, inside);
}

static void cast(tape *t, graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b)
{
    graze_motion motion_a = {at_a, tape_point(t, 12), 0};
    graze_motion motion_b = {at_b, tape_point(t, 2), 0};
    graze_hit hit = {0};
    tape_ok(t, graze_cast_ray(at_a.position, motion_a.translation, b, at_b, &hit));
    tape_note_hit(t, &hit);
    tape_ok(t, graze_cast_shape(a, at_a, motion_a.translation, b, at_b, &hit));
    tape_note_hit(t, &hit);

    motion_a.turn = tape_one_in(t, 4) ? tape_angle(t) : 0;
    motion_b.turn = tape_one_in(t, 8) ? tape_angle(t) : 0;
    tape_ok(t, graze_time_of_impact(a, motion_a, b, motion_b, &hit));
    tape_note_hit(t, &hit);
    graze_transform stop = graze_motion_at(motion_a, hit.fraction);
    TAPE_NOTE(t, stop);
    /* Where a cast stops, the shapes all but touch: the hardest case for the exact tests. */
    compare(t, a, stop, b, graze_motion_at(motion_b, hit.fraction));
}

static void try_pair(tape *t, graze_shape a, graze_shape b, int32_t reach)
{
    /* Far from the origin, rounding dents and flattens shapes. */
    float away = tape_one_in(t, 8) ? (float)(1 << tape_int(t, 8, 22)) * t->unit : 0;
    graze_transform at_a = graze_translate(tape_pose(t, reach), (graze_vec2){away, away});
    graze_transform at_b = graze_translate(tape_pose(t, 2), (graze_vec2){away, away});
    measure(t, b, at_b);
    compare(t, a, at_a, b, at_b);
    cast(t, a, at_a, b, at_b);
}

void golden_pairs(tape *t, const graze_world_def *def)
{
    (void)def;
    for (int32_t round = 0; round < 4000; round++) {
        graze_shape a = tape_shape(t);
        try_pair(t, a, tape_shape(t), 5);
    }
}

void golden_compounds(tape *t, const graze_world_def *def)
{
    (void)def;
    for (int32_t round = 0; round < 30; round++) {
        graze_compound *compound = tape_compound(t);
        for (int32_t i = 0; i < graze_compound_piece_count(compound); i++) {
            graze_shape piece;
            if (tape_ok(t, graze_compound_piece(compound, i, &piece)))
                measure(t, piece, graze_pose(0, 0, 0));
        }
        for (int32_t i = 0; i < 12; i++)
            try_pair(t, tape_shape(t), graze_compound_shape(compound), 14);

        graze_compound *other = tape_compound(t);
        try_pair(t, graze_compound_shape(other), graze_compound_shape(compound), 24);
        graze_compound_release(other);
        graze_compound_release(compound);
    }
}

/* Blobs of pixels, from 0 to a few pixels of tolerance. A mask's unit is always the pixel. */
void golden_masks(tape *t, const graze_world_def *def)
{
    (void)def;
    enum { SIDE = 40 };
    for (int32_t round = 0; round < 12; round++) {
        uint8_t pixels[SIDE * SIDE];
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const int32_t around = i > SIDE ? pixels[i - 1] + pixels[i - SIDE] : 256;
            pixels[i] = (uint8_t)((3 * around + 2 * tape_int(t, 0, 255) + 4) / 8);
        }
        const graze_mask mask = {pixels, SIDE, SIDE, 0, 0, 127};
        const float tolerance = (float)(round % 6) * 0.5f;
        graze_contours *contours = NULL;
        if (tape_ok(t, graze_contours_from_mask(&mask, tolerance, NULL, &contours)))
            tape_note_words(t, contours->points, (size_t)contours->point_count * sizeof *contours->points);
        graze_contours_release(contours);

        graze_compound *compound = NULL;
        tape_ok(t, graze_compound_from_mask(&mask, tolerance, NULL, &compound));
        for (int32_t i = 0; i < graze_compound_piece_count(compound); i++) {
            graze_shape piece;
            if (tape_ok(t, graze_compound_piece(compound, i, &piece)))
                tape_note_words(t, piece.points, (size_t)piece.count * sizeof *piece.points);
        }
        for (int32_t i = 0; i < 8 && t->unit == 1; i++)
            try_pair(t, tape_shape(t), graze_offset(graze_compound_shape(compound), (graze_vec2){-20, -20}), 18);
        graze_compound_release(compound);
    }
}
