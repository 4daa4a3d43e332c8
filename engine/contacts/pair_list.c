/* Finding a body's pairs, and replacing them. */
#include "contacts/pair_list.h"

enum {
    LOOKUP_COST = 16, /* of one body's pairs, in pairs that a scan goes through */
    MERGE_STEP = 8
};

graze_status graze_pairs_reserve(pair_list *list, memory *heap, int32_t room)
{
    if (room <= list->room)
        return GRAZE_OK;
    GRAZE_TRY(array_reserve(heap, list->settled.pairs, room));
    GRAZE_TRY(array_reserve(heap, list->fresh, room));
    GRAZE_TRY(array_reserve(heap, list->spare, room));
    /* Those in use grow now, or else a later update would allocate, which may be within the reserve. */
    slot_pair **optional[] = {&list->settled.reversed, &list->recent.pairs, &list->recent.reversed, &list->dropped};
    for (size_t i = 0; i < sizeof optional / sizeof *optional; i++)
        if (*optional[i])
            GRAZE_TRY(array_reserve(heap, *optional[i], room));
    list->room = room;
    return GRAZE_OK;
}

graze_status graze_pairs_reserve_reversed(pair_list *list, memory *heap)
{
    return array_reserve(heap, list->settled.reversed, list->room);
}

graze_status graze_pairs_reserve_edits(pair_list *list, memory *heap, int32_t slot_count)
{
    GRAZE_TRY(graze_pairs_reserve_reversed(list, heap));
    GRAZE_TRY(graze_set_reserve(&list->recent_slots, heap, slot_count));
    GRAZE_TRY(array_reserve(heap, list->recent.pairs, list->room));
    GRAZE_TRY(array_reserve(heap, list->recent.reversed, list->room));
    return array_reserve(heap, list->dropped, list->room);
}

void graze_pairs_release(pair_list *list, memory *heap)
{
    array_release(heap, list->settled.pairs);
    array_release(heap, list->settled.reversed);
    array_release(heap, list->recent.pairs);
    array_release(heap, list->recent.reversed);
    graze_set_release(&list->recent_slots, heap);
    array_release(heap, list->fresh);
    array_release(heap, list->dropped);
    array_release(heap, list->spare);
}

void graze_merge_pairs(slot_pair *pairs, const slot_pair *more, int32_t more_count)
{
    const int32_t total = array_count(pairs) + more_count;
    for (int32_t own = array_count(pairs); more_count > 0; more_count--) {
        const slot_pair last = more[more_count - 1];
        int32_t at = own;
        while (at >= MERGE_STEP && pairs[at - MERGE_STEP] > last)
            at -= MERGE_STEP;
        while (at > 0 && pairs[at - 1] > last)
            at--;
        if (at < own)
            memmove(pairs + at + more_count, pairs + at, (size_t)(own - at) * sizeof *pairs);
        pairs[at + more_count - 1] = last;
        own = at;
    }
    array_resize(pairs, total);
}

static void leave_all_settled(pair_list *list)
{
    array_resize(list->recent.pairs, 0);
    graze_set_clear(&list->recent_slots);
    shared_write(&list->settled.is_reversed, false);
    shared_write(&list->recent.is_reversed, false);
}

void graze_pairs_copy(pair_list *to, const pair_list *from)
{
    array_copy(to->settled.pairs, from->settled.pairs);
    graze_merge_pairs(to->settled.pairs, from->recent.pairs, array_count(from->recent.pairs));
    leave_all_settled(to);
}

static void reverse_pairs(slot_pair *to, const slot_pair *from, slot_pair *spare, const pair_sorter *sorter)
{
    int32_t count = array_count(from);
    for (int32_t i = 0; i < count; i++)
        to[i] = pair_reversed(from[i]);
    array_resize(to, count);
    graze_sort_pairs(to, spare, count, sorter);
}

const slot_pair *graze_pairs_reversed(pair_list *list, pair_part *part, const pair_sorter *sorter)
{
    if (shared_read(&part->is_reversed))
        return part->reversed;
    spin_lock_take(&list->lock);
    if (!shared_read(&part->is_reversed))
        reverse_pairs(part->reversed, part->pairs, list->spare, sorter);
    shared_write(&part->is_reversed, true);
    spin_lock_drop(&list->lock);
    return part->reversed;
}

