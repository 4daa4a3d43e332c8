/* A libFuzzer target: the bytes are a saved world, whose checksums are made right first. If it loads, it is used,
 * beside a second load of what it saves. It aborts if they part, or if a load takes too much memory. */
#include "support/saved.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* What docs/saving.md allows a load, and then what using the world may take. */
enum { LOAD_BYTES = 128 << 10, LOAD_BYTES_A_BYTE = 1024, USE_BYTES = 64 << 20 };
enum { MOST_BODIES_USED = 24, LIST_SIZE = 4 };

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition))

static _Noreturn void give_up(const char *condition)
{
    (void)fprintf(stderr, "It is not so that %s\n", condition);
    abort();
}

static test_heap heap;
static size_t most_bytes;

static void *allocate_capped(void *user, size_t size, size_t alignment)
{
    return heap.bytes + size <= most_bytes ? test_allocator(&heap).allocate(user, size, alignment) : NULL;
}

static graze_world *capped_world(graze_backend backend)
{
    graze_world_def def = graze_default_world();
    def.backend = backend;
    def.allocator = test_allocator(&heap);
    def.allocator.allocate = allocate_capped;
    return world_from(def);
}

/* It may have too many contacts. */
static bool update(graze_world *world)
{
    graze_status status = graze_world_update(world);
    REQUIRE(status == GRAZE_OK || status == GRAZE_ERROR_OUT_OF_RANGE || status == GRAZE_ERROR_OUT_OF_MEMORY);
    return status != GRAZE_ERROR_OUT_OF_MEMORY;
}

static void ask_around(graze_world *world, graze_body body)
{
    graze_transform at;
    graze_contact contacts[LIST_SIZE];
    graze_overlap overlaps[LIST_SIZE];
    graze_nearest nearest[LIST_SIZE];
    graze_hit hits[LIST_SIZE];
    int32_t count;
    REQUIRE(graze_body_get_transform(world, body, &at) == GRAZE_OK);
    const graze_transform beside = graze_pose(at.position.x - 1, at.position.y + 3, 1);
    graze_body_get_contacts(world, body, contacts, LIST_SIZE, &count);
    graze_world_query_pieces(world, graze_box(3, 4), beside, NULL, overlaps, LIST_SIZE, &count);
    graze_world_query_nearest(world, beside.position, INFINITY, NULL, nearest, LIST_SIZE, &count);
    graze_world_cast_ray_all(world, beside.position, xy(8, -4), NULL, hits, LIST_SIZE, &count);
    graze_world_cast_shape(world, graze_circle(0.25f), beside, xy(3, -5), NULL, hits);
}

/* Many of these are refused, as for a body that is no tile map. Both worlds refuse alike. */
static void change(graze_world *world, graze_body body, rng *random)
{
    const graze_move_def walk = {.up = {0, (float)rng_below(random, 2)}, .step_height = 0.5f, .snap_distance = 0.5f};
    graze_move_result moved;
    graze_body_move_and_slide(world, body, xy(0.5f, -0.25f), &walk, &moved);
    graze_body_set_tile(world, body, rng_below(random, 2), 0, (uint16_t)rng_below(random, 4));
    if (rng_below(random, 8) == 0)
        graze_body_destroy(world, body);
    else
        graze_bodies_translate(world, &body, 1, xy((float)rng_below(random, 2), 0), NULL);
}

static void ignore_text(void *user, const char *text, size_t length)
{
    (void)user;
    REQUIRE(length == 0 || text);
}

/* False if memory ran out, which two worlds need not do alike. */
static bool play(graze_world *world, bool asks)
{
    rng random = {1};
    for (int32_t frame = 0; frame < 2; frame++) {
        graze_body body = {0, 0};
        for (int32_t i = 0; i < MOST_BODIES_USED && graze_world_next_body(world, &body); i++) {
            if (asks && frame == 0)
                ask_around(world, body);
            change(world, body, &random);
        }
        graze_body_def def = body_at(graze_box(2, 1), 3 + 18 * (float)frame, 2);
        if (graze_body_create(world, &def, &body) != GRAZE_OK || !update(world))
            return false;
    }
    return true;
}

