/* From the restless bodies to the links of a crowd, through the same grid and kernels as contacts. */
#include "character/separate.h"
#include "contacts/candidates.h"
#include "contacts/contacts.h"

enum {
    LINK_GRAIN = 512,
    PAIR_BLOCK = 256,
    MOST_PAIRS_A_BODY = 64 /* on average; past that, nearly all are on one spot */
};

/* These are shares of the smaller body's half size. */
/* Bodies are parted to this gap. If they were parted only until they touch, a crowd would come ever nearer to rest and
 * never reach it. */
#define CROWD_GAP (1.0f / 64)
/* A neighbour this near is kept in view, so that a push goes on through it, and not into it. */
#define CROWD_MARGIN (1.0f / 3)
/* Two bodies are in a heap if they overlap by this much, and their middles are this near. */
#define CROWD_HEAP 0.5f

static float crowd_margin(const body_store *store, uint32_t slot)
{
    return words_have(store->loose, slot) ? CROWD_MARGIN * half_longer_side(store->shapes.bounds[slot]) : 0;
}

/* Files the restless bodies with their crowd margins, for one search only. Returns their first level. */
static int32_t lift_restless(crowd_scratch *scratch, body_index *index, index_setting filing)
{
    body_store *store = filing.store;
    const slot_set *restless = &store->changed[RESTLESS];
    for (int32_t i = graze_set_list(restless, store->enabled, scratch->slots) - 1; i >= 0; i--)
        scratch->margins[scratch->slots[i]] = crowd_margin(store, scratch->slots[i]);
    if (graze_set_count(&store->changed[UNFILED], restless->words) < graze_set_count(&store->changed[UNFILED], NULL))
        graze_index_prepare(index, &filing);
    graze_set_add_all(&store->changed[UNFILED], restless);
    filing.lifted_margins = scratch->margins;
    return graze_index_lift(index, &filing, restless);
}

static graze_status list_crowd_pairs(crowd_scratch *scratch, const contact_setting *setting, int32_t first_level)
{
    const body_store *store = setting->bodies.store;
    int32_t most = MOST_PAIRS_A_BODY * min_int(store->totals.bodies, GRAZE_MAX_CONTACTS / MOST_PAIRS_A_BODY);
    candidate_search search = {.bodies = setting->bodies,
                               .jobs = setting->jobs,
                               .first_level = first_level,
                               .out = scratch->pairs,
                               .room = min_int(array_capacity(scratch->pairs), array_capacity(scratch->spare)),
                               .most = max_int(max_int(most, setting->max_contacts), 1 << 20)};
    int32_t count = graze_find_candidates(&search).listed;
    if (count > search.most)
        return GRAZE_ERROR_OUT_OF_RANGE;
    if (count > search.room) {
        array_resize(scratch->pairs, 0);
        GRAZE_TRY(array_reserve(setting->heap, scratch->pairs, count + count / 4));
        GRAZE_TRY(array_reserve(setting->heap, scratch->spare, count + count / 4));
        search.out = scratch->pairs;
        search.room = count;
        graze_find_candidates(&search);
    }
    array_resize(scratch->pairs, count);
    const pair_sorter sorter = sorter_for(&setting->bodies, setting->jobs);
    graze_sort_pairs(scratch->pairs, scratch->spare, count, &sorter);
    return GRAZE_OK;
}

static void give_margins_to_resting(crowd_scratch *scratch, const body_store *store)
{
    const slot_set *restless = &store->changed[RESTLESS];
    if (graze_set_count(restless, store->loose) == store->totals.loose)
        return;
    for (int32_t i = 0; i < array_count(scratch->pairs); i++) {
        uint32_t a = pair_first(scratch->pairs[i]),
                 other = set_contains(restless, a) ? pair_second(scratch->pairs[i]) : a;
        scratch->margins[other] = crowd_margin(store, other);
    }
}

/* A point in a square that follows from the slot alone. */
static vec scatter_of(uint32_t slot)
{
    uint64_t bits = hash_mix(0, slot);
    return (vec){(double)(bits & UINT32_MAX), (double)(bits >> 32)};
}

/* The shortest way out is the same for all of a heap of like bodies, which would part into one straight line. So two
 * whose middles are within `limit` part along the line between those. */
static graze_vec2 parting_normal(const body_store *store, uint32_t a, uint32_t b, graze_vec2 normal, float limit)
{
    const graze_aabb *first = &store->shapes.bounds[a], *second = &store->shapes.bounds[b];
    vec between = vec_scale(vec_add(vec_between(first->min, second->min), vec_between(first->max, second->max)), 0.5);
    if (vec_dot(between, between) > (double)limit * limit)
        return normal;
    return vec_round(vec_unit(vec_is_zero(between) ? vec_sub(scatter_of(b), scatter_of(a)) : between));
}

static float share_of_first(float weight_a, float weight_b)
{
    return weight_b > FLT_MAX ? 1 : (float)(weight_b / ((double)weight_a + weight_b));
}

typedef struct link_job {
    const contact_setting *setting;
    const crowd_scratch *scratch;
    int32_t task_count;
} link_job;

