/* An update's events, against the difference of two sorted lists of pairs. */
#include "driver.h"

#include <stdlib.h>

static int order_pairs(model_pair p, model_pair q)
{
    const uint32_t left[] = {p.a.index, p.b.index, p.a.generation, p.b.generation};
    const uint32_t right[] = {q.a.index, q.b.index, q.a.generation, q.b.generation};
    for (int32_t i = 0; i < COUNT_OF(left); i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

static int order_events(const void *first, const void *second)
{
    const graze_event *p = first, *q = second;
    return order_pairs((model_pair){p->a, p->b}, (model_pair){q->a, q->b});
}

static uint64_t user_data_of(const model *m, graze_body handle)
{
    const model_body *body = model_find(m, handle);
    return body ? body->def.user_data : m->bodies[handle.index].departed_user;
}

typedef struct pair_list {
    const model_pair *items;
    int32_t count;
} pair_list;

/* The events must be the pairs of `these` that `those` lacks. */
static void check_difference(trial *t, const char *kind, const graze_event *events, int32_t count, pair_list these,
                             pair_list those)
{
    graze_event *sorted = model_resize(NULL, count, sizeof *sorted);
    for (int32_t i = 0; i < count; i++)
        sorted[i] = events[i];
    qsort(sorted, (size_t)count, sizeof *sorted, order_events);

    int32_t matched = 0;
    for (int32_t i = 0, k = 0; i < these.count && trial_is_sound(t); i++) {
        model_pair pair = these.items[i];
        while (k < those.count && order_pairs(those.items[k], pair) < 0)
            k++;
        if (k < those.count && order_pairs(those.items[k], pair) == 0)
            continue;
        graze_event due = {pair.a, pair.b, user_data_of(&t->model, pair.a), user_data_of(&t->model, pair.b)};
        if (EXPECT(t, matched < count && order_events(&sorted[matched], &due) == 0,
                   "the %s events go wrong at bodies %u and %u", kind, pair.a.index, pair.b.index))
            EXPECT(t, SAME_BITS(sorted[matched], due), "the %s event of bodies %u and %u has the wrong user data", kind,
                   pair.a.index, pair.b.index);
        matched++;
    }
    EXPECT(t, matched == count, "there are %d %s events, not %d", count, kind, matched);
    free(sorted);
}

void check_events(trial *t, const model_pair *pairs, int32_t count)
{
    graze_events events = graze_world_events(t->live.world);
    if (!t->def.world.track_events) {
        EXPECT(t, events.began_count == 0 && events.ended_count == 0, "there are events, though none are tracked");
        return;
    }
    pair_list now = {pairs, count}, before = {t->model.pairs, t->model.pair_count};
    check_difference(t, "begin", events.began, events.began_count, now, before);
    check_difference(t, "end", events.ended, events.ended_count, before, now);
}
