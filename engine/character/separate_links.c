/* From the restless bodies to the links of a crowd, through the same grid and kernels as contacts. */
#include "character/separate.h"
#include "contacts/candidates.h"
#include "contacts/contacts.h"
#include "contacts/plain_contacts.h"

enum {
    LINK_GRAIN = 512,
    LINK_BLOCK = QUEUE_RESULTS,
    MOST_PAIRS_A_BODY = 64 /* on average; past that, nearly all are on one spot */
};

_Static_assert((int)LINK_BLOCK <= (int)PLAIN_BLOCK, "the plain kernel takes a whole block");

/* These are shares of the smaller body's half size. */
/* Bodies are parted to this gap. If they were parted only until they touch, a crowd would come ever nearer to rest and
 * never reach it. */
#define CROWD_GAP (1.0f / 64)
/* A neighbour this near is kept in view, so that a push goes on through it, and not into it. */
#define CROWD_MARGIN (1.0f / 8)
/* Two bodies are in a heap if they overlap by this much, and their middles are this near. */
#define CROWD_HEAP 0.5f

/* Times few_steps. Whether a pair that is this near to the end of the margin is found depends on how boxes round. */
#define MARGIN_DOUBT 4

/* A body's margin is half of its CROWD_MARGIN, so that two of them add up to at least the smaller whole. */
GRAZE_INLINE void take_into_view(const crowd_scratch *scratch, const body_store *store, uint32_t slot)
{
    float half_size = words_have(store->loose, slot) ? half_longer_side(store->shapes.bounds[slot]) : 0;
    float weight = store->records[slot].weight > 0 ? store->records[slot].weight : 1;
    scratch->margins[slot] = half_size * (CROWD_MARGIN / 2);
    scratch->weights[slot] = store->shapes.tags[slot] & TAG_SENSOR ? 0 : weight;
    scratch->roles[slot] = 0;
}

static bool has_resting_bodies(const body_store *store)
{
    return graze_set_count(&store->changed[RESTLESS], store->loose) < store->totals.loose;
}

/* Files the restless bodies with their crowd margins, for one search only. Returns their first level. */
static int32_t lift_restless(crowd_scratch *scratch, body_index *index, index_setting filing)
{
    body_store *store = filing.store;
    const slot_set *restless = &store->changed[RESTLESS];
    const int32_t count = graze_set_list(restless, store->enabled, scratch->slots);
    array_resize(scratch->slots, count);
    /* Bodies at rest are filed without theirs. */
    const float factor = has_resting_bodies(store) ? 2.0f : 1.0f;
    for (int32_t i = 0; i < count; i++) {
        take_into_view(scratch, store, scratch->slots[i]);
        scratch->filed_margins[scratch->slots[i]] = factor * scratch->margins[scratch->slots[i]];
    }
    return graze_index_lift_once(index, &filing, restless,
                                 &(grid_source){store->shapes.bounds, scratch->filed_margins, store->filters});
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
                               .most = max_int(max_int(most, setting->max_contacts), LEAST_CONTACT_CAP)};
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

static void take_resting_into_view(crowd_scratch *scratch, const body_store *store)
{
    const slot_set *restless = &store->changed[RESTLESS];
    slot_set *resting = &scratch->resting;
    graze_set_clear(resting);
    if (!has_resting_bodies(store))
        return;
    for (int32_t i = 0; i < array_count(scratch->pairs); i++) {
        uint32_t a = pair_first(scratch->pairs[i]),
                 other = set_contains(restless, a) ? pair_second(scratch->pairs[i]) : a;
        if (!set_contains(restless, other) && words_have(store->loose, other)) {
            take_into_view(scratch, store, other);
            set_add(resting, other);
        }
    }
    graze_set_add_all(&scratch->in_view, restless);
    graze_set_add_all(&scratch->in_view, resting);
    array_resize(scratch->slots, graze_set_list(&scratch->in_view, store->enabled, scratch->slots));
    graze_set_clear(&scratch->in_view);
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
    if (weight_a == weight_b)
        return 0.5f;
    return weight_b > FLT_MAX ? 1 : (float)(weight_b / ((double)weight_a + weight_b));
}

typedef struct link_job {
    const contact_setting *setting;
    const crowd_scratch *scratch;
    int32_t task_count;
} link_job;

typedef struct link_task {
    const body_view *bodies;
    const float *margins, *weights;
    list_writer *out;
    bool with_walls; /* it takes the pairs that have a wall, and gives them no margins; else it takes the others */
} link_task;

static const float *margins_to_test(const link_task *task)
{
    return task->with_walls ? NULL : task->margins;
}

/* These two are false if it is no link. */

GRAZE_INLINE bool read_wall_link(const link_task *task, slot_pair pair, const pair_result *result, crowd_link *out)
{
    const body_store *store = task->bodies->store;
    const slot_pair turned = words_have(store->loose, pair_first(pair)) ? pair : pair_reversed(pair);
    const uint32_t slot = pair_first(turned);
    *out = (crowd_link){.a = slot, .b = slot, .depth = FLT_MIN};
    return (result_outcome(result) == OUTCOME_OVERLAPPING) & (task->weights[slot] > 0) &
           (task->weights[slot] <= FLT_MAX) & !(store->shapes.tags[pair_second(turned)] & TAG_SENSOR);
}

