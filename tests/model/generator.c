/* Choices from a seed or from bytes. */
#include "generator.h"

#include "values.h"

dice dice_from_seed(uint64_t seed)
{
    return (dice){.state = scramble(seed)};
}

dice dice_from_bytes(const uint8_t *bytes, size_t size)
{
    return (dice){.bytes = bytes, .remaining = size};
}

dice dice_split(dice *from)
{
    if (!from->bytes)
        return dice_from_seed(from->state);
    size_t share = from->remaining / 3;
    from->remaining -= share;
    return dice_from_bytes(from->bytes + from->remaining, share);
}

bool dice_are_spent(const dice *d)
{
    return d->bytes && d->remaining == 0;
}

/* Small choices take few bytes, so that a fuzzer's mutations stay local. */
static uint32_t roll(dice *d, int width)
{
    if (!d->bytes)
        return (uint32_t)(scramble(++d->state * 0x9E3779B97F4A7C15u) >> 32);
    uint32_t value = 0;
    for (; width > 0 && d->remaining > 0; width--, d->remaining--)
        value = value << 8 | *d->bytes++;
    return value;
}

int32_t dice_below(dice *d, int32_t count)
{
    return (int32_t)(roll(d, count <= 256 ? 1 : 3) % (uint32_t)count);
}

bool dice_one_in(dice *d, int32_t count)
{
    return dice_below(d, count) == count - 1;
}

float dice_between(dice *d, float low, float high)
{
    float share = d->bytes ? (float)roll(d, 1) * 0x1p-8f : (float)(roll(d, 3) >> 8) * 0x1p-24f;
    return low + (high - low) * share;
}

graze_vec2 dice_point(dice *d, float reach)
{
    float x = dice_between(d, -reach, reach);
    return (graze_vec2){x, dice_between(d, -reach, reach)};
}