/* Copies the pairs that have one of these slots, or else those that have none. `out` may be `pairs`. */
static void select_pairs(slot_pair *out, const slot_pair *pairs, const slot_set *slots, bool has_one)
{
    const uint64_t *words = slots->words;
    int32_t count = 0;
    for (int32_t i = 0, all = array_count(pairs); i < all; i++) {
        const slot_pair pair = out[count] = pairs[i];
        count += (words_have(words, pair_first(pair)) | words_have(words, pair_second(pair))) == has_one;
    }
    array_resize(out, count);
}

static void look_up_dropped(pair_list *list, const slot_set *awake, const pair_sorter *sorter)
{
    const slot_pair *pairs = list->settled.pairs, *reversed = graze_pairs_reversed(list, &list->settled, sorter);
    int32_t count = 0, all = array_count(pairs), as_first = 0, as_second = 0;
    bool is_sorted = true;
    EACH_WORD(word, awake)
    {
        for (uint64_t bits = awake->words[word] & ~list->recent_slots.words[word]; bits; bits &= bits - 1) {
            uint32_t slot = slot_in_word(word, bits);
            for (as_first = graze_seek_pair(pairs, as_first, pair_of_slots(slot, 0));
                 as_first < all && pair_first(pairs[as_first]) == slot; as_first++)
                list->dropped[count++] = pairs[as_first];
            for (as_second = graze_seek_pair(reversed, as_second, pair_of_slots(slot, 0));
                 as_second < all && pair_first(reversed[as_second]) == slot; as_second++) {
                if (set_contains(awake, pair_second(reversed[as_second])))
                    continue;
                list->dropped[count++] = pair_reversed(reversed[as_second]);
                is_sorted = false;
            }
        }
    }
    if (!is_sorted)
        graze_sort_pairs(list->dropped, list->spare, count, sorter);
    array_resize(list->dropped, count);
}

void graze_pairs_drop(pair_list *list, const slot_set *awake, const pair_sorter *sorter)
{
    const int32_t woken = graze_set_count(awake, NULL) - graze_set_count(awake, list->recent_slots.words);
    array_resize(list->dropped, 0);
    if (woken > array_count(list->settled.pairs) / LOOKUP_COST) {
        /* Keeping it up would cost more than making it again. */
        shared_write(&list->settled.is_reversed, false);
        select_pairs(list->dropped, list->settled.pairs, awake, true);
    } else if (woken > 0) {
        look_up_dropped(list, awake, sorter);
    }
    select_pairs(list->spare, list->recent.pairs, awake, true);
    graze_merge_pairs(list->dropped, list->spare, array_count(list->spare));
    array_resize(list->spare, 0);
}

static void splice_into(slot_pair *pairs, const slot_pair *dropped, const slot_pair *added, list_edit *edits)
{
    graze_plan_pair_edits(edits, pairs, dropped, added);
    graze_apply_pair_edits(edits, pairs, added);
}

void graze_pairs_splice(pair_list *list, const slot_set *awake, list_edit *edits, const pair_sorter *sorter)
{
    slot_pair *woken = list->dropped, *resting = list->recent.pairs;
    select_pairs(woken, woken, &list->recent_slots, false);
    select_pairs(resting, resting, awake, false);
    splice_into(list->settled.pairs, woken, resting, edits);
    if (shared_read(&list->settled.is_reversed)) {
        reverse_pairs(woken, woken, list->spare, sorter);
        reverse_pairs(resting, resting, list->spare, sorter);
        splice_into(list->settled.reversed, woken, resting, edits);
    }
    array_copy(list->recent.pairs, list->fresh);
    shared_write(&list->recent.is_reversed, false);
    graze_set_clear(&list->recent_slots);
    graze_set_add_all(&list->recent_slots, awake);
}

void graze_pairs_replace(pair_list *list)
{
    array_swap(list->settled.pairs, list->fresh);
    leave_all_settled(list);
}
