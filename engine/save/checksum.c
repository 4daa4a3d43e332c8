/* Yann Collet's XXH64. Any language has it, so other tools can check and write saved worlds, and without tables or
 * special instructions it is several times as fast as a CRC. */
#include "save/checksum.h"

#include "save/bytes.h"

#define XXH_PRIME_1 UINT64_C(0x9E3779B185EBCA87)
#define XXH_PRIME_2 UINT64_C(0xC2B2AE3D27D4EB4F)
#define XXH_PRIME_3 UINT64_C(0x165667B19E3779F9)
#define XXH_PRIME_4 UINT64_C(0x85EBCA77C2B2AE63)
#define XXH_PRIME_5 UINT64_C(0x27D4EB2F165667C5)

enum { STRIPE_SIZE = 32 }; /* a word for each of four sums */

static inline uint64_t rotate_bits(uint64_t bits, int count)
{
    return bits << count | bits >> (64 - count);
}

static inline uint64_t absorb_word(uint64_t sum, uint64_t word)
{
    return rotate_bits(sum + word * XXH_PRIME_2, 31) * XXH_PRIME_1;
}

static uint64_t sum_stripes(const uint8_t *at, const uint8_t *end)
{
    uint64_t a = XXH_PRIME_1 + XXH_PRIME_2, b = XXH_PRIME_2, c = 0, d = 0 - XXH_PRIME_1;
    for (; at < end; at += STRIPE_SIZE) {
        a = absorb_word(a, decode_number(at, 8));
        b = absorb_word(b, decode_number(at + 8, 8));
        c = absorb_word(c, decode_number(at + 16, 8));
        d = absorb_word(d, decode_number(at + 24, 8));
    }
    const uint64_t sums[] = {a, b, c, d};
    uint64_t all = rotate_bits(a, 1) + rotate_bits(b, 7) + rotate_bits(c, 12) + rotate_bits(d, 18);
    for (int i = 0; i < 4; i++)
        all = (all ^ absorb_word(0, sums[i])) * XXH_PRIME_1 + XXH_PRIME_4;
    return all;
}

uint64_t graze_checksum(const uint8_t *bytes, size_t size)
{
    const uint8_t *end = bytes + size, *at = end - size % STRIPE_SIZE;
    uint64_t sum = (size >= STRIPE_SIZE ? sum_stripes(bytes, at) : XXH_PRIME_5) + size;
    for (; end - at >= 8; at += 8)
        sum = rotate_bits(sum ^ absorb_word(0, decode_number(at, 8)), 27) * XXH_PRIME_1 + XXH_PRIME_4;
    for (; end - at >= 4; at += 4)
        sum = rotate_bits(sum ^ decode_number(at, 4) * XXH_PRIME_1, 23) * XXH_PRIME_2 + XXH_PRIME_3;
    for (; at < end; at++)
        sum = rotate_bits(sum ^ *at * XXH_PRIME_5, 11) * XXH_PRIME_1;
    sum = (sum ^ sum >> 33) * XXH_PRIME_2;
    sum = (sum ^ sum >> 29) * XXH_PRIME_3;
    return sum ^ sum >> 32;
}
