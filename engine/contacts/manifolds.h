/* From sorted pairs of bodies to their contacts, in the same order. */
#ifndef GRAZE_MANIFOLDS_H
#define GRAZE_MANIFOLDS_H

#include "base/collect.h"
#include "bodies/search.h"
#include "narrow/queue.h"

static inline slot_pair contact_pair(const graze_contact *contact)
{
    return pair_of_slots(contact->a.index, contact->b.index);
}

/* The order of the contacts of one pair of bodies. */
static inline int piece_order(const graze_contact *p, const graze_contact *q)
{
    if (p->piece_a != q->piece_a || p->piece_b != q->piece_b)
        return p->piece_a < q->piece_a || (p->piece_a == q->piece_a && p->piece_b < q->piece_b) ? -1 : 1;
    uint32_t first = flip_point_id(p->manifold.points[0].id) >> PART_SHIFT,
             second = flip_point_id(q->manifold.points[0].id) >> PART_SHIFT;
    return (first > second) - (first < second);
}

static inline pair_sorter sorter_for(const body_view *bodies, const job_system *jobs)
{
    return (pair_sorter){bodies->kernels->sort, jobs, store_slot_count(bodies->store)};
}

static inline void start_body_queue(pair_queue *queue, const body_view *bodies, result_sink *sink, void *context)
{
    graze_queue_start(queue, bodies->kernels->narrow, &bodies->store->shapes, store_margins(bodies->store), sink,
                      context);
}

/* False if the queue has been stopped. */
static inline bool queue_body_pairs(pair_queue *queue, const body_store *store, const slot_pair *pairs, int32_t count)
{
    return graze_queue_slots(queue, pairs, count, store->filters);
}

/* The cap of a world that has set none, as world.h gives it. */
enum { CONTACT_CAP_A_BODY = 8, LEAST_CONTACT_CAP = 1 << 20 };

/* What finding contacts works on and with. */
typedef struct contact_setting {
    body_view bodies;
    memory *heap;
    const job_system *jobs;
    page_pool *pages;
    int32_t max_contacts;
    bool skip_touching;
    bool is_within_reserve; /* so nothing but the contacts may make it allocate */
} contact_setting;

/* Replaces the list. OUT_OF_RANGE past the setting's most. */
graze_status graze_find_manifolds(const contact_setting *setting, const slot_pair *pairs, graze_contact **out,
                                  int64_t *exact_pairs);

#endif
