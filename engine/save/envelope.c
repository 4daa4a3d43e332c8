/* Sealing a saved world, and naming what is wrong with one. */
#include "save/envelope.h"

#include "save/checksum.h"

enum { SAVE_VERSION = 1 };
enum { VERSION_AT = 8, SIZE_AT = 12, HEADER_CHECK_AT = 20 };

/* As in PNG, the odd bytes catch a file that was handled as text. */
static const uint8_t save_magic[VERSION_AT] = {0x89, 'G', 'R', 'A', 'Z', 'E', '\r', '\n'};

/* The header has its own, so that a damaged size does not pass for a cut. */
static uint32_t header_check(const uint8_t *bytes)
{
    return (uint32_t)graze_checksum(bytes, HEADER_CHECK_AT);
}

void graze_seal_envelope(uint8_t *bytes, size_t size)
{
    memcpy(bytes, save_magic, sizeof save_magic);
    encode_number(bytes + VERSION_AT, SAVE_VERSION, 4);
    encode_number(bytes + SIZE_AT, size, 8);
    encode_number(bytes + HEADER_CHECK_AT, header_check(bytes), 4);
    encode_number(bytes + size - SAVE_TRAILER_SIZE, graze_checksum(bytes, size - SAVE_TRAILER_SIZE), 8);
}

graze_status graze_open_envelope(const uint8_t *bytes, size_t size, byte_reader *sections)
{
    if (memcmp(bytes, save_magic, size < sizeof save_magic ? size : sizeof save_magic) != 0)
        return GRAZE_ERROR_NOT_SAVED_WORLD;
    if (size < SAVE_HEADER_SIZE + SAVE_TRAILER_SIZE)
        return GRAZE_ERROR_TRUNCATED;
    if (decode_number(bytes + HEADER_CHECK_AT, 4) != header_check(bytes))
        return GRAZE_ERROR_DAMAGED;
    const uint64_t stated_size = decode_number(bytes + SIZE_AT, 8), version = decode_number(bytes + VERSION_AT, 4);
    if (size < stated_size)
        return GRAZE_ERROR_TRUNCATED;
    const size_t checked = size - SAVE_TRAILER_SIZE;
    if (size > stated_size || decode_number(bytes + checked, 8) != graze_checksum(bytes, checked))
        return GRAZE_ERROR_DAMAGED;
    if (version != SAVE_VERSION)
        return version > SAVE_VERSION ? GRAZE_ERROR_NEWER_FORMAT : GRAZE_ERROR_INCONSISTENT;
    *sections = (byte_reader){bytes + SAVE_HEADER_SIZE, checked - SAVE_HEADER_SIZE, false};
    return GRAZE_OK;
}