static void use(graze_world *world)
{
    saved first = save_of(world);
    graze_world *twin = capped_world(GRAZE_BACKEND_SCALAR), *copy = capped_world(GRAZE_BACKEND_AUTO);
    REQUIRE(graze_world_load(twin, first.bytes, first.size) == GRAZE_OK);
    REQUIRE(graze_world_copy(copy, twin) == GRAZE_OK);
    REQUIRE(world_digest(copy) == world_digest(world));
    assert_saves_as(copy, first);
    free(first.bytes);

    graze_draw_def picture = graze_default_draw((graze_aabb){{-8, -8}, {48, 8}});
    picture.layers |= GRAZE_LAYER_CELLS;
    REQUIRE(graze_world_write_svg(world, &picture, true, ignore_text, NULL) == GRAZE_OK);
    if (play(world, true) && play(twin, false)) {
        saved last = save_of(world);
        assert_saves_as(twin, last);
        graze_status status = graze_world_load(copy, last.bytes, last.size);
        REQUIRE(status == GRAZE_OK || status == GRAZE_ERROR_OUT_OF_MEMORY);
        free(last.bytes);
    }
    graze_world_destroy(twin);
    graze_world_destroy(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    saved input = copy_of_bytes(data, size);
    if (size >= SAVED_HEADER + SAVED_TRAILER)
        reseal(input);
    most_bytes = LOAD_BYTES + LOAD_BYTES_A_BYTE * size;
    graze_world *world = capped_world(GRAZE_BACKEND_AUTO);
    const size_t held = heap.bytes;
    graze_status status = graze_world_load(world, input.bytes, size);
    free(input.bytes);
    most_bytes += USE_BYTES;
    if (status == GRAZE_OK)
        use(world);
    else
        REQUIRE(status >= GRAZE_ERROR_NOT_SAVED_WORLD && heap.bytes == held);
    graze_world_destroy(world);
    REQUIRE(heap.bytes == 0);
    return 0;
}

/* Bytes that read as a float of a usual size mostly are one. */
static bool mutate_float(uint8_t *data, size_t size, rng *random)
{
    for (int32_t tries = 0; tries < 64 && size > SAVED_HEADER + sizeof(float); tries++) {
        uint8_t *at = data + SAVED_HEADER + rng_below(random, (int32_t)(size - SAVED_HEADER - sizeof(float)));
        float value;
        memcpy(&value, at, sizeof value);
        if (!(fabsf(value) >= 0.125f && fabsf(value) <= 512))
            continue;
        const float others[] = {0,
                                1e-45f,
                                1e-30f,
                                1e-7f,
                                1e6f,
                                1e9f,
                                1e12f,
                                3e38f,
                                value,
                                nextafterf(value, 0),
                                value + 1,
                                value - 20,
                                rng_between(random, 0, 4)};
        value = others[rng_below(random, COUNT_OF(others))];
        value = rng_below(random, 4) == 0 ? -value : value;
        memcpy(at, &value, sizeof value);
        return true;
    }
    return false;
}

/* Mostly it changes a float, or else one section, and keeps that one's size right. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    rng random = {seed};
    if (rng_below(&random, 2) == 0 && mutate_float(data, size, &random))
        return size;
    const size_t chosen = (size_t)rng_below(&random, (int32_t)size + 1);
    for (size_t at = SAVED_HEADER + SAVED_SECTION_HEADER; seed % 8 != 0 && at <= size && size <= max_size;) {
        const uint64_t stated = number_at(data + at - 8, 8);
        if (stated == 0 || stated > size - at)
            break;
        const size_t old = (size_t)stated, after = size - at - old;
        if (chosen < at + old) {
            memmove(data + max_size - after, data + at + old, after);
            /* A record that keeps its length is likelier to be read to its end. */
            const size_t fresh = LLVMFuzzerMutate(data + at, old, seed % 2 ? old : max_size - after - at);
            memmove(data + at + fresh, data + max_size - after, after);
            set_number_at(data + at - 8, 8, fresh);
            return at + fresh + after;
        }
        at += old + SAVED_SECTION_HEADER;
    }
    return LLVMFuzzerMutate(data, size, max_size);
}
