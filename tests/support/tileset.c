/* Reading a tileset, and turning its shapes into kinds. */
#include "support/tileset.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 32, MOST_POINTS = 64 };

typedef struct word {
    char text[64];
} word;

/* It passes over comments. */
static word read_word(FILE *file)
{
    word w;
    assert_int_equal(fscanf(file, "%63s", w.text), 1);
    while (w.text[0] == '#')
        assert_int_equal(fscanf(file, "%*[^\n] %63s", w.text), 1);
    return w;
}

static float read_float(FILE *file)
{
    word w = read_word(file);
    char *end;
    float value = strtof(w.text, &end);
    assert_true(*end == 0);
    return value;
}

static int32_t read_count(FILE *file, int32_t most)
{
    int32_t count = (int32_t)read_float(file);
    assert_in_range(count, 1, most);
    return count;
}

static graze_vec2 read_in_tiles(FILE *file, graze_vec2 tile_size)
{
    float x = read_float(file) / tile_size.x;
    return xy(x, read_float(file) / tile_size.y);
}

static graze_compound *read_ellipse(FILE *file, graze_vec2 tile_size)
{
    graze_vec2 center = read_in_tiles(file, tile_size), half = read_in_tiles(file, tile_size), points[MOST_POINTS];
    graze_transform at = graze_pose(center.x, center.y, read_float(file));
    int32_t count;
    assert_ok(graze_ellipse(half.x, half.y, 0.01f, points, MOST_POINTS, &count));
    graze_shape shape = half.x == half.y ? graze_circle(half.x) : graze_polygon(points, count);
    graze_compound *compound;
    assert_ok(graze_compound_from_shapes(&shape, &at, 1, NULL, &compound, NULL));
    return compound;
}

static graze_compound *read_shape(FILE *file, graze_vec2 tile_size)
{
    word name = read_word(file);
    if (strcmp(name.text, "ellipse") == 0)
        return read_ellipse(file, tile_size);
    graze_vec2 points[MOST_POINTS];
    int32_t count = read_count(file, MOST_POINTS);
    for (int32_t i = 0; i < count; i++)
        points[i] = read_in_tiles(file, tile_size);
    graze_compound *compound;
    assert_ok(strcmp(name.text, "polygon") == 0 ? graze_compound_from_outline(points, &count, 1, NULL, &compound, NULL)
                                                : graze_compound_from_chain(points, count, 0, NULL, &compound, NULL));
    return compound;
}

/* One compound of the pieces of all its shapes. */
static graze_compound *read_kind(FILE *file, graze_vec2 tile_size)
{
    assert_string_equal(read_word(file).text, "kind");
    graze_compound *shapes[MOST_PARTS], *kind;
    graze_shape parts[MOST_PARTS];
    int32_t count = read_count(file, MOST_PARTS), part_count = 0;
    for (int32_t i = 0; i < count; i++) {
        shapes[i] = read_shape(file, tile_size);
        assert_in_range(part_count + graze_compound_piece_count(shapes[i]), 1, MOST_PARTS);
        for (int32_t k = 0; k < graze_compound_piece_count(shapes[i]); k++)
            assert_ok(graze_compound_piece(shapes[i], k, &parts[part_count++]));
    }
    assert_ok(graze_compound_from_shapes(parts, NULL, part_count, NULL, &kind, NULL));
    for (int32_t i = 0; i < count; i++)
        graze_compound_release(shapes[i]);
    return kind;
}

static void read_layer(FILE *file, int32_t tile_count, uint16_t *ids, uint8_t *flips)
{
    assert_string_equal(read_word(file).text, "layer");
    for (int32_t i = 0; i < tile_count; i++) {
        word w = read_word(file);
        char *marks;
        ids[i] = (uint16_t)strtol(w.text, &marks, 10);
        flips[i] =
            (uint8_t)((strchr(marks, 'x') ? GRAZE_TILE_FLIP_X : 0) | (strchr(marks, 'y') ? GRAZE_TILE_FLIP_Y : 0) |
                      (strchr(marks, 'd') ? GRAZE_TILE_FLIP_DIAGONAL : 0));
    }
}

void tileset_read(tileset *set, FILE *file)
{
    assert_string_equal(read_word(file).text, "map");
    *set = (tileset){.layer_count = 0};
    graze_tiles_def map = {.kinds = set->kinds};
    map.columns = read_count(file, GRAZE_MAX_TILE_SIDE);
    map.rows = read_count(file, GRAZE_MAX_TILE_SIDE);
    map.tile_size = read_in_tiles(file, xy(1, 1));
    map.kind_count = read_count(file, MOST_KINDS);
    set->layer_count = read_count(file, MOST_LAYERS);
    for (int32_t i = 0; i < map.kind_count; i++) {
        set->compounds[i] = read_kind(file, map.tile_size);
        set->kinds[i].shape = graze_compound_shape(set->compounds[i]);
    }
    size_t tile_count = (size_t)map.columns * (size_t)map.rows;
    set->ids = calloc(tile_count * MOST_LAYERS, sizeof *set->ids);
    set->flips = calloc(tile_count * MOST_LAYERS, sizeof *set->flips);
    assert_true(set->ids && set->flips);
    for (size_t i = 0; i < (size_t)set->layer_count; i++) {
        read_layer(file, (int32_t)tile_count, set->ids + i * tile_count, set->flips + i * tile_count);
        set->layers[i] = map;
        set->layers[i].ids = set->ids + i * tile_count;
        set->layers[i].flips = set->flips + i * tile_count;
    }
    assert_int_equal(fclose(file), 0);
}

void tileset_flip_at_random(tileset *set, rng *random)
{
    for (int32_t i = 0; i < set->layer_count * set->layers[0].columns * set->layers[0].rows; i++)
        set->flips[i] = (uint8_t)rng_below(random, 8);
}

void tileset_release(tileset *set)
{
    for (int32_t i = 0; i < MOST_KINDS; i++)
        graze_compound_release(set->compounds[i]);
    free(set->ids);
    free(set->flips);
}
