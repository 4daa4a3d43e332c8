/* Assertions, seeded numbers and a counting allocator for the tests. */
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void check_near(double value, double expected, double tolerance, const char *file, int line)
{
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", value, tolerance, expected);
    _fail(file, line);
}

void check_vec_near(graze_vec2 value, double x, double y, double tolerance, const char *file, int line)
{
    check_near(value.x, x, tolerance, file, line);
    check_near(value.y, y, tolerance, file, line);
}

uint64_t rng_next(rng *random)
{
    random->state = random->state * 6364136223846793005u + 1442695040888963407u;
    uint64_t mixed = (random->state ^ random->state >> 32) * 0xD6E8FEB86659FD93u;
    return mixed ^ mixed >> 32;
}

int32_t rng_below(rng *random, int32_t count)
{
    return (int32_t)(rng_next(random) % (uint64_t)count);
}

float rng_between(rng *random, float low, float high)
{
    return low + (high - low) * ((float)(rng_next(random) >> 40) * 0x1p-24f);
}

static void *counted_allocate(void *user, size_t size, size_t alignment)
{
    test_heap *heap = user;
    if (++heap->allocations == heap->fail_at)
        return NULL;
    void *block = aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    if (!block)
        return NULL;
    heap->bytes += size;
    /* Nothing may rely on fresh memory being zero. */
    return memset(block, 0xA5, size);
}

static void counted_release(void *user, void *block, size_t size)
{
    test_heap *heap = user;
    heap->bytes -= size;
    free(block);
}

graze_allocator test_allocator(test_heap *heap)
{
    return (graze_allocator){counted_allocate, counted_release, heap};
}

void fail_each_allocation_of(graze_status (*make)(graze_allocator allocator))
{
    for (int64_t failing = 1;; failing++) {
        test_heap heap = {.fail_at = failing};
        graze_status status = make(test_allocator(&heap));
        assert_int_equal(heap.bytes, 0);
        assert_int_equal(status, heap.allocations < failing ? GRAZE_OK : GRAZE_ERROR_OUT_OF_MEMORY);
        if (status == GRAZE_OK)
            return;
    }
}

int32_t case_count(int32_t usual)
{
    const char *effort = getenv("GRAZE_TEST_EFFORT");
    int32_t count = effort ? (int32_t)ceil(usual * strtod(effort, NULL)) : usual;
    if (count < 1)
        fail_msg("GRAZE_TEST_EFFORT=%s leaves no case to run: give a number above 0", effort);
    return count;
}

bool one_in(rng *random, int32_t count)
{
    return rng_below(random, count) == 0;
}
