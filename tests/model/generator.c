/* Choices from a seed or from bytes. */
#include "generator.h"

#include "values.h"

generator generator_from_seed(uint64_t seed)
{
    return (generator){.state = scramble(seed)};
}

generator generator_from_bytes(const uint8_t *bytes, size_t size)
{
    return (generator){.bytes = bytes, .remaining = size};
}

generator generator_split(generator *from)
{
    if (!from->bytes)
        return generator_from_seed(from->state);
    size_t share = from->remaining / 3;
    from->remaining -= share;
    return generator_from_bytes(from->bytes + from->remaining, share);
}

bool generator_is_spent(const generator *d)
{
    return d->bytes && d->remaining == 0;
}

/* Small choices take few bytes, so that a fuzzer's mutations stay local. */
static uint32_t roll(generator *d, int width)
{
    if (!d->bytes)
        return (uint32_t)(scramble(++d->state * 0x9E3779B97F4A7C15u) >> 32);
    uint32_t value = 0;
    for (; width > 0 && d->remaining > 0; width--, d->remaining--)
        value = value << 8 | *d->bytes++;
    return value;
}

int32_t generator_below(generator *d, int32_t count)
{
    return (int32_t)(roll(d, count <= 256 ? 1 : 3) % (uint32_t)count);
}

bool generator_one_in(generator *d, int32_t count)
{
    return generator_below(d, count) == count - 1;
}

float generator_between(generator *d, float low, float high)
{
    float share = d->bytes ? (float)roll(d, 1) * 0x1p-8f : (float)(roll(d, 3) >> 8) * 0x1p-24f;
    return low + (high - low) * share;
}

graze_vec2 generator_point(generator *d, float reach)
{
    float x = generator_between(d, -reach, reach);
    return (graze_vec2){x, generator_between(d, -reach, reach)};
}
