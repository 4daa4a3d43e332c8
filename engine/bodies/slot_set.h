/* A set of slots, as a bit for each. A second level of bits says which words are in use, so going through a set costs
 * what it holds. */
#ifndef GRAZE_SLOT_SET_H
#define GRAZE_SLOT_SET_H

#include "base/array.h"
#include "base/number.h"

enum { WORD_SLOTS = 64 };

typedef struct slot_set {
    uint64_t *words, *used;
    int32_t first_used, last_used; /* while it has any, `used` is zero outside these */
    bool has_any;                  /* false only if it is empty */
} slot_set;

static inline int32_t words_for(int32_t bit_count)
{
    return (bit_count + WORD_SLOTS - 1) / WORD_SLOTS;
}
static inline uint64_t slot_bit(uint32_t slot)
{
    return UINT64_C(1) << slot % WORD_SLOTS;
}
static inline bool words_have(const uint64_t *words, uint32_t slot)
{
    return words[slot / WORD_SLOTS] >> slot % WORD_SLOTS & 1;
}
static inline void words_put(uint64_t *words, uint32_t slot, bool is_in)
{
    words[slot / WORD_SLOTS] = (words[slot / WORD_SLOTS] & ~slot_bit(slot)) | (is_in ? slot_bit(slot) : 0);
}
/* The lowest of some bits of a word. */
static inline uint32_t slot_in_word(int32_t word, uint64_t bits)
{
    return (uint32_t)(word * WORD_SLOTS + lowest_bit(bits));
}

static inline void set_add_word(slot_set *set, int32_t word, uint64_t bits)
{
    set->words[word] |= bits;
    const int32_t group = word / WORD_SLOTS;
    set->used[group] |= slot_bit((uint32_t)word);
    set->first_used = set->has_any ? min_int(set->first_used, group) : group;
    set->last_used = set->has_any ? max_int(set->last_used, group) : group;
    set->has_any = true;
}
static inline void set_add(slot_set *set, uint32_t slot)
{
    set_add_word(set, (int32_t)(slot / WORD_SLOTS), slot_bit(slot));
}
static inline bool set_contains(const slot_set *set, uint32_t slot)
{
    return words_have(set->words, slot);
}

/* The first word in use from `word` on; -1 if there is none. */
static inline int32_t set_next_word(const slot_set *set, int32_t word)
{
    word = max_int(word, set->first_used * WORD_SLOTS);
    uint64_t from = UINT64_MAX << word % WORD_SLOTS;
    for (int32_t i = word / WORD_SLOTS; set->has_any && i <= set->last_used; i++, from = UINT64_MAX)
        if (set->used[i] & from)
            return i * WORD_SLOTS + lowest_bit(set->used[i] & from);
    return -1;
}

#define EACH_WORD(word, set)                                                                                           \
    for (int32_t word = set_next_word(set, 0); (word) >= 0; (word) = set_next_word(set, (word) + 1))

graze_status graze_set_reserve(slot_set *set, memory *heap, int32_t slot_count);
void graze_set_release(slot_set *set, memory *heap);
void graze_set_clear(slot_set *set);
/* `to` has room for them. */
void graze_set_add_all(slot_set *to, const slot_set *from);

/* These take the slots whose bits are set in `among` too, unless that is NULL. The list is in order. */
int32_t graze_set_count(const slot_set *set, const uint64_t *among);
int32_t graze_set_list(const slot_set *set, const uint64_t *among, uint32_t *out);

#endif
