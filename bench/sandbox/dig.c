/* Makes the terrain, and traces a chunk again whenever its pixels change. */
#include "dig.h"

#include "scenes.h"
#include "tool.h"

#include <math.h>
#include <stdlib.h>

#define TRACE_TOLERANCE 1.0f
#define PEBBLE_RADIUS 0.3f
#define FALL_SPEED 0.1f

enum { BEDROCK = 4 }; /* pixels along the bottom and the sides, which no spade takes */

static bool is_bedrock(int32_t column, int32_t row)
{
    return row < BEDROCK || column < BEDROCK || column >= DIG_WIDTH - BEDROCK;
}

static bool is_soil(float x, float y, float phase)
{
    bool is_cave = sinf(x * 0.04f + 2 * sinf(y * 0.03f) + phase) * sinf(y * 0.06f + 2 * sinf(x * 0.02f)) > 0.6f;
    return !is_cave && y < 160 + 20 * sinf(x * 0.017f + phase) + 7 * sinf(x * 0.06f);
}

static void trace_chunk(dig_site *site, int32_t column, int32_t row)
{
    const graze_mask mask = {.pixels = site->pixels + (ptrdiff_t)(row * DIG_WIDTH + column) * CHUNK_SIDE,
                             .width = CHUNK_SIDE,
                             .height = CHUNK_SIDE,
                             .row_stride = DIG_WIDTH};
    graze_compound *compound;
    graze_status status = graze_compound_from_mask(&mask, TRACE_TOLERANCE, NULL, &compound);
    MUST(graze_body_set_disabled(site->world, site->chunks[row][column], status == GRAZE_ERROR_EMPTY_MASK));
    if (status == GRAZE_ERROR_EMPTY_MASK)
        return;
    MUST(status);
    MUST(graze_body_set_shape(site->world, site->chunks[row][column], graze_compound_shape(compound)));
    graze_compound_release(compound);
}

static void add_chunk(dig_site *site, int32_t column, int32_t row)
{
    graze_body_def def = graze_default_body();
    def.is_static = true;
    def.transform.position =
        (graze_vec2){(float)(column * CHUNK_SIDE) * DIG_PIXEL, (float)(row * CHUNK_SIDE) * DIG_PIXEL};
    def.transform.scale = (graze_vec2){DIG_PIXEL, DIG_PIXEL};
    MUST(graze_body_create(site->world, &def, &site->chunks[row][column]));
    trace_chunk(site, column, row);
}

dig_site dig_site_create(graze_world_def def, uint64_t seed)
{
    dig_site site = {.pixels = NEW_ARRAY(uint8_t, DIG_WIDTH * DIG_HEIGHT)};
    MUST(graze_world_create(&def, &site.world));
    float phase = scene_random(&seed, 0, 6);
    for (int32_t row = 0; row < DIG_HEIGHT; row++)
        for (int32_t column = 0; column < DIG_WIDTH; column++)
            site.pixels[row * DIG_WIDTH + column] =
                is_bedrock(column, row) || is_soil((float)column, (float)row, phase);
    for (int32_t i = 0; i < CHUNK_ROWS * CHUNK_COLUMNS; i++)
        add_chunk(&site, i % CHUNK_COLUMNS, i / CHUNK_COLUMNS);

    graze_body_def pebble = graze_default_body();
    pebble.shape = graze_circle(PEBBLE_RADIUS);
    for (int32_t i = 0; i < PEBBLES; i++) {
        pebble.transform.position.x = DIG_PIXEL * DIG_WIDTH * scene_random(&seed, 0.1f, 0.9f);
        pebble.transform.position.y = DIG_PIXEL * DIG_HEIGHT * scene_random(&seed, 0.8f, 1);
        MUST(graze_body_create(site.world, &pebble, &site.pebbles[i]));
    }
    return site;
}

void dig_site_destroy(dig_site *site)
{
    graze_world_destroy(site->world);
    free(site->pixels);
    *site = (dig_site){0};
}

/* Of a coordinate in units, and within the terrain. */
static int32_t pixel_at(float coordinate, int32_t count)
{
    return (int32_t)fminf(fmaxf(coordinate / DIG_PIXEL, 0), (float)count - 1);
}

void dig_site_dig(dig_site *site, graze_vec2 center)
{
    bool has_changed[CHUNK_ROWS][CHUNK_COLUMNS] = {{false}};
    const int32_t left = pixel_at(center.x - SPADE_RADIUS, DIG_WIDTH),
                  right = pixel_at(center.x + SPADE_RADIUS, DIG_WIDTH);
    const int32_t bottom = pixel_at(center.y - SPADE_RADIUS, DIG_HEIGHT),
                  top = pixel_at(center.y + SPADE_RADIUS, DIG_HEIGHT);
    for (int32_t row = bottom; row <= top; row++) {
        for (int32_t column = left; column <= right; column++) {
            uint8_t *pixel = &site->pixels[row * DIG_WIDTH + column];
            float distance =
                hypotf(((float)column + 0.5f) * DIG_PIXEL - center.x, ((float)row + 0.5f) * DIG_PIXEL - center.y);
            if (*pixel && distance < SPADE_RADIUS && !is_bedrock(column, row)) {
                *pixel = 0;
                has_changed[row / CHUNK_SIDE][column / CHUNK_SIDE] = true;
            }
        }
    }
    for (int32_t i = 0; i < CHUNK_ROWS * CHUNK_COLUMNS; i++)
        if (has_changed[i / CHUNK_COLUMNS][i % CHUNK_COLUMNS])
            trace_chunk(site, i % CHUNK_COLUMNS, i / CHUNK_COLUMNS);
}

void dig_site_drop_pebbles(dig_site *site)
{
    MUST(graze_bodies_translate(site->world, site->pebbles, PEBBLES, (graze_vec2){0, -FALL_SPEED}, NULL));
}
