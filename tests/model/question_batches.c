/* Batches of casts and queries, against the same ones asked one by one. */
#include "driver.h"

/* The most is enough for the world's threads to share. */
enum { FEW_ITEMS = 4, MOST_ITEMS = 72, BATCH_FORMS = 3, MOST_BODIES = 4 };

typedef struct question_batch {
    graze_filter filter;
    const graze_filter *given; /* that, or NULL */
    form forms[BATCH_FORMS];
    graze_shape_query items[MOST_ITEMS];
    int32_t count;
} question_batch;

/* A filter has room for two bodies, so an item skips one only if the batch leaves the second free. */
static void pick_questions(trial *t, question_batch *b)
{
    generator *d = &t->questions;
    b->filter = (graze_filter){0};
    b->given = pick_question_filter(t, d, &b->filter);
    b->count = generator_below(d, 1 + (generator_one_in(d, 4) ? MOST_ITEMS : FEW_ITEMS));
    graze_transform places[BATCH_FORMS];
    for (int32_t i = 0; i < BATCH_FORMS; i++)
        places[i] = pick_placement(t, d, &b->forms[i]);
    for (int32_t i = 0; i < b->count; i++) {
        graze_shape_query *item = &b->items[i];
        *item = (graze_shape_query){.shape = form_shape(&b->forms[i % BATCH_FORMS]), .at = places[i % BATCH_FORMS]};
        item->at.position = pick_point(t, d);
        item->translation = pick_translation(t, d, item->at.position);
        if (b->filter.also_skip.generation == 0)
            item->skip = pick_handle(t, d);
    }
}

static graze_filter filter_of_item(const question_batch *b, int32_t index)
{
    graze_filter filter = b->filter;
    if (filter.also_skip.generation == 0)
        filter.also_skip = b->items[index].skip;
    return filter;
}

static void check_ray_batch(trial *t, const question_batch *b)
{
    graze_ray rays[MOST_ITEMS];
    graze_hit hits[MOST_ITEMS], alone;
    for (int32_t i = 0; i < b->count; i++)
        rays[i] = (graze_ray){b->items[i].at.position, b->items[i].translation};
    if (!EXPECT_OK(t,
                   graze_world_cast_ray_batch(t->live.world, b->count ? rays : NULL, b->count, b->given, hits, NULL)))
        return;
    for (int32_t i = 0; i < b->count; i++)
        if (EXPECT_OK(t, graze_world_cast_ray(t->live.world, rays[i].origin, rays[i].translation, b->given, &alone)))
            EXPECT(t, same_hit(hits[i], alone), "ray %d of a batch differs from the same ray alone", i);
}

static void check_cast_batch(trial *t, const question_batch *b)
{
    graze_hit hits[MOST_ITEMS], alone;
    if (!EXPECT_OK(t, graze_world_cast_shape_batch(t->live.world, b->items, b->count, b->given, hits, NULL)))
        return;
    for (int32_t i = 0; i < b->count; i++) {
        const graze_shape_query *item = &b->items[i];
        const graze_filter filter = filter_of_item(b, i);
        if (EXPECT_OK(t,
                      graze_world_cast_shape(t->live.world, item->shape, item->at, item->translation, &filter, &alone)))
            EXPECT(t, same_hit(hits[i], alone), "cast %d of a batch differs from the same cast alone", i);
    }
}

static void check_query_batch(trial *t, const question_batch *b)
{
    graze_body found[MOST_ITEMS * MOST_BODIES] = {{0, 0}};
    int32_t counts[MOST_ITEMS], capacity = generator_below(&t->questions, MOST_BODIES + 1);
    if (!EXPECT_OK(t, graze_world_query_shape_batch(t->live.world, b->items, b->count, b->given,
                                                    capacity > 0 ? found : NULL, capacity, counts, NULL)))
        return;
    for (int32_t i = 0; i < b->count; i++) {
        const graze_filter filter = filter_of_item(b, i);
        graze_body alone[MOST_BODIES] = {{0, 0}};
        int32_t count = -1;
        EXPECT_OK(t, graze_world_query_shape(t->live.world, b->items[i].shape, b->items[i].at, &filter, alone, capacity,
                                             &count));
        EXPECT(t,
               count == counts[i] &&
                   same_bytes(alone, found + (ptrdiff_t)i * capacity, (size_t)capacity * sizeof *alone),
               "query %d of a batch differs from the same query alone", i);
    }
}

void ask_in_batches(trial *t)
{
    static void (*const kinds[])(trial *, const question_batch *) = {check_ray_batch, check_cast_batch,
                                                                     check_query_batch};
    question_batch b;
    pick_questions(t, &b);
    kinds[generator_below(&t->questions, COUNT_OF(kinds))](t, &b);
}
