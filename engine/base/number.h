/* Small operations on numbers and bits, with the same result on every processor. */
#ifndef GRAZE_NUMBER_H
#define GRAZE_NUMBER_H

#include "base/config.h"

#include <math.h>
#include <string.h>

/* The largest relative error of one float32 operation. A float step is one to two of these. */
#define FLOAT_ROUNDING 0x1p-24f

/* Not fminf and fmaxf, whose treatment of -0 is left to the platform. */
static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}
static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}
static inline double min_double(double a, double b)
{
    return a < b ? a : b;
}
static inline double max_double(double a, double b)
{
    return a > b ? a : b;
}
static inline int32_t min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}
static inline int32_t max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline double clamp_double(double value, double low, double high)
{
    return min_double(max_double(value, low), high);
}

static inline int sign_of(double value)
{
    return (value > 0) - (value < 0);
}

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float bits_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `bits` is not zero. */
static inline int32_t lowest_bit(uint64_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctzll(bits);
#else
    int32_t index = 0;
    while (!(bits >> index & 1))
        index++;
    return index;
#endif
}

/* `bits` is not zero. */
static inline int32_t highest_bit(uint32_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return 31 - __builtin_clz(bits);
#else
    int32_t index = 0;
    while (bits >>= 1)
        index++;
    return index;
#endif
}

static inline int32_t count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* Folds a value into a hash. For a given hash, different values give different results. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    uint64_t mixed = (hash ^ value) * 0x9E3779B97F4A7C15u + 1;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93u;
    return mixed ^ mixed >> 29;
}

/* Hashes an array of 32-bit values of any type. */
static inline uint64_t hash_words(uint64_t hash, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = hash_mix(hash, word);
    }
    return hash;
}

#endif
