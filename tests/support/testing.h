/* What every test starts from: cmocka, the public interface, a few assertions and seeded numbers. */
#ifndef GRAZE_TESTING_H
#define GRAZE_TESTING_H

#include <graze/graze.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* It would show as a pass of the whole program: see needs.h. */
#undef skip

/* Defines a test that needs no state. */
#define TEST(name)                                                                                                     \
    static void name##_body(void);                                                                                     \
    static void name(void **state)                                                                                     \
    {                                                                                                                  \
        (void)state;                                                                                                   \
        name##_body();                                                                                                 \
    }                                                                                                                  \
    static void name##_body(void)

#define assert_ok(call) assert_int_equal(call, GRAZE_OK)
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_vec_near(value, expected_x, expected_y, tolerance)                                                      \
    check_vec_near(value, expected_x, expected_y, tolerance, __FILE__, __LINE__)

/* Fails on NaN too. */
void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_vec_near(graze_vec2 value, double x, double y, double tolerance, const char *file, int line);

static inline graze_vec2 xy(float x, float y)
{
    return (graze_vec2){x, y};
}

typedef struct rng {
    uint64_t state; /* the seed, to begin with */
} rng;

uint64_t rng_next(rng *random);
/* In [0, count). */
int32_t rng_below(rng *random, int32_t count);
float rng_between(rng *random, float low, float high);
bool one_in(rng *random, int32_t count);

/* `usual` times the environment's GRAZE_TEST_EFFORT, for longer runs. */
int32_t case_count(int32_t usual);

/* Counts what is held, and can fail one chosen allocation. */
typedef struct test_heap {
    int64_t allocations; /* asked for so far */
    int64_t fail_at;     /* the allocation that fails, counting from 1; 0: none */
    size_t bytes;        /* held now */
} test_heap;

graze_allocator test_allocator(test_heap *heap);

/* Makes something and releases it, with each allocation failing in turn, and asserts that nothing is left. */
void fail_each_allocation_of(graze_status (*make)(graze_allocator allocator));

#endif
