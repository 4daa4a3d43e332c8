/* The header and the checksum around a saved world's sections. No version may change them, so that every release can
 * tell newer bytes from damaged ones. */
#ifndef GRAZE_SAVE_ENVELOPE_H
#define GRAZE_SAVE_ENVELOPE_H

#include "save/bytes.h"

enum { SAVE_HEADER_SIZE = 24, SAVE_TRAILER_SIZE = 8 };

/* Fills in both, around sections that have been written. `size` is of it all. */
void graze_seal_envelope(uint8_t *bytes, size_t size);
/* Checks them, and gives a reader of the sections. */
graze_status graze_open_envelope(const uint8_t *bytes, size_t size, byte_reader *sections);

#endif
