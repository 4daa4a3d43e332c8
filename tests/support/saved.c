/* Saving, loading and forging, for tests. */
#include "support/saved.h"

#include "save/checksum.h"

#include <stdlib.h>
#include <string.h>

saved save_of(const graze_world *world)
{
    saved save = {NULL, 0};
    assert_ok(graze_world_save(world, NULL, 0, &save.size));
    save.bytes = malloc(save.size);
    size_t written = 0;
    assert_ok(graze_world_save(world, save.bytes, save.size, &written));
    assert_int_equal(written, save.size);
    return save;
}

saved copy_of_bytes(const void *bytes, size_t size)
{
    saved copy = {malloc(size > 0 ? size : 1), size};
    memcpy(copy.bytes, bytes, size);
    return copy;
}

graze_world *load_of(saved save)
{
    graze_world *world = new_world();
    assert_ok(graze_world_load(world, save.bytes, save.size));
    return world;
}

void assert_saves_as(const graze_world *world, saved expected)
{
    saved now = save_of(world);
    assert_int_equal(now.size, expected.size);
    assert_memory_equal(now.bytes, expected.bytes, now.size);
    free(now.bytes);
}

uint64_t number_at(const uint8_t *at, int width)
{
    uint64_t value = 0;
    while (width > 0)
        value = value << 8 | at[--width];
    return value;
}

void set_number_at(uint8_t *at, int width, uint64_t value)
{
    for (int i = 0; i < width; i++, value >>= 8)
        at[i] = (uint8_t)value;
}

size_t section_of(saved save, const char *tag)
{
    size_t at = SAVED_HEADER;
    while (at < save.size - SAVED_TRAILER && memcmp(save.bytes + at, tag, 4) != 0)
        at += SAVED_SECTION_HEADER + (size_t)number_at(save.bytes + at + 8, 8);
    return at < save.size - SAVED_TRAILER ? at : 0;
}

void reseal(saved save)
{
    set_number_at(save.bytes + 12, 8, save.size);
    set_number_at(save.bytes + 20, 4, graze_checksum(save.bytes, 20));
    set_number_at(save.bytes + save.size - SAVED_TRAILER, 8, graze_checksum(save.bytes, save.size - SAVED_TRAILER));
}
