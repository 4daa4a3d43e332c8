/* Finding a body's pairs, and replacing them. */
#include "contacts/pair_list.h"

enum { LOOKUP_COST = 16 }; /* of one body's pairs, in pairs that a scan goes through */

graze_status graze_pairs_reserve(pair_list *list, memory *heap, int32_t room)
{
    if (room <= list->room)
        return GRAZE_OK;
    GRAZE_TRY(array_reserve(heap, list->pairs, room));
    GRAZE_TRY(array_reserve(heap, list->fresh, room));
    GRAZE_TRY(array_reserve(heap, list->spare, room));
    list->room = room;
    return GRAZE_OK;
}

graze_status graze_pairs_reserve_reversed(pair_list *list, memory *heap)
{
    return array_reserve(heap, list->reversed, list->room);
}

graze_status graze_pairs_reserve_edits(pair_list *list, memory *heap)
{
    GRAZE_TRY(graze_pairs_reserve_reversed(list, heap));
    return array_reserve(heap, list->dropped, list->room);
}

void graze_pairs_release(pair_list *list, memory *heap)
{
    array_release(heap, list->pairs);
    array_release(heap, list->reversed);
    array_release(heap, list->fresh);
    array_release(heap, list->dropped);
    array_release(heap, list->spare);
}

void graze_pairs_copy(pair_list *to, const pair_list *from)
{
    array_copy(to->pairs, from->pairs);
    shared_write(&to->is_reversed, false);
}

static void reverse_pairs(slot_pair *to, const slot_pair *from, slot_pair *spare, const pair_sorter *sorter)
{
    int32_t count = array_count(from);
    for (int32_t i = 0; i < count; i++)
        to[i] = pair_reversed(from[i]);
    array_resize(to, count);
    graze_sort_pairs(to, spare, count, sorter);
}

const slot_pair *graze_pairs_reversed(pair_list *list, const pair_sorter *sorter)
{
    if (shared_read(&list->is_reversed))
        return list->reversed;
    spin_lock_take(&list->lock);
    if (!shared_read(&list->is_reversed))
        reverse_pairs(list->reversed, list->pairs, list->spare, sorter);
    shared_write(&list->is_reversed, true);
    spin_lock_drop(&list->lock);
    return list->reversed;
}

static int32_t scan_for_dropped(const pair_list *list, const uint64_t *words)
{
    const slot_pair *pairs = list->pairs;
    slot_pair *dropped = list->dropped;
    int32_t count = 0;
    for (int32_t i = 0, all = array_count(pairs); i < all; i++) {
        dropped[count] = pairs[i];
        count += words_have(words, pair_first(pairs[i])) | words_have(words, pair_second(pairs[i]));
    }
    return count;
}

static int32_t look_up_dropped(pair_list *list, const slot_set *slots, const pair_sorter *sorter)
{
    const slot_pair *pairs = list->pairs, *reversed = graze_pairs_reversed(list, sorter);
    int32_t count = 0, all = array_count(pairs), as_first = 0, as_second = 0;
    bool is_sorted = true;
    EACH_WORD(word, slots)
    {
        for (uint64_t bits = slots->words[word]; bits; bits &= bits - 1) {
            uint32_t slot = slot_in_word(word, bits);
            for (as_first = graze_seek_pair(pairs, as_first, pair_of_slots(slot, 0));
                 as_first < all && pair_first(pairs[as_first]) == slot; as_first++)
                list->dropped[count++] = pairs[as_first];
            for (as_second = graze_seek_pair(reversed, as_second, pair_of_slots(slot, 0));
                 as_second < all && pair_first(reversed[as_second]) == slot; as_second++) {
                if (set_contains(slots, pair_second(reversed[as_second])))
                    continue;
                list->dropped[count++] = pair_reversed(reversed[as_second]);
                is_sorted = false;
            }
        }
    }
    if (!is_sorted)
        graze_sort_pairs(list->dropped, list->spare, count, sorter);
    return count;
}

void graze_pairs_drop(pair_list *list, const slot_set *slots, int32_t slot_count, const pair_sorter *sorter)
{
    bool scans = slot_count > array_count(list->pairs) / LOOKUP_COST;
    /* Keeping it up would cost more than making it again. */
    if (scans)
        shared_write(&list->is_reversed, false);
    array_resize(list->dropped, scans ? scan_for_dropped(list, slots->words) : look_up_dropped(list, slots, sorter));
}

/* Most pairs that were dropped have been found again. */
static void remove_common_pairs(slot_pair *a, slot_pair *b)
{
    int32_t count_a = array_count(a), count_b = array_count(b), i = 0, k = 0, kept_a = 0, kept_b = 0;
    while (i < count_a && k < count_b) {
        slot_pair first = a[kept_a] = a[i], second = b[kept_b] = b[k];
        kept_a += first < second;
        kept_b += second < first;
        i += first <= second;
        k += second <= first;
    }
    while (i < count_a)
        a[kept_a++] = a[i++];
    while (k < count_b)
        b[kept_b++] = b[k++];
    array_resize(a, kept_a);
    array_resize(b, kept_b);
}

static void splice_into(slot_pair *pairs, const pair_list *list, list_edit *edits)
{
    graze_plan_pair_edits(edits, pairs, list->dropped, list->fresh);
    graze_apply_pair_edits(edits, pairs, list->fresh);
}

void graze_pairs_splice(pair_list *list, list_edit *edits, const pair_sorter *sorter)
{
    remove_common_pairs(list->dropped, list->fresh);
    splice_into(list->pairs, list, edits);
    if (!shared_read(&list->is_reversed))
        return;
    reverse_pairs(list->dropped, list->dropped, list->spare, sorter);
    reverse_pairs(list->fresh, list->fresh, list->spare, sorter);
    splice_into(list->reversed, list, edits);
}

void graze_pairs_replace(pair_list *list)
{
    array_swap(list->pairs, list->fresh);
    shared_write(&list->is_reversed, false);
}