GRAZE_INLINE bool read_link(const link_task *task, slot_pair pair, const pair_result *result, crowd_link *out)
{
    const uint32_t a = pair_first(pair), b = pair_second(pair);
    const float weight_a = task->weights[a], weight_b = task->weights[b], lighter = min_float(weight_a, weight_b);
    const float half_size = min_float(task->margins[a], task->margins[b]) * (2 / CROWD_MARGIN), depth = result->depth;
    const float rounding = few_steps(point_magnitude(result->points[0].point) + half_size);
    const bool overlaps = result_outcome(result) == OUTCOME_OVERLAPPING;
    *out = (crowd_link){.a = a,
                        .b = b,
                        .normal = result->normal,
                        .lack = depth + CROWD_GAP * half_size + rounding,
                        .share = share_of_first(weight_a, weight_b),
                        .depth = max_float(depth, FLT_MIN) * (float)overlaps};
    if (GRAZE_UNLIKELY(depth >= CROWD_HEAP * half_size))
        out->normal = parting_normal(task->bodies->store, a, b, result->normal, CROWD_HEAP * half_size);
    /* A pair that is further apart may have been found only because of which bodies are restless. */
    bool is_always_found = overlaps | (MARGIN_DOUBT * rounding - depth < CROWD_MARGIN * half_size);
    return is_always_found & (lighter > 0) & (lighter <= FLT_MAX);
}

/* Results of the plain kernel have no names, and come with their `pairs`. Else that is NULL. */
GRAZE_INLINE bool write_links(const link_task *shared, const slot_pair *pairs, const pair_result *results,
                              int32_t count)
{
    const link_task task = *shared;
    uint16_t chosen[LINK_BLOCK];
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        bool is_solid = pairs || !(results[i].names.flags & (GRAZE_CONTACT_SENSOR | GRAZE_CONTACT_ONE_WAY));
        chosen[found] = (uint16_t)i;
        found += (result_outcome(&results[i]) != OUTCOME_APART) & is_solid;
    }
    for (int32_t first = 0; first < found; first += WRITER_STEP) {
        crowd_link *room = writer_room(task.out, sizeof *room), *next = room;
        for (int32_t i = first; i < min_int(first + WRITER_STEP, found); i++) {
            const pair_result *result = &results[chosen[i]];
            slot_pair pair = pairs ? pairs[chosen[i]] : pair_of_slots(result->names.a, result->names.b);
            next += task.with_walls ? read_wall_link(&task, pair, result, next) : read_link(&task, pair, result, next);
        }
        if (!writer_keep(task.out, (int32_t)(next - room)))
            return false;
    }
    return true;
}

static bool write_queued_links(void *context, const pair_result *results, int32_t count)
{
    return write_links(context, NULL, results, count);
}

/* These two return false once the list is too long. */

static GRAZE_NOINLINE bool link_any_pairs(link_task *task, const slot_pair *pairs, int32_t count)
{
    const body_store *store = task->bodies->store;
    pair_queue queue;
    graze_queue_start(&queue, task->bodies->kernels->narrow, &store->shapes, margins_to_test(task), write_queued_links,
                      task);
    queue_body_pairs(&queue, store, pairs, count);
    return graze_queue_flush(&queue);
}

/* It lowers `count` to the first pair that is not plain. */
static GRAZE_NOINLINE bool link_plain_pairs(const link_task *task, const slot_pair *pairs, int32_t *count)
{
    const body_store *store = task->bodies->store;
    const plain_bodies bodies = {
        .shapes = &store->shapes, .generations = store->generations, .margins = margins_to_test(task)};
    plain_block block;
    *count = task->bodies->kernels->plain.collide(&bodies, pairs, *count, &block);
    graze_call_uncertain_pairs(task->bodies, pairs, &block, bodies.margins != NULL);
    return write_links(task, pairs, block.results, *count);
}

static void link_share(const link_job *job, index_range share, bool with_walls, list_writer *out)
{
    const crowd_scratch *scratch = job->scratch;
    const uint64_t *loose = job->setting->bodies.store->loose;
    link_task task = {&job->setting->bodies, scratch->margins, scratch->weights, out, with_walls};
    while (share.begin < share.end) {
        slot_pair block[LINK_BLOCK];
        int32_t count = 0;
        for (; count < LINK_BLOCK && share.begin < share.end; share.begin++) {
            slot_pair pair = block[count] = scratch->pairs[share.begin];
            count += (words_have(loose, pair_first(pair)) & words_have(loose, pair_second(pair))) != with_walls;
        }
        int32_t plain = count;
        if ((count > 0 && !link_plain_pairs(&task, block, &plain)) ||
            (plain < count && !link_any_pairs(&task, block + plain, count - plain)))
            return;
    }
}

static void find_links_task(void *context, int32_t task, list_writer *out)
{
    const link_job *job = context;
    index_range share = task_share(array_count(job->scratch->pairs), task, job->task_count);
    link_share(job, share, false, out);
    if (job->setting->bodies.store->totals.statics > 0)
        link_share(job, share, true, out);
}

graze_status graze_crowd_find_links(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                    const index_setting *filing)
{
    body_store *store = filing->store;
    const int32_t first_level = lift_restless(scratch, index, *filing);
    GRAZE_TRY(list_crowd_pairs(scratch, setting, first_level));
    take_resting_into_view(scratch, store);
    link_job job = {setting, scratch, jobs_split(setting->jobs, array_count(scratch->pairs), LINK_GRAIN)};
    const collection def = {&scratch->links, sizeof *scratch->links, GRAZE_MAX_CONTACTS, find_links_task, &job,
                            job.task_count};
    return graze_collect(&def, setting->pages, setting->heap, setting->jobs);
}
