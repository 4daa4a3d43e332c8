/* Writing and reading little-endian numbers, at any alignment. */
#ifndef GRAZE_SAVE_BYTES_H
#define GRAZE_SAVE_BYTES_H

#include "bodies/store.h"

#include <graze/world.h>

/* Compilers do not always see that the shifts below are one load or store. */
#if defined(_MSC_VER) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
enum { IS_LITTLE_ENDIAN = true };
#else
enum { IS_LITTLE_ENDIAN = false };
#endif

GRAZE_INLINE void encode_number(uint8_t *at, uint64_t value, const size_t width)
{
    if (IS_LITTLE_ENDIAN) {
        memcpy(at, &value, width);
        return;
    }
    for (size_t i = 0; i < width; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

GRAZE_INLINE uint64_t decode_number(const uint8_t *at, const size_t width)
{
    uint64_t value = 0;
    if (IS_LITTLE_ENDIAN) {
        memcpy(&value, at, width);
        return value;
    }
    for (size_t i = 0; i < width; i++)
        value |= (uint64_t)at[i] << 8 * i;
    return value;
}

/* Without bytes it only counts, so that one piece of code both measures and writes. */
typedef struct byte_writer {
    uint8_t *bytes;
    uint64_t size;
} byte_writer;

GRAZE_INLINE void put_number(byte_writer *out, uint64_t value, const size_t width)
{
    if (out->bytes)
        encode_number(out->bytes + out->size, value, width);
    out->size += width;
}

GRAZE_INLINE void put_u8(byte_writer *out, uint32_t value)
{
    put_number(out, value, 1);
}

GRAZE_INLINE void put_u16(byte_writer *out, uint32_t value)
{
    put_number(out, value, 2);
}

GRAZE_INLINE void put_u32(byte_writer *out, uint32_t value)
{
    put_number(out, value, 4);
}

GRAZE_INLINE void put_u64(byte_writer *out, uint64_t value)
{
    put_number(out, value, 8);
}

GRAZE_INLINE void put_i32(byte_writer *out, int32_t value)
{
    put_u32(out, (uint32_t)value);
}

GRAZE_INLINE void put_float(byte_writer *out, float value)
{
    put_u32(out, float_bits(value));
}

GRAZE_INLINE void put_vec2(byte_writer *out, graze_vec2 value)
{
    put_float(out, value.x);
    put_float(out, value.y);
}

GRAZE_INLINE void put_points(byte_writer *out, const graze_vec2 *points, int32_t count)
{
    if (!out->bytes) {
        out->size += 8 * (uint64_t)count;
        return;
    }
    for (int32_t i = 0; i < count; i++)
        put_vec2(out, points[i]);
}

GRAZE_INLINE void put_rotation(byte_writer *out, graze_rotation rotation)
{
    put_vec2(out, (graze_vec2){rotation.cosine, rotation.sine});
}

GRAZE_INLINE void put_pose(byte_writer *out, shape_pose pose)
{
    put_vec2(out, pose.position);
    put_rotation(out, pose.rotation);
}

GRAZE_INLINE void put_handle(byte_writer *out, graze_body body)
{
    put_u32(out, body.index);
    put_u32(out, body.generation);
}

/* Past its end it reads zeros. That, or a value that is not allowed, spoils it for good. So a record is read straight
 * through, and reader_status is asked once before anything is done with it. */
typedef struct byte_reader {
    const uint8_t *at;
    size_t left;
    bool is_spoilt;
} byte_reader;

static inline graze_status reader_status(const byte_reader *in)
{
    return in->is_spoilt ? GRAZE_ERROR_INCONSISTENT : GRAZE_OK;
}

static inline void reader_expect(byte_reader *in, bool condition)
{
    in->is_spoilt |= !condition;
}

/* NULL if there are fewer. */
GRAZE_INLINE const uint8_t *take_bytes(byte_reader *in, uint64_t count)
{
    if (GRAZE_UNLIKELY(count > in->left)) {
        in->is_spoilt = true;
        return NULL;
    }
    const uint8_t *first = in->at;
    in->at += (size_t)count;
    in->left -= (size_t)count;
    return first;
}

GRAZE_INLINE uint64_t take_number(byte_reader *in, const size_t width)
{
    const uint8_t *at = take_bytes(in, width);
    return at ? decode_number(at, width) : 0;
}

GRAZE_INLINE uint32_t take_u32(byte_reader *in)
{
    return (uint32_t)take_number(in, 4);
}

GRAZE_INLINE uint64_t take_u64(byte_reader *in)
{
    return take_number(in, 8);
}

/* A number from `least` to `most`; `least` if it is not. */
GRAZE_INLINE int32_t take_within(byte_reader *in, const size_t width, int32_t least, int32_t most)
{
    int64_t value = (int64_t)take_number(in, width);
    bool is_within = value >= least && value <= most;
    reader_expect(in, is_within);
    return is_within ? (int32_t)value : least;
}

/* Of up to `most` records that follow. The bytes must be there, so that a count alone claims no memory. */
static inline int32_t take_count(byte_reader *in, int32_t most, size_t least_record_size)
{
    int32_t count = take_within(in, 4, 0, most);
    bool are_there = (size_t)count <= in->left / least_record_size;
    reader_expect(in, are_there);
    return are_there ? count : 0;
}

/* Refuses any bit that is not `known`. */
GRAZE_INLINE uint32_t take_flags(byte_reader *in, const size_t width, uint32_t known)
{
    uint32_t flags = (uint32_t)take_number(in, width);
    reader_expect(in, (flags & ~known) == 0);
    return flags;
}

/* No larger in size than `limit`, and so never NaN. */
GRAZE_INLINE float take_float(byte_reader *in, float limit)
{
    float value = bits_float(take_u32(in));
    reader_expect(in, fabsf(value) <= limit);
    return value;
}

GRAZE_INLINE float take_length(byte_reader *in)
{
    float length = take_float(in, GRAZE_MAX_COORDINATE);
    reader_expect(in, length >= 0);
    return length;
}

GRAZE_INLINE graze_vec2 take_vec2(byte_reader *in, float limit)
{
    float x = take_float(in, limit);
    return (graze_vec2){x, take_float(in, limit)};
}

static inline void take_points(byte_reader *in, graze_vec2 *points, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        points[i] = take_vec2(in, GRAZE_MAX_COORDINATE);
}

GRAZE_INLINE graze_rotation take_rotation(byte_reader *in)
{
    graze_vec2 axis = take_vec2(in, FLT_MAX);
    graze_rotation rotation = {axis.x, axis.y};
    reader_expect(in, check_rotation(rotation) == GRAZE_OK);
    return rotation;
}

static inline shape_pose take_past_pose(byte_reader *in)
{
    graze_vec2 position = take_vec2(in, MAX_PAST_COORDINATE);
    return (shape_pose){position, take_rotation(in)};
}

/* Of a body that lives, or once did, in one of so many slots. */
GRAZE_INLINE graze_body take_handle(byte_reader *in, int32_t slot_count)
{
    uint32_t index = (uint32_t)take_within(in, 4, 0, slot_count - 1);
    graze_body body = {index, take_u32(in)};
    reader_expect(in, body.generation & 1);
    return body;
}

#endif
