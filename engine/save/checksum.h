/* The checksum of a saved world. */
#ifndef GRAZE_SAVE_CHECKSUM_H
#define GRAZE_SAVE_CHECKSUM_H

#include "base/config.h"

/* XXH64 with a seed of 0. */
uint64_t graze_checksum(const uint8_t *bytes, size_t size);

#endif
