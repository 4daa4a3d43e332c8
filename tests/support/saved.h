/* Saved worlds in tests: making, comparing and forging them, and a small world that uses every feature. */
#ifndef GRAZE_TEST_SAVED_H
#define GRAZE_TEST_SAVED_H

#include "support/fixture.h"

/* The block is just so long, so that a sanitizer sees any access past it. Release it with free. */
typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

saved save_of(const graze_world *world);
saved copy_of_bytes(const void *bytes, size_t size);
graze_world *load_of(saved save);
void assert_saves_as(const graze_world *world, saved expected);

/* These follow docs/saving.md, and not the engine's own constants. */
enum { SAVED_HEADER = 24, SAVED_SECTION_HEADER = 16, SAVED_TRAILER = 8 };

uint64_t number_at(const uint8_t *at, int width);
void set_number_at(uint8_t *at, int width, uint64_t value);
/* Where the section's header starts; 0 if there is none. */
size_t section_of(saved save, const char *tag);
/* Makes the size and both checksums right again. */
void reseal(saved save);

/* The sample's bodies, by index. */
enum {
    SAMPLE_MAP,
    SAMPLE_RING,
    SAMPLE_SAME_RING,
    SAMPLE_PARTS,
    SAMPLE_LOOP,
    SAMPLE_RAIL,
    SAMPLE_LIFT,
    SAMPLE_RIDER,
    SAMPLE_RAM,
    SAMPLE_RAMMED,
    SAMPLE_BULLET,
    SAMPLE_BALL,
    SAMPLE_PILL,
    SAMPLE_GHOST,
    SAMPLE_ZONE,
    SAMPLE_LEAVER,
    SAMPLE_DESTROYED,
    SAMPLE_FREE,
    SAMPLE_SLOTS
};

/* Two updates in, and with changes since the second. tests/save/version_1.graze was saved from it. */
graze_world *sample_world(graze_world_def def);

#endif
