/* Growable arrays. */
#include "base/array.h"
#include "support/testing.h"

TEST(growth_keeps_the_items_aligned_and_a_refusal_keeps_them_too)
{
    test_heap counted = {0, 0, 0};
    graze_allocator allocator = test_allocator(&counted);
    memory heap;
    assert_ok(graze_memory_init(&heap, &allocator));
    int32_t *items = NULL;
    for (int32_t i = 0; i < 10000; i++) {
        assert_ok(array_reserve_more(&heap, items, 1));
        array_push(items, i);
        assert_int_equal((uintptr_t)items % MEMORY_ALIGNMENT, 0);
    }
    assert_in_range(counted.allocations, 2, 32);

    counted.fail_at = counted.allocations + 1;
    assert_int_equal(array_reserve(&heap, items, 1000000), GRAZE_ERROR_OUT_OF_MEMORY);
    assert_int_equal(array_reserve(&heap, items, SIZE_MAX / 2), GRAZE_ERROR_OUT_OF_MEMORY);
    assert_int_equal(array_count(items), 10000);
    for (int32_t i = 0; i < array_count(items); i++)
        assert_int_equal(items[i], i);
    assert_int_equal(heap.bytes, counted.bytes);
    array_release(&heap, items);
    assert_int_equal(counted.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growth_keeps_the_items_aligned_and_a_refusal_keeps_them_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
