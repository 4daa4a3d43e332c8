/* The contacts of one body. Those that start with it are adjacent, and the reversed pairs lead to the rest. */
#include "contacts/contacts.h"

static graze_contact turned_contact(graze_contact c)
{
    c = (graze_contact){c.b, c.a, c.piece_b, c.piece_a, c.flags, c.manifold};
    c.manifold.normal = point_negate(c.manifold.normal);
    for (int32_t i = 0; i < c.manifold.point_count; i++)
        c.manifold.points[i].id = flip_point_id(c.manifold.points[i].id);
    return c;
}

/* A part's pairs whose second slot is one body's, reversed. */
typedef struct pair_span {
    const slot_pair *pairs;
    index_range left;
} pair_span;

static pair_span pairs_ending_in(pair_list *list, pair_part *part, uint32_t slot, const pair_sorter *sorter)
{
    const slot_pair *reversed = graze_pairs_reversed(list, part, sorter);
    const int32_t begin = graze_seek_pair(reversed, 0, pair_of_slots(slot, 0));
    return (pair_span){reversed, {begin, graze_seek_pair(reversed, begin, pair_of_slots(slot + 1, 0))}};
}

static slot_pair first_of_span(const pair_span *own)
{
    return own->left.begin < own->left.end ? own->pairs[own->left.begin] : NO_PAIR;
}

int32_t graze_contacts_of(contact_list *list, graze_body body, graze_contact *out, int32_t capacity,
                          const pair_sorter *sorter)
{
    pair_span settled = pairs_ending_in(&list->pairs, &list->pairs.settled, body.index, sorter);
    pair_span recent = pairs_ending_in(&list->pairs, &list->pairs.recent, body.index, sorter);
    const slot_pair own = pair_of_slots(body.index, 0);
    const graze_contact *items = list->items;
    int32_t count = 0, at = 0, end = array_count(items);
    while (first_of_span(&settled) != first_of_span(&recent)) {
        pair_span *next = first_of_span(&settled) < first_of_span(&recent) ? &settled : &recent;
        slot_pair pair = pair_reversed(next->pairs[next->left.begin++]);
        for (at = graze_seek_contact(items, at, pair); at < end && contact_pair(&items[at]) == pair; at++)
            if (same_body(items[at].b, body) && count++ < capacity)
                out[count - 1] = turned_contact(items[at]);
    }
    for (at = graze_seek_contact(items, at, own); at < end && same_body(items[at].a, body); at++)
        if (count++ < capacity)
            out[count - 1] = items[at];
    return count;
}
