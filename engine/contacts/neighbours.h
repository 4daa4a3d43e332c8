/* A neighbour list (Verlet, 1967), for a dense crowd that moves slowly within itself.
 *
 * Each box is grown by a skin, and the pairs of those reaches are found and sorted once. For as long as the boxes stay
 * within them, a frame's candidates are those of the listed pairs whose boxes meet, and need no search and no sort.
 *
 * The crowd may travel as a whole. Subtracting one drift from all boxes is monotone in float32, so two that meet still
 * do, and so do their reaches. A body that has left its reach or has been edited is a stray. It looks for its pairs in
 * the grid. Too many strays end the list.
 *
 * It gives the very pairs that a search would, so it is no part of a world's state.
 */
#ifndef GRAZE_NEIGHBOURS_H
#define GRAZE_NEIGHBOURS_H

#include "contacts/manifolds.h"
#include "contacts/pair_list.h"

enum { MOTION_SAMPLE = 15 };

typedef struct neighbour_list {
    slot_pair *pairs;    /* sorted */
    graze_aabb *reaches; /* by slot */
    /* Some bodies, and their boxes when the list was made, or else at the last update. */
    uint32_t sample_slots[MOTION_SAMPLE];
    graze_aabb sample_boxes[MOTION_SAMPLE];
    bool is_made, has_sample;
    int32_t age;         /* in updates; while negative, none is made */
    uint64_t edit_count; /* the store's, when strays were last taken off the list */
} neighbour_list;

graze_status graze_neighbours_reserve(neighbour_list *list, memory *heap, int32_t slot_count, int32_t pair_count);
void graze_neighbours_release(neighbour_list *list, memory *heap);

/* For when bodies have moved that the next update will not find awake. */
static inline void neighbours_forget(neighbour_list *list)
{
    list->is_made = list->has_sample = false;
}

/* Whether a new list would pay, after an update that had these pairs. Every loose body is awake. */
bool graze_neighbours_would_pay(neighbour_list *list, const body_store *store, const slot_pair *last_pairs);
/* Gives the awake bodies their reaches. */
void graze_neighbours_reach(neighbour_list *list, const body_store *store);
/* Takes the sorted pairs of those reaches. */
void graze_neighbours_take(neighbour_list *list, body_store *store, const slot_pair *pairs);

/* Fills in the fresh pairs, from bodies that are all filed. False if there is no list, or it has come to its end. */
bool graze_neighbours_find_pairs(neighbour_list *list, const contact_setting *setting, body_store *store,
                                 pair_list *out);

#endif
