/* When a neighbour list is made, and how it gives a frame's pairs. */
#include "contacts/neighbours.h"

/* Of a box's shorter side. A crowd then has about a quarter more pairs. */
#define SKIN_SHARE (1.0f / 16)
/* Pairs a body. With fewer, the update that makes a list would take more than twice as long as those that use it. */
#define DENSE_CROWD 1.5f

enum {
    SMALLEST_CROWD = 64,
    LEAST_AGE = 12,      /* a list must promise to last so many updates, */
    PAUSE = 32,          /* and after one that did not last half of that, there is none for so many */
    BODIES_A_STRAY = 32, /* at least */
    RETEST_GRAIN = 8192
};

graze_status graze_neighbours_reserve(neighbour_list *list, memory *heap, int32_t slot_count, int32_t pair_count)
{
    GRAZE_TRY(array_zeros(heap, list->reaches, slot_count + MAX_LANES));
    return array_reserve(heap, list->pairs, pair_count + MAX_LANES);
}

void graze_neighbours_release(neighbour_list *list, memory *heap)
{
    array_release(heap, list->pairs);
    array_release(heap, list->reaches);
}

static float skin_of(graze_aabb box)
{
    return SKIN_SHARE * min_float(box.max.x - box.min.x, box.max.y - box.min.y);
}

static float median_of_sample(float values[MOTION_SAMPLE])
{
    for (int32_t i = 1; i < MOTION_SAMPLE; i++) {
        float value = values[i];
        int32_t hole = i;
        for (; hole > 0 && values[hole - 1] > value; hole--)
            values[hole] = values[hole - 1];
        values[hole] = value;
    }
    return values[MOTION_SAMPLE / 2];
}

/* Static bodies are not checked against their reaches, so there is none beside those. */
static graze_vec2 drift_of_sample(const neighbour_list *list, const body_store *store)
{
    if (store->totals.statics > 0)
        return (graze_vec2){0, 0};
    float x[MOTION_SAMPLE], y[MOTION_SAMPLE];
    for (int32_t i = 0; i < MOTION_SAMPLE; i++) {
        x[i] = store->shapes.bounds[list->sample_slots[i]].min.x - list->sample_boxes[i].min.x;
        y[i] = store->shapes.bounds[list->sample_slots[i]].min.y - list->sample_boxes[i].min.y;
    }
    return (graze_vec2){median_of_sample(x), median_of_sample(y)};
}

static bool sample_is_slow(const neighbour_list *list, const body_store *store)
{
    const graze_vec2 drift = drift_of_sample(list, store);
    for (int32_t i = 0; i < MOTION_SAMPLE; i++) {
        graze_aabb before = list->sample_boxes[i], now = store->shapes.bounds[list->sample_slots[i]];
        now = (graze_aabb){{now.min.x - drift.x, now.min.y - drift.y}, {now.max.x - drift.x, now.max.y - drift.y}};
        if (!box_holds(box_grow(before, skin_of(before) / LEAST_AGE), now))
            return false;
    }
    return true;
}

static void take_sample(neighbour_list *list, const body_store *store, const slot_pair *pairs)
{
    for (int32_t i = 0; i < MOTION_SAMPLE; i++) {
        slot_pair pair = pairs[(int64_t)array_count(pairs) * i / MOTION_SAMPLE];
        uint32_t slot = words_have(store->loose, pair_second(pair)) ? pair_second(pair) : pair_first(pair);
        list->sample_slots[i] = slot;
        list->sample_boxes[i] = store->shapes.bounds[slot];
    }
}

bool graze_neighbours_would_pay(neighbour_list *list, const body_store *store, const slot_pair *last_pairs)
{
    if (list->is_made)
        return false;
    list->age = min_int(list->age + 1, 0);
    const int32_t loose = store->totals.loose;
    bool is_worth_watching =
        list->age == 0 && loose >= SMALLEST_CROWD && (float)array_count(last_pairs) >= DENSE_CROWD * (float)loose;
    bool pays = is_worth_watching && list->has_sample && sample_is_slow(list, store);
    list->has_sample = is_worth_watching;
    if (is_worth_watching)
        take_sample(list, store, last_pairs);
    /* In case it cannot be made. */
    list->age = pays ? -PAUSE : list->age;
    return pays;
}

void graze_neighbours_reach(neighbour_list *list, const body_store *store)
{
    const grid_source source = store_grid_source(store);
    const slot_set *awake = &store->changed[AWAKE];
    EACH_WORD(word, awake)
    for (uint64_t bits = awake->words[word]; bits; bits &= bits - 1) {
        graze_aabb box = source_box(&source, slot_in_word(word, bits));
        list->reaches[slot_in_word(word, bits)] = box_grow(box, max_float(skin_of(box), 0));
    }
}

static void pad_neighbours(slot_pair *pairs)
{
    memset(pairs + array_count(pairs), 0, MAX_LANES * sizeof *pairs);
}

void graze_neighbours_take(neighbour_list *list, body_store *store, const slot_pair *pairs)
{
    array_copy(list->pairs, pairs);
    pad_neighbours(list->pairs);
    graze_set_clear(&store->strays);
    list->is_made = true;
    list->age = 0;
    list->edit_count = store->edit_count;
}

static void find_strays(const neighbour_list *list, body_store *store, escape_kernel *find_escapes)
{
    const grid_source source = store_grid_source(store);
    const graze_vec2 drift = drift_of_sample(list, store);
    const slot_set *awake = &store->changed[AWAKE];
    /* A later slot has been made since. */
    const int32_t slot_count = min_int(store_slot_count(store), array_count(list->reaches) - MAX_LANES);
    EACH_WORD(word, awake)
    {
        const int32_t first = word * WORD_SLOTS;
        uint64_t strays = awake->words[word] & ~store->loose[word];
        if (store->loose[word] && first < slot_count)
            strays |= store->loose[word] & find_escapes(&source, list->reaches, drift, (uint32_t)first,
                                                        min_int(slot_count - first, WORD_SLOTS));
        if (strays)
            set_add_word(&store->strays, word, strays);
    }
}

