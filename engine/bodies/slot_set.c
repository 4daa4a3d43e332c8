/* Whole sets of slots. */
#include "bodies/slot_set.h"

graze_status graze_set_reserve(slot_set *set, memory *heap, int32_t slot_count)
{
    GRAZE_TRY(array_zeros(heap, set->words, words_for(slot_count)));
    return array_zeros(heap, set->used, words_for(words_for(slot_count)));
}

void graze_set_release(slot_set *set, memory *heap)
{
    array_release(heap, set->words);
    array_release(heap, set->used);
}

void graze_set_clear(slot_set *set)
{
    for (int32_t i = set->first_used; set->has_any && i <= set->last_used; i++)
        for (; set->used[i]; set->used[i] &= set->used[i] - 1)
            set->words[slot_in_word(i, set->used[i])] = 0;
    set->has_any = false;
}

void graze_set_add_all(slot_set *to, const slot_set *from)
{
    EACH_WORD(word, from)
    if (from->words[word])
        set_add_word(to, word, from->words[word]);
}

int32_t graze_set_count(const slot_set *set, const uint64_t *among)
{
    int32_t count = 0;
    EACH_WORD(word, set)
    count += count_bits(set->words[word] & (among ? among[word] : UINT64_MAX));
    return count;
}

int32_t graze_set_list(const slot_set *set, const uint64_t *among, uint32_t *out)
{
    int32_t count = 0;
    EACH_WORD(word, set)
    for (uint64_t bits = set->words[word] & (among ? among[word] : UINT64_MAX); bits; bits &= bits - 1)
        out[count++] = slot_in_word(word, bits);
    return count;
}
