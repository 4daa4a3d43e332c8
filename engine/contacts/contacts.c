/* The broad and narrow phases, chunk by chunk.
 *
 * A chunk is a fixed number of query proxies, and empties its batches at its end. So the order of the contacts
 * is the same however the chunks are shared among threads.
 */
#include "contacts/contacts.h"

#include "narrow/pair.h"

enum {
    CHUNK_QUERIES = 2048,
    BATCH_READY = BATCH_CAPACITY - PAIR_SLICE, /* fuller than this, the next slice might not fit */
    PAGE_CONTACTS = 1024,
    PREFETCH_FROM = 16384 /* bodies; fewer stay in the cache */
};

typedef struct task_tally {
    int32_t contacts;
    int64_t candidate_pairs, exact_fallbacks;
} task_tally;

typedef struct contact_job {
    const contact_setting *setting;
    contact_finder *finder;
    batch_input input;
    pair_plan plan;
    int32_t query_count, chunk_count, task_count;
    int32_t page_capacity;
    bool must_filter;
    shared_int pages_taken, total;
    /* A task that starts when all before it are in place knows where its contacts go, and needs no page. */
    shared_int tasks_in_place;
    int32_t contacts_in_place;
    task_tally tallies[MAX_TASKS];
} contact_job;

typedef struct contact_task {
    contact_job *job;
    int32_t index;
    task_tally tally;
    int32_t reported;      /* how many of its contacts the job's total has */
    int32_t page;          /* NO_INDEX if it writes in place */
    graze_contact *buffer; /* that page, or else the whole list */
    int32_t used, capacity;
    bool only_counts; /* it has run out of room */
    pair_batch batches[BATCH_KIND_COUNT];
} contact_task;

static void open_page(contact_task *task, int32_t page)
{
    task->page = page, task->buffer = task->job->finder->paged + (size_t)page * PAGE_CONTACTS;
    task->used = 0, task->capacity = PAGE_CONTACTS;
}

static void close_page(const contact_task *task)
{
    task->job->finder->pages[task->page] = (contact_page){task->index, task->used, task->tally.contacts - task->used};
}

/* Out of room, it starts its buffer again and only counts, so that one retry is enough. */
static graze_contact *room_for_contacts(contact_task *task, int32_t count)
{
    contact_job *job = task->job;
    if (task->used + count > task->capacity) {
        int32_t page = task->page != NO_INDEX ? shared_add(&job->pages_taken, 1) : INT32_MAX;
        if (page < job->page_capacity) {
            close_page(task);
            open_page(task, page);
        } else {
            task->used = 0, task->only_counts = true;
        }
    }
    return task->buffer + task->used;
}

static void keep_contacts(contact_task *task, int32_t count)
{
    task->used += count, task->tally.contacts += count;
}

/* Whether the contacts so far are within the cap. */
static bool report_contacts(contact_task *task)
{
    int32_t fresh = task->tally.contacts - task->reported;
    task->reported = task->tally.contacts;
    return shared_add(&task->job->total, fresh) + fresh <= task->job->setting->max_contacts;
}

typedef struct body_pair {
    contact_task *task;
    graze_body a, b;
    uint32_t flags;
} body_pair;

static bool add_child_contact(void *context, child a, child b)
{
    const body_pair *pair = context;
    contact_task *task = pair->task;
    graze_contact *contact = room_for_contacts(task, 1);
    graze_relation least = task->job->input.skip_touching ? GRAZE_OVERLAPPING : GRAZE_TOUCHING;
    if (task->only_counts) {
        task->tally.contacts += graze_piece_relation(a.piece, b.piece) >= least;
    } else if (graze_child_contact(a, b, contact) && contact->manifold.relation >= least) {
        contact->a = pair->a, contact->b = pair->b, contact->flags |= pair->flags;
        keep_contacts(task, 1);
    }
    return task->tally.contacts - task->reported < PAGE_CONTACTS || report_contacts(task);
}