typedef struct link_task {
    const body_store *store;
    const float *margins;
    list_writer *out;
} link_task;

/* These two are false if it is no link. */

static bool read_wall_link(const link_task *task, const pair_result *result, crowd_link *out)
{
    uint32_t slot = words_have(task->store->loose, result->names.a) ? result->names.a : result->names.b;
    *out = (crowd_link){.a = slot, .b = slot, .overlaps = true};
    return result_outcome(result) == OUTCOME_OVERLAPPING && crowd_weight(task->store, slot) <= FLT_MAX;
}

static bool read_link(const link_task *task, const pair_result *result, crowd_link *out)
{
    const body_store *store = task->store;
    uint32_t a = result->names.a, b = result->names.b;
    float weight_a = crowd_weight(store, a), weight_b = crowd_weight(store, b);
    float margin = min_float(task->margins[a], task->margins[b]);
    float heaped = margin * (CROWD_HEAP / CROWD_MARGIN);
    float rounding = few_steps(point_magnitude(result->points[0].point) + margin);
    *out = (crowd_link){.a = a,
                        .overlaps = result_outcome(result) == OUTCOME_OVERLAPPING,
                        .b = b,
                        .normal = GRAZE_UNLIKELY(result->depth >= heaped)
                                      ? parting_normal(store, a, b, result->normal, heaped)
                                      : result->normal,
                        .depth = result->depth,
                        .gap = margin * (CROWD_GAP / CROWD_MARGIN) + rounding,
                        .share = share_of_first(weight_a, weight_b)};
    /* A pair that is further apart may have been found only because both its bodies are restless. */
    bool is_always_found = out->overlaps | (4 * rounding - result->depth < margin);
    return is_always_found & (min_float(weight_a, weight_b) <= FLT_MAX);
}

static bool write_links(void *context, const pair_result *results, int32_t count)
{
    const link_task *task = context;
    const uint32_t *tags = task->store->shapes.tags;
    uint16_t chosen[QUEUE_RESULTS];
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        const pair_names *names = &results[i].names;
        chosen[found] = (uint16_t)i;
        found += (result_outcome(&results[i]) != OUTCOME_APART) & !((tags[names->a] | tags[names->b]) & TAG_SENSOR) &
                 !(names->flags & (GRAZE_CONTACT_SENSOR | GRAZE_CONTACT_ONE_WAY));
    }
    for (int32_t first = 0; first < found; first += WRITER_STEP) {
        crowd_link *room = writer_room(task->out, sizeof *room), *next = room;
        for (int32_t i = first; i < min_int(first + WRITER_STEP, found); i++)
            next += task->margins ? read_link(task, &results[chosen[i]], next)
                                  : read_wall_link(task, &results[chosen[i]], next);
        if (!writer_keep(task->out, (int32_t)(next - room)))
            return false;
    }
    return true;
}

/* Takes the pairs of a share that have a wall, or those that have none. Only the latter have margins. */
static void queue_crowd_pairs(const link_job *job, index_range share, bool with_walls, list_writer *out)
{
    const body_view *bodies = &job->setting->bodies;
    const uint64_t *loose = bodies->store->loose;
    link_task task = {bodies->store, with_walls ? NULL : job->scratch->margins, out};
    pair_queue queue;
    graze_queue_start(&queue, bodies->kernels->narrow, &bodies->store->shapes, task.margins, write_links, &task);
    for (int32_t first = share.begin; first < share.end; first += PAIR_BLOCK) {
        slot_pair block[PAIR_BLOCK];
        int32_t count = 0;
        for (int32_t i = first; i < min_int(first + PAIR_BLOCK, share.end); i++) {
            slot_pair pair = block[count] = job->scratch->pairs[i];
            count += (words_have(loose, pair_first(pair)) & words_have(loose, pair_second(pair))) != with_walls;
        }
        graze_queue_bodies(&queue, bodies->store, block, count);
    }
    graze_queue_flush(&queue);
}

static void find_links_task(void *context, int32_t task, list_writer *out)
{
    const link_job *job = context;
    index_range share = task_share(array_count(job->scratch->pairs), task, job->task_count);
    queue_crowd_pairs(job, share, false, out);
    if (job->setting->bodies.store->totals.statics > 0)
        queue_crowd_pairs(job, share, true, out);
}

graze_status graze_crowd_find_links(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                    const index_setting *filing)
{
    body_store *store = filing->store;
    graze_status status = list_crowd_pairs(scratch, setting, lift_restless(scratch, index, *filing));
    graze_set_add_all(&store->changed[UNFILED], &store->changed[RESTLESS]);
    GRAZE_TRY(status);
    give_margins_to_resting(scratch, store);
    link_job job = {setting, scratch, jobs_split(setting->jobs, array_count(scratch->pairs), LINK_GRAIN)};
    const collection def = {&scratch->links, sizeof *scratch->links, GRAZE_MAX_CONTACTS, find_links_task, &job,
                            job.task_count};
    return graze_collect(&def, setting->pages, setting->heap, setting->jobs);
}
