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
_Static_assert(WRITER_STEP % MAX_LANES == 0, "a writer has room for whole vectors");

/* Returns its margin. */
GRAZE_INLINE float take_into_view(const crowd_scratch *scratch, const body_store *store, uint32_t slot)
{
    const uint32_t tag = store->shapes.tags[slot];
    const float weight = store->records[slot].weight > 0 ? store->records[slot].weight : 1;
    crowd_body body = {.weight = tag & TAG_SENSOR ? 0 : weight};
    if (tag_class(tag) == CLASS_CIRCLE && !(tag & TAG_ONE_WAY)) {
        body.middle = store->shapes.discs[slot].center;
        body.radius = store->shapes.discs[slot].radius;
    } else {
        const graze_aabb box = store->shapes.bounds[slot];
        body.middle = (graze_vec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
        body.radius = -max_float(box.max.x - box.min.x, box.max.y - box.min.y) / 2;
    }
    const float margin = words_have(store->loose, slot) ? fabsf(body.radius) * CROWD_BODY_MARGIN : 0;
    scratch->bodies[slot] = body;
    scratch->margins[slot] = margin;
    scratch->roles[slot] = 0;
    scratch->moves[slot] = (graze_vec2){0, 0};
    return margin;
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
    for (int32_t i = 0; i < count; i++)
        scratch->filed_margins[scratch->slots[i]] = factor * take_into_view(scratch, store, scratch->slots[i]);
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

typedef struct link_job {
    const contact_setting *setting;
    const crowd_scratch *scratch;
    int32_t task_count;
    float depths[MAX_TASKS];
} link_job;

typedef struct link_task {
    const body_view *bodies;
    const float *margins;
    const crowd_body *crowd;
    list_writer *out;
    float depth;     /* the deepest so far */
    bool with_walls; /* it takes the pairs that have a wall, and gives them no margins; else it takes the others */
} link_task;

static const float *margins_to_test(const link_task *task)
{
    return task->with_walls ? NULL : task->margins;
}

static link_tally write_wall_links(const link_task *task, const slot_pair *pairs, const pair_result *results,
                                   int32_t count, crowd_link *out)
{
    const body_store *store = task->bodies->store;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const slot_pair turned = words_have(store->loose, pair_first(pairs[i])) ? pairs[i] : pair_reversed(pairs[i]);
        const uint32_t slot = pair_first(turned);
        const float weight = task->crowd[slot].weight;
        out[kept] = (crowd_link){.pair = pair_of_slots(slot, slot), .share = 1}; /* so it overlaps */
        kept += (result_outcome(&results[i]) == OUTCOME_OVERLAPPING) & (weight > 0) & (weight <= FLT_MAX) &
                !(store->shapes.tags[pair_second(turned)] & TAG_SENSOR);
    }
    return (link_tally){count, kept, 0};
}

/* Returns how many pairs it has taken, which with `results` is all, or -1 once the list is too long. */
static int32_t write_links(link_task *task, const slot_pair *pairs, const pair_result *results, int32_t count)
{
    for (int32_t i = 0, step; i < count; i += step) {
        crowd_link *room = writer_room(task->out, sizeof *room);
        step = min_int(count - i, (task->out->capacity - task->out->used) / MAX_LANES * MAX_LANES);
        const pair_result *own = results ? results + i : NULL;
        const link_tally done = task->with_walls
                                    ? write_wall_links(task, pairs + i, own, step, room)
                                    : task->bodies->kernels->links(task->crowd, pairs + i, own, step, room);
        task->depth = max_float(done.depth, task->depth);
        if (!writer_keep(task->out, done.links))
            return -1;
        if (done.pairs < step)
            return i + done.pairs;
    }
    return count;
}

/* Takes each run of results whose pieces are solid. */
static bool write_queued_links(void *context, const pair_result *results, int32_t count)
{
    slot_pair pairs[QUEUE_RESULTS];
    for (int32_t begin = 0, end = 0; begin < count; begin = ++end) {
        for (; end < count && !(results[end].names.flags & (GRAZE_CONTACT_SENSOR | GRAZE_CONTACT_ONE_WAY)); end++)
            pairs[end] = pair_of_slots(results[end].names.a, results[end].names.b);
        if (write_links(context, pairs + begin, results + begin, end - begin) < 0)
            return false;
    }
    return true;
}

/* False once the list is too long. */
static GRAZE_NOINLINE bool link_any_pairs(link_task *task, const slot_pair *pairs, int32_t count)
{
    const body_store *store = task->bodies->store;
    pair_queue queue;
    graze_queue_start(&queue, task->bodies->kernels->narrow, &store->shapes, margins_to_test(task), write_queued_links,
                      task);
    queue_body_pairs(&queue, store, pairs, count);
    return graze_queue_flush(&queue);
}

/* Returns how many pairs come before the first that is not plain, or -1 once the list is too long. */
static GRAZE_NOINLINE int32_t link_plain_pairs(link_task *task, const slot_pair *pairs, int32_t count)
{
    const body_store *store = task->bodies->store;
    const plain_bodies bodies = {
        .shapes = &store->shapes, .generations = store->generations, .margins = margins_to_test(task)};
    plain_block block;
    count = task->bodies->kernels->plain.collide(&bodies, pairs, count, &block);
    graze_call_uncertain_pairs(task->bodies, pairs, &block, bodies.margins != NULL);
    return write_links(task, pairs, block.results, count);
}

/* Each way takes as many as it can, and leaves the rest to a slower one. False once the list is too long. */
static bool link_block(link_task *task, const slot_pair *pairs, int32_t count)
{
    const int32_t circles = task->with_walls ? 0 : write_links(task, pairs, NULL, count);
    if (circles < 0 || circles == count)
        return circles >= 0;
    const int32_t plain = link_plain_pairs(task, pairs + circles, count - circles), taken = circles + plain;
    return plain >= 0 && (taken == count || link_any_pairs(task, pairs + taken, count - taken));
}

/* Takes the task's next pairs off the share, up to a block of them, and counts them. */
static int32_t take_pairs(const link_task *task, const slot_pair *pairs, index_range *share, slot_pair *block)
{
    const body_store *store = task->bodies->store;
    int32_t count = 0, at = share->begin;
    if (store->totals.statics == 0) {
        count = min_int(share->end - at, LINK_BLOCK);
        memcpy(block, pairs + at, (size_t)count * sizeof *block);
        at += count;
    }
    for (; count < LINK_BLOCK && at < share->end; at++) {
        const slot_pair pair = block[count] = pairs[at];
        count += (words_have(store->loose, pair_first(pair)) & words_have(store->loose, pair_second(pair))) !=
                 task->with_walls;
    }
    share->begin = at;
    return count;
}

static void link_share(link_task *task, const slot_pair *pairs, index_range share)
{
    while (share.begin < share.end) {
        slot_pair block[LINK_BLOCK];
        const int32_t count = take_pairs(task, pairs, &share, block);
        if (!link_block(task, block, count))
            return;
    }
}

static void find_links_task(void *context, int32_t index, list_writer *out)
{
    link_job *job = context;
    const crowd_scratch *scratch = job->scratch;
    const index_range share = task_share(array_count(scratch->pairs), index, job->task_count);
    link_task task = {
        .bodies = &job->setting->bodies, .margins = scratch->margins, .crowd = scratch->bodies, .out = out};
    link_share(&task, scratch->pairs, share);
    task.with_walls = true;
    if (task.bodies->store->totals.statics > 0)
        link_share(&task, scratch->pairs, share);
    job->depths[index] = task.depth;
}

graze_status graze_crowd_find_links(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                    const index_setting *filing, float *depth)
{
    body_store *store = filing->store;
    const int32_t first_level = lift_restless(scratch, index, *filing);
    GRAZE_TRY(list_crowd_pairs(scratch, setting, first_level));
    take_resting_into_view(scratch, store);
    link_job job = {setting, scratch, jobs_split(setting->jobs, array_count(scratch->pairs), LINK_GRAIN), {0}};
    const collection def = {&scratch->links, sizeof *scratch->links, GRAZE_MAX_CONTACTS, find_links_task, &job,
                            job.task_count};
    GRAZE_TRY(graze_collect(&def, setting->pages, setting->heap, setting->jobs));
    *depth = 0;
    for (int32_t i = 0; i < job.task_count; i++)
        *depth = max_float(job.depths[i], *depth);
    return GRAZE_OK;
}
