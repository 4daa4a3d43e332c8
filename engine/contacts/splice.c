/* Planning and making the edits of a list of pairs, or of contacts. */
#include "contacts/splice.h"

#include "contacts/manifolds.h"

typedef struct sorted_list {
    const void *items;
    int32_t count;
    bool has_contacts;
} sorted_list;

GRAZE_INLINE slot_pair pair_at(sorted_list list, int32_t index)
{
    if (index >= list.count)
        return NO_PAIR;
    return list.has_contacts ? contact_pair((const graze_contact *)list.items + index)
                             : ((const slot_pair *)list.items)[index];
}

GRAZE_INLINE int32_t seek_in_list(sorted_list list, int32_t from, slot_pair pair)
{
    int32_t step = 1;
    for (; pair_at(list, from + step - 1) < pair; step *= 2)
        from += step;
    while ((step /= 2) > 0)
        from += pair_at(list, from + step - 1) < pair ? step : 0;
    return from;
}

int32_t graze_seek_pair(const slot_pair *list, int32_t from, slot_pair pair)
{
    return seek_in_list((sorted_list){list, array_count(list), false}, from, pair);
}

int32_t graze_seek_contact(const graze_contact *list, int32_t from, slot_pair pair)
{
    return seek_in_list((sorted_list){list, array_count(list), true}, from, pair);
}

GRAZE_INLINE void plan_edits(list_edit *edits, sorted_list old, sorted_list dropped, sorted_list fresh)
{
    list_edit edit = {{0, 0}, {0, 0}};
    array_resize(edits, 0);
    for (int32_t next_dropped = 0; next_dropped < dropped.count || edit.fresh.end < fresh.count;) {
        slot_pair gone = pair_at(dropped, next_dropped), added = pair_at(fresh, edit.fresh.end),
                  pair = gone < added ? gone : added;
        next_dropped += gone == pair;
        if (pair_at(old, edit.old.end) < pair) {
            array_push(edits, edit);
            edit.old.begin = edit.old.end = seek_in_list(old, edit.old.end, pair);
            edit.fresh.begin = edit.fresh.end;
        }
        while (pair_at(old, edit.old.end) == pair)
            edit.old.end++;
        while (pair_at(fresh, edit.fresh.end) == pair)
            edit.fresh.end++;
    }
    array_push(edits, edit);
}

void graze_plan_pair_edits(list_edit *edits, const slot_pair *list, const slot_pair *dropped, const slot_pair *fresh)
{
    plan_edits(edits, (sorted_list){list, array_count(list), false},
               (sorted_list){dropped, array_count(dropped), false}, (sorted_list){fresh, array_count(fresh), false});
}

void graze_plan_contact_edits(list_edit *edits, const graze_contact *list, const slot_pair *dropped,
                              const graze_contact *fresh)
{
    plan_edits(edits, (sorted_list){list, array_count(list), true}, (sorted_list){dropped, array_count(dropped), false},
               (sorted_list){fresh, array_count(fresh), true});
}

static int32_t edit_growth(const list_edit *edit)
{
    return (edit->fresh.end - edit->fresh.begin) - (edit->old.end - edit->old.begin);
}

int32_t graze_edits_growth(const list_edit *edits)
{
    int32_t growth = 0;
    for (int32_t i = 0; i < array_count(edits); i++)
        growth += edit_growth(&edits[i]);
    return growth;
}

typedef struct list_splice {
    const list_edit *edits;
    char *items;
    int32_t count; /* before the edits */
    ptrdiff_t item_size;
} list_splice;

/* The items between an edit and the next. */
static index_range kept_after(const list_splice *list, int32_t index)
{
    const list_edit *edits = list->edits;
    return (index_range){edits[index].old.end,
                         index + 1 < array_count(edits) ? edits[index + 1].old.begin : list->count};
}

static void shift_kept(const list_splice *list, int32_t index, int32_t shift)
{
    const index_range kept = kept_after(list, index);
    if (kept.begin < kept.end)
        memmove(list->items + (kept.begin + shift) * list->item_size, list->items + kept.begin * list->item_size,
                (size_t)((kept.end - kept.begin) * list->item_size));
}

/* The new list starts `shift` places on. Stretches that move down go first to last, and those that move up last to
 * first, so none lands on one that waits. */
static void make_edits(const list_splice *list, const char *fresh, int32_t shift)
{
    const list_edit *edits = list->edits;
    for (int32_t i = 0; i < array_count(edits); i++) {
        shift += edit_growth(&edits[i]);
        if (shift < 0)
            shift_kept(list, i, shift);
    }
    for (int32_t i = array_count(edits) - 1; i >= 0; i--) {
        if (shift > 0)
            shift_kept(list, i, shift);
        shift -= edit_growth(&edits[i]);
    }
    for (const list_edit *edit = edits; edit < edits + array_count(edits); shift += edit_growth(edit++))
        if (edit->fresh.begin < edit->fresh.end)
            memcpy(list->items + (edit->old.begin + shift) * list->item_size,
                   fresh + edit->fresh.begin * list->item_size,
                   (size_t)((edit->fresh.end - edit->fresh.begin) * list->item_size));
}

void graze_apply_pair_edits(const list_edit *edits, slot_pair *list, const slot_pair *fresh)
{
    make_edits(&(list_splice){edits, (char *)list, array_count(list), sizeof *list}, (const char *)fresh, 0);
    array_resize(list, array_count(list) + graze_edits_growth(edits));
}

/* Where the new list must start, for its longest kept stretch to stay put. */
static int32_t shift_that_spares_most(const list_splice *list)
{
    int32_t longest = 0, best = 0;
    for (int32_t i = 0, shift = 0; i < array_count(list->edits); i++) {
        const index_range kept = kept_after(list, i);
        shift -= edit_growth(&list->edits[i]);
        best = kept.end - kept.begin > longest ? shift : best;
        longest = max_int(longest, kept.end - kept.begin);
    }
    return best;
}

void graze_apply_contact_edits(const list_edit *edits, graze_contact **list, const graze_contact *fresh)
{
    if (!*list)
        return;
    const list_splice splice = {edits, (char *)*list, array_count(*list), sizeof **list};
    const int32_t count = splice.count + graze_edits_growth(edits), capacity = array_whole_capacity(*list);
    const int32_t headroom = array_headroom(*list);
    int32_t shift = shift_that_spares_most(&splice);
    if (headroom + shift < 0 || headroom + shift + count > capacity)
        shift = (capacity - count) / 2 - headroom;
    make_edits(&splice, (const char *)fresh, shift);
    graze_array_restart(list, *list + shift, count, headroom + shift, capacity);
}
