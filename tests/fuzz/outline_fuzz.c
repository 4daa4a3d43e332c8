/* A libFuzzer target: cuts an outline, and aborts unless the exact reference agrees.
 *
 * The first byte picks how coordinates are read, and the second an allocation to fail. Then come points,
 * with a marker between rings. */
#include "support/outline_judge.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_POINTS = 64, MAX_RINGS = 8, NEXT_RING = 0xFF };

/* On lattices most outlines are degenerate; rounding leaves them nearly so. */
enum { TINY_LATTICE, LATTICE, ROUNDED_LATTICE, MIXED_SIZES, ANY_BITS, ENCODINGS };

static graze_vec2 read_point(int encoding, const uint8_t *data)
{
    static const float sizes[16] = {-1e9f,  -16777216, -3, -1,           -1e-20f, -0x1p-149f, -0.0f, 0,
                                    1e-38f, 0.1f,      1,  1 + 0x1p-23f, 2,       3,          1e8f,  1e9f};
    int x = data[0] & 15, y = data[0] >> 4;
    graze_vec2 point;
    switch (encoding) {
    case TINY_LATTICE:
        return (graze_vec2){(float)(x % 5), (float)(y % 5)};
    case LATTICE:
        return (graze_vec2){(float)x, (float)y};
    case ROUNDED_LATTICE:
        return (graze_vec2){0.8f * (float)x - 0.6f * (float)y, 0.6f * (float)x + 0.8f * (float)y};
    case MIXED_SIZES:
        return (graze_vec2){sizes[x], sizes[y]};
    default:
        memcpy(&point, data, sizeof point);
        return point;
    }
}

static loops read_rings(int encoding, const uint8_t *data, size_t size, graze_vec2 *points, int32_t *sizes)
{
    size_t width = encoding == ANY_BITS ? sizeof *points : 1;
    loops rings = {points, sizes, 1};
    for (size_t at = 0, count = 0; at + width <= size && count < MAX_POINTS; at += width) {
        if (data[at] == NEXT_RING && rings.count < MAX_RINGS) {
            rings.count++;
        } else {
            points[count++] = read_point(encoding, &data[at]);
            sizes[rings.count - 1]++;
        }
    }
    return rings;
}

/* `user` counts down to the allocation that fails. */
static void *failing_allocate(void *user, size_t size, size_t alignment)
{
    int *countdown = user;
    return --*countdown == 0 ? NULL : aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void failing_release(void *user, void *block, size_t size)
{
    (void)user, (void)size;
    free(block);
}

static const char *judge_any(loops rings, const outline_answer *answer, bool ran_out)
{
    for (int32_t i = 0, count = loops_point_count(rings); i < count; i++) {
        graze_vec2 point = rings.points[i];
        if (fabsf(point.x) <= GRAZE_MAX_COORDINATE && fabsf(point.y) <= GRAZE_MAX_COORDINATE)
            continue;
        graze_status due = isfinite(point.x) && isfinite(point.y) ? GRAZE_ERROR_OUT_OF_RANGE : GRAZE_ERROR_NOT_FINITE;
        return answer->status == due && answer->fault.index == i ? NULL : "a bad point is not blamed";
    }
    if (ran_out)
        return answer->status == GRAZE_ERROR_OUT_OF_MEMORY ? NULL : "a failed allocation is not reported";
    return outline_judge(rings, answer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    graze_vec2 points[MAX_POINTS] = {{0, 0}};
    int32_t sizes[MAX_RINGS] = {0};
    loops rings = read_rings(data[0] % ENCODINGS, data + 2, size - 2, points, sizes);

    int countdown = data[1] + 1;
    graze_allocator allocator = {failing_allocate, failing_release, &countdown};
    outline_answer answer = outline_answer_of(rings, &allocator);
    const char *wrong = judge_any(rings, &answer, countdown <= 0);
    outline_answer_release(&answer);
    if (wrong) {
        fprintf(stderr, "status %d: %s\n", answer.status, wrong);
        abort();
    }
    return 0;
}