static void take_strays_off(slot_pair *pairs, const uint64_t *strays)
{
    int32_t kept = 0;
    for (int32_t i = 0, count = array_count(pairs); i < count; i++) {
        slot_pair pair = pairs[i];
        if (!(words_have(strays, pair_first(pair)) | words_have(strays, pair_second(pair))))
            pairs[kept++] = pair;
    }
    array_resize(pairs, kept);
    pad_neighbours(pairs);
}

typedef struct stray_search {
    const body_store *store;
    uint32_t slot;
    graze_aabb box;
    slot_pair *found;
    int32_t count;
    int32_t visits_left; /* so that it neither overflows nor costs more than it saves */
} stray_search;

static bool pair_with_stray(void *context, uint32_t other, graze_aabb box)
{
    stray_search *search = context;
    const body_store *store = search->store;
    const uint32_t slot = search->slot;
    bool is_others_to_find = other <= slot && set_contains(&store->strays, other);
    if (!is_others_to_find && box_meets(box, search->box) &&
        filters_meet(&store->filters[slot], &store->filters[other]))
        search->found[search->count++] = slot < other ? pair_of_slots(slot, other) : pair_of_slots(other, slot);
    return --search->visits_left > 0;
}

/* Lists the pairs that have a stray, and counts them. -1 if there may be more than `most`, which is not 0. */
static int32_t find_stray_pairs(const body_view *bodies, slot_pair *out, int32_t most)
{
    const body_store *store = bodies->store;
    const grid_source source = store_grid_source(store);
    stray_search search = {.store = store, .visits_left = most};
    search.found = out;
    EACH_WORD(word, &store->strays)
    for (uint64_t bits = store->strays.words[word] & store->enabled[word]; bits; bits &= bits - 1) {
        search.slot = slot_in_word(word, bits);
        search.box = source_box(&source, search.slot);
        body_filter filter = filter_for(store, NULL, true);
        graze_filter_narrow(&filter, store, search.slot);
        if (!graze_search_box(bodies, &filter, search.box, pair_with_stray, &search))
            return -1;
    }
    return search.count;
}

typedef struct retest_job {
    grid_source source;
    retest_kernel *kernel;
    const slot_pair *pairs;
    slot_pair *out;
    int32_t task_count, kept[MAX_TASKS];
} retest_job;

static void retest_task(void *context, int32_t task)
{
    retest_job *job = context;
    index_range share = task_share(array_count(job->pairs), task, job->task_count);
    job->kept[task] =
        job->kernel(&job->source, job->pairs + share.begin, share.end - share.begin, job->out + share.begin);
}

static void retest_neighbours(const slot_pair *pairs, const contact_setting *setting, slot_pair *out)
{
    retest_job job;
    job.source = store_grid_source(setting->bodies.store);
    job.kernel = setting->bodies.kernels->retest.pairs;
    job.pairs = pairs;
    job.out = out;
    job.task_count = jobs_split(setting->jobs, array_count(pairs), RETEST_GRAIN);
    jobs_run(setting->jobs, retest_task, &job, job.task_count);
    int32_t count = job.kept[0];
    for (int32_t task = 1; task < job.task_count; count += job.kept[task++])
        memmove(out + count, out + task_share(array_count(pairs), task, job.task_count).begin,
                (size_t)job.kept[task] * sizeof *out);
    array_resize(out, count);
}

/* Takes those that `pairs` has out of `more`, and counts the rest. Both are sorted. */
static int32_t keep_unlisted(const slot_pair *pairs, slot_pair *more, int32_t more_count)
{
    int32_t kept = 0;
    for (int32_t i = 0, at = 0; i < more_count; i++) {
        at = graze_seek_pair(pairs, at, more[i]);
        if (at == array_count(pairs) || pairs[at] != more[i])
            more[kept++] = more[i];
    }
    return kept;
}

static bool list_pairs_by_neighbours(neighbour_list *list, const contact_setting *setting, body_store *store,
                                     pair_list *out)
{
    find_strays(list, store, setting->bodies.kernels->retest.escapes);
    if (graze_set_count(&store->strays, NULL) > store->totals.loose / BODIES_A_STRAY)
        return false;
    /* An edit may have ruled a listed pair out. A move cannot. */
    if (list->edit_count != store->edit_count)
        take_strays_off(list->pairs, store->strays.words);
    list->edit_count = store->edit_count;

    int32_t count = find_stray_pairs(&setting->bodies, out->spare, array_count(list->pairs) / 4 + 1);
    if (count < 0)
        return false;
    const pair_sorter sorter = sorter_for(&setting->bodies, ON_THIS_THREAD);
    graze_sort_pairs(out->spare, out->fresh, count, &sorter);
    retest_neighbours(list->pairs, setting, out->fresh);
    count = keep_unlisted(out->fresh, out->spare, count);
    if (array_count(out->fresh) + count > out->room)
        return false;
    graze_merge_pairs(out->fresh, out->spare, count);
    return true;
}

bool graze_neighbours_find_pairs(neighbour_list *list, const contact_setting *setting, body_store *store,
                                 pair_list *out)
{
    if (!list->is_made)
        return false;
    if (list_pairs_by_neighbours(list, setting, store, out)) {
        list->age = min_int(list->age + 1, LEAST_AGE);
        return true;
    }
    neighbours_forget(list);
    list->age = list->age < LEAST_AGE / 2 ? -PAUSE : 0;
    return false;
}