static GRAZE_NOINLINE bool collide_exactly(contact_task *task, uint32_t proxy_a, uint32_t proxy_b)
{
    const body_store *store = task->job->setting->store;
    uint32_t first = proxy_a & PROXY_SLOT, second = proxy_b & PROXY_SLOT;
    body_pair pair = {task, store_handle(store, first < second ? first : second),
                      store_handle(store, first < second ? second : first),
                      (proxy_a | proxy_b) & PROXY_SENSOR ? GRAZE_CONTACT_SENSOR : 0u};
    placed_shape a, b;
    graze_body_placed(store, pair.a.index, &a);
    graze_body_placed(store, pair.b.index, &b);
    if (placed_is_convex(&a) && placed_is_convex(&b))
        return add_child_contact(&pair, (child){&a, &a.whole}, (child){&b, &b.whole});
    return graze_visit_pairs(&a, &b, 0, add_child_contact, &pair);
}

/* Runs the batches that hold more than `ready` pairs. False past the cap. */
static bool run_batches(contact_task *task, int32_t ready)
{
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++) {
        pair_batch *batch = &task->batches[kind];
        if (batch->count <= ready)
            continue;
        if (kind != BATCH_GENERAL) {
            graze_contact *out = room_for_contacts(task, batch->count + 1);
            keep_contacts(task, task->job->setting->kernels->collide(&task->job->input, (batch_kind)kind, batch, out));
            task->tally.exact_fallbacks += batch->count;
        }
        for (int32_t i = 0; i < batch->count; i++)
            if (!collide_exactly(task, batch->a[i], batch->b[i]))
                return false;
        batch->count = 0;
    }
    return task->tally.contacts - task->reported < PAGE_CONTACTS || report_contacts(task);
}

/* Keeps the pairs that may meet. A one-way body is filtered too, and its pairs go to the general batch. */
static int32_t filter_pairs(const body_store *store, uint32_t *first, uint32_t *second, int32_t count)
{
    const uint32_t general = (uint32_t)CLASS_GENERAL << PROXY_CLASS_SHIFT;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t a = first[i], b = second[i];
        bool may_meet = (a & b & PROXY_STATIC) == 0;
        if ((a | b) & PROXY_FILTERED) {
            may_meet &= store_may_meet(store, a & PROXY_SLOT, b & PROXY_SLOT);
            if ((store->states[a & PROXY_SLOT] | store->states[b & PROXY_SLOT]) & STATE_ONE_WAY)
                a = (a & ~PROXY_CLASS) | general;
        }
        first[kept] = a, second[kept] = b;
        kept += may_meet;
    }
    return kept;
}

static bool take_pairs(void *context, uint32_t *first, uint32_t *second, int32_t count)
{
    contact_task *task = context;
    const contact_setting *setting = task->job->setting;
    if (task->job->must_filter)
        count = filter_pairs(setting->store, first, second, count);
    task->tally.candidate_pairs += count;
    /* Spare lanes read these. */
    memset(first + count, 0, MAX_LANES * sizeof *first), memset(second + count, 0, MAX_LANES * sizeof *second);
    setting->kernels->sort_pairs(first, second, count, task->batches,
                                 store_slot_count(setting->store) >= PREFETCH_FROM ? &setting->store->shapes : NULL);
    return run_batches(task, BATCH_READY);
}

static void find_contacts_task(void *context, int32_t index)
{
    contact_job *job = context;
    contact_task task;
    task.job = job, task.index = index, task.tally = (task_tally){0, 0, 0}, task.reported = 0, task.only_counts = false;
    if (shared_read(&job->tasks_in_place) == index) {
        task.page = NO_INDEX, task.buffer = job->finder->found;
        task.used = job->contacts_in_place, task.capacity = array_capacity(job->finder->found);
    } else {
        open_page(&task, index);
    }
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        task.batches[kind].count = 0;
    pair_stream stream = {.take = take_pairs, .context = &task};

    int32_t end = (int32_t)((int64_t)job->chunk_count * (index + 1) / job->task_count);
    for (int32_t chunk = (int32_t)((int64_t)job->chunk_count * index / job->task_count); chunk < end; chunk++) {
        index_range queries = {chunk * CHUNK_QUERIES,
                               chunk + 1 == job->chunk_count ? job->query_count : (chunk + 1) * CHUNK_QUERIES};
        if (!graze_grid_find_pairs(&job->plan, queries, job->setting->kernels->search, &stream) ||
            !run_batches(&task, 0))
            break;
    }
    report_contacts(&task);
    job->tallies[index] = task.tally;
    if (task.page != NO_INDEX) {
        close_page(&task);
    } else {
        job->contacts_in_place += task.tally.contacts;
        shared_write(&job->tasks_in_place, index + 1);
    }
}

