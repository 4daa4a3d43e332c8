/* Each task takes a stretch of the pairs through a queue of its own, and names the results. */
#include "contacts/manifolds.h"

#include "contacts/plain_contacts.h"

enum {
    PAIR_GRAIN = 512,
    SHORTEST_STRETCH = 64, /* of pairs that take one way; each change of ways leaves some lanes idle */
    LONGEST_STRETCH = 4096 /* through the queue, before it tries the plain way again */
};

typedef struct manifold_job {
    const contact_setting *setting;
    const slot_pair *pairs;
    int32_t task_count;
    struct manifold_tally {
        int32_t exact_pairs;
        bool is_out_of_order;
    } tallies[MAX_TASKS];
} manifold_job;

typedef struct manifold_task {
    const contact_setting *setting;
    list_writer *out;
    struct manifold_tally tally;
    slot_pair latest_exact;
} manifold_task;

static GRAZE_NOINLINE void count_exact_pairs(manifold_task *task, const pair_result *results, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        slot_pair pair = pair_of_slots(results[i].names.a, results[i].names.b);
        if (results[i].names.flags & RESULT_WAS_EXACT && pair != task->latest_exact) {
            task->latest_exact = pair;
            task->tally.exact_pairs++;
        }
    }
}

/* Lists the places of the results that are contacts. */
static int32_t choose_results(manifold_task *task, const pair_result *results, int32_t count, uint16_t *chosen)
{
    const body_store *store = task->setting->bodies.store;
    uint32_t any_flags = 0;
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        chosen[found] = (uint16_t)i;
        found += result_outcome(&results[i]) != OUTCOME_APART;
        any_flags |= results[i].names.flags;
    }
    if (any_flags & RESULT_WAS_EXACT)
        count_exact_pairs(task, results, count);
    if (!task->setting->skip_touching)
        return found;
    int32_t kept = 0;
    for (int32_t i = 0; i < found; i++) {
        const pair_result *result = &results[chosen[kept] = chosen[i]];
        kept += result_outcome(result) != OUTCOME_TOUCHING ||
                store->margins[result->names.a] + store->margins[result->names.b] > 0;
    }
    return kept;
}

static bool write_contacts(void *context, const pair_result *results, int32_t count)
{
    manifold_task *task = context;
    const uint32_t *generations = task->setting->bodies.store->generations,
                   *tags = task->setting->bodies.store->shapes.tags;
    uint16_t chosen[QUEUE_RESULTS];
    count = choose_results(task, results, count, chosen);
    for (int32_t first = 0; first < count; first += WRITER_STEP) {
        graze_contact *contact = writer_room(task->out, sizeof *contact);
        int32_t end = min_int(first + WRITER_STEP, count);
        for (int32_t i = first; i < end; i++, contact++) {
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): `count` of them were chosen
            const pair_result *result = &results[chosen[i]];
            uint32_t a = result->names.a, b = result->names.b;
            contact->a = (graze_body){a, generations[a]};
            contact->b = (graze_body){b, generations[b]};
            contact->piece_a = result->names.piece_a;
            contact->piece_b = result->names.piece_b;
            contact->flags = result_flags(result) | ((tags[a] | tags[b]) & TAG_SENSOR ? GRAZE_CONTACT_SENSOR : 0u);
            result_to_manifold(result, &contact->manifold);
        }
        if (!writer_keep(task->out, end - first))
            return false;
    }
    return true;
}

/* False once the list is too long. */
static GRAZE_NOINLINE bool queue_stretch(manifold_task *task, const slot_pair *pairs, int32_t count)
{
    pair_queue queue;
    start_body_queue(&queue, &task->setting->bodies, write_contacts, task);
    queue_body_pairs(&queue, task->setting->bodies.store, pairs, count);
    bool goes_on = graze_queue_flush(&queue);
    task->tally.is_out_of_order |= queue.has_crossed_parts;
    return goes_on;
}

/* The queue takes any pair. It is given ever more of them for as long as few in a row are plain. */
static void find_manifolds_task(void *context, int32_t index, list_writer *out)
{
    manifold_job *job = context;
    manifold_task task = {job->setting, out, {0, false}, NO_PAIR};
    index_range left = task_share(array_count(job->pairs), index, job->task_count);
    for (int32_t queued = 0; left.begin < left.end; left.begin += queued) {
        int32_t plain = graze_find_plain_contacts(job->setting, job->pairs + left.begin, left.end - left.begin, out,
                                                  &task.tally.exact_pairs);
        left.begin += plain;
        queued = plain >= SHORTEST_STRETCH ? 1 : min_int(max_int(2 * queued, SHORTEST_STRETCH), LONGEST_STRETCH);
        queued = min_int(queued, left.end - left.begin);
        if (plain < 0 || (queued > 0 && !queue_stretch(&task, job->pairs + left.begin, queued)))
            break;
    }
    job->tallies[index] = task.tally;
}

/* Each is at most one tile's contacts from its place. */
static void put_pieces_in_order(graze_contact *contacts)
{
    for (int32_t i = 1; i < array_count(contacts); i++) {
        graze_contact contact = contacts[i];
        int32_t hole = i;
        for (; hole > 0 && contact_pair(&contacts[hole - 1]) == contact_pair(&contact) &&
               piece_order(&contact, &contacts[hole - 1]) < 0;
             hole--)
            contacts[hole] = contacts[hole - 1];
        contacts[hole] = contact;
    }
}

graze_status graze_find_manifolds(const contact_setting *setting, const slot_pair *pairs, graze_contact **out,
                                  int64_t *exact_pairs)
{
    manifold_job job;
    job.setting = setting;
    job.pairs = pairs;
    job.task_count = jobs_split(setting->jobs, array_count(pairs), PAIR_GRAIN);
    const collection def = {out, sizeof **out, setting->max_contacts, find_manifolds_task, &job, job.task_count};
    GRAZE_TRY(graze_collect(&def, setting->pages, setting->heap, setting->jobs));
    bool is_out_of_order = false;
    *exact_pairs = 0;
    for (int32_t task = 0; task < job.task_count; task++) {
        *exact_pairs += job.tallies[task].exact_pairs;
        is_out_of_order |= job.tallies[task].is_out_of_order;
    }
    if (is_out_of_order)
        put_pieces_in_order(*out);
    return GRAZE_OK;
}
