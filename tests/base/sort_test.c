/* Sorting, and keeping the first few. */
#include "base/sort.h"
#include "support/testing.h"

enum { ITEMS = 200 };

static bool smaller(const void *a, const void *b)
{
    return *(const int32_t *)a < *(const int32_t *)b;
}

/* The numbers below ITEMS, since 77 shares no factor with it. */
static int32_t shuffled(int32_t i)
{
    return (i * 77 + 31) % ITEMS;
}

TEST(a_shortlist_keeps_the_first_items_in_order_and_counts_them_all)
{
    for (int32_t capacity = 0; capacity <= ITEMS + 1; capacity++) {
        int32_t kept[ITEMS + 2];
        kept[capacity] = -1;
        shortlist list = {.items = kept, .item_size = sizeof *kept, .before = smaller, .capacity = capacity};
        for (int32_t i = 0; i < ITEMS; i++)
            graze_shortlist_offer(&list, &(int32_t){shuffled(i)});
        graze_shortlist_finish(&list);
        assert_int_equal(list.offered, ITEMS);
        assert_int_equal(kept[capacity], -1);
        for (int32_t i = 0; i < capacity && i < ITEMS; i++)
            assert_int_equal(kept[i], i);
    }
}

TEST(sorting_keeps_equal_items)
{
    int32_t items[ITEMS];
    for (int32_t i = 0; i < ITEMS; i++)
        items[i] = shuffled(i) / 4;
    graze_sort(items, ITEMS, sizeof *items, smaller);
    for (int32_t i = 0; i < ITEMS; i++)
        assert_int_equal(items[i], i / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortlist_keeps_the_first_items_in_order_and_counts_them_all),
        cmocka_unit_test(sorting_keeps_equal_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