/* A task gathers its own pages, which are likeliest to be in its core's cache. */
static void gather_pages_task(void *context, int32_t index)
{
    contact_job *job = context;
    const contact_finder *finder = job->finder;
    graze_contact *out = finder->found;
    for (int32_t before = 0; before < index; before++)
        out += job->tallies[before].contacts;
    for (int32_t page = shared_read(&job->tasks_in_place), count = shared_read(&job->pages_taken); page < count; page++)
        if (finder->pages[page].task == index)
            memcpy(out + finder->pages[page].offset, finder->paged + (size_t)page * PAGE_CONTACTS,
                   (size_t)finder->pages[page].count * sizeof *out);
}

/* Each task starts a page, and leaves one only when a whole batch might not fit. */
static size_t pages_for(int32_t task_count, int32_t count)
{
    return task_count > 1 ? (size_t)task_count + (size_t)count / (PAGE_CONTACTS - BATCH_CAPACITY - 1) : 0;
}

static graze_status reserve_pages(contact_finder *finder, memory *heap, int32_t task_count, int32_t count)
{
    size_t pages = pages_for(task_count, count);
    GRAZE_TRY(array_reserve(heap, finder->paged, pages * PAGE_CONTACTS));
    return array_reserve(heap, finder->pages, pages);
}

graze_status graze_finder_reserve(contact_finder *finder, memory *heap, const job_system *jobs, int32_t count)
{
    GRAZE_TRY(array_reserve(heap, finder->found, contact_room(count)));
    return reserve_pages(finder, heap, jobs_split(jobs, INT32_MAX, 1), count);
}

void graze_finder_release(contact_finder *finder, memory *heap)
{
    array_release(heap, finder->found);
    array_release(heap, finder->paged);
    array_release(heap, finder->pages);
}

/* Returns how many contacts there are, whether or not they all found room. */
static int32_t run_contact_job(contact_job *job)
{
    job->page_capacity =
        min_int(array_capacity(job->finder->pages), array_capacity(job->finder->paged) / PAGE_CONTACTS);
    shared_write(&job->pages_taken, job->task_count), shared_write(&job->total, 0);
    shared_write(&job->tasks_in_place, 0), job->contacts_in_place = 0;
    jobs_run(job->setting->jobs, find_contacts_task, job, job->task_count);
    return shared_read(&job->total);
}

graze_status graze_find_contacts(contact_finder *finder, memory *heap, const contact_setting *setting)
{
    const body_store *store = setting->store;
    contact_job job;
    job.setting = setting, job.finder = finder;
    job.input = (batch_input){store->shapes, store->generations, setting->skip_touching};
    job.must_filter = store->totals.filtered_count > 0 || setting->index->totals.moved_statics > 0;
    job.query_count = graze_grid_plan_pairs(&job.plan, &setting->index->active, &setting->index->settled);
    job.chunk_count = (job.query_count + CHUNK_QUERIES - 1) / CHUNK_QUERIES;
    job.task_count = jobs_split(setting->jobs, job.query_count, CHUNK_QUERIES);
    array_resize(finder->found, 0);
    GRAZE_TRY(array_reserve(heap, finder->found, contact_room(0)));
    GRAZE_TRY(reserve_pages(finder, heap, job.task_count, 0));

    int32_t total = run_contact_job(&job);
    if (total > setting->max_contacts)
        return GRAZE_ERROR_OUT_OF_RANGE;
    /* Room for the worst that timing can do, so that whether this allocates does not depend on it. */
    if (contact_room(total) > stbds_arrcap(finder->found) ||
        pages_for(job.task_count, total) > (size_t)job.page_capacity) {
        /* With room to spare, so that a steady scene does not come here again. */
        GRAZE_TRY(graze_finder_reserve(finder, heap, setting->jobs, total + total / 4));
        run_contact_job(&job);
    }
    if (shared_read(&job.tasks_in_place) < job.task_count)
        jobs_run(setting->jobs, gather_pages_task, &job, job.task_count);
    array_resize(finder->found, total);
    finder->candidate_pairs = finder->exact_fallbacks = 0;
    for (int32_t i = 0; i < job.task_count; i++)
        finder->candidate_pairs += job.tallies[i].candidate_pairs,
            finder->exact_fallbacks += job.tallies[i].exact_fallbacks;
    return GRAZE_OK;
}
