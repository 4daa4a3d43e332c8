/* A task that starts when all before it are in place writes straight to the list. The others write to pages, which are
 * then put in order. A task that runs out of room goes on counting, so that one retry is enough. */
#include "base/collect.h"

#include "base/atomic.h"

enum { IN_PLACE = -1 };

typedef struct collect_job {
    const collection *def;
    page_pool *pool;
    char *list;
    int32_t page_capacity;
    shared_int pages_taken, total, tasks_in_place;
    int32_t items_in_place;
    int32_t counts[MAX_TASKS];
} collect_job;

static char *page_items(const collect_job *job, int32_t page)
{
    return job->pool->bytes + (size_t)page * PAGE_ITEMS * job->def->item_size;
}

static void open_page(list_writer *out, int32_t page)
{
    out->page = page;
    out->buffer = page_items(out->job, page);
    out->capacity = PAGE_ITEMS;
}

static void close_page(const list_writer *out)
{
    out->job->pool->pages[out->page] = (list_page){out->task, out->used, out->count - out->used};
}

void graze_writer_turn_page(list_writer *out)
{
    int32_t page = out->page != IN_PLACE ? shared_add(&out->job->pages_taken, 1) : INT32_MAX;
    if (page < out->job->page_capacity) {
        close_page(out);
        open_page(out, page);
    }
    out->used = 0;
}

bool graze_writer_report(list_writer *out)
{
    int32_t fresh = out->count - out->reported;
    out->reported = out->count;
    return shared_add(&out->job->total, fresh) + fresh <= out->job->def->most;
}

static void write_task(void *context, int32_t task)
{
    collect_job *job = context;
    list_writer out = {.task = task, .page = IN_PLACE, .job = job};
    if (shared_read(&job->tasks_in_place) == task) {
        out.buffer = job->list;
        out.used = job->items_in_place;
        out.capacity = array_capacity(job->list);
    } else {
        open_page(&out, task);
    }
    job->def->task(job->def->context, task, &out);
    graze_writer_report(&out);
    job->counts[task] = out.count;
    if (out.page != IN_PLACE) {
        close_page(&out);
    } else {
        job->items_in_place += out.count;
        shared_write(&job->tasks_in_place, task + 1);
    }
}

/* A task gathers its own pages, which are likeliest to be in its core's cache. */
static void gather_task(void *context, int32_t task)
{
    collect_job *job = context;
    size_t size = job->def->item_size, first = 0;
    for (int32_t before = 0; before < task; before++)
        first += (size_t)job->counts[before];
    for (int32_t i = shared_read(&job->tasks_in_place), count = shared_read(&job->pages_taken); i < count; i++) {
        const list_page *page = &job->pool->pages[i];
        if (page->task == task)
            memcpy(job->list + (first + (size_t)page->offset) * size, page_items(job, i), (size_t)page->count * size);
    }
}

/* Each task starts a page, and leaves one only when it is nearly full. */
static int32_t pages_for(int32_t task_count, int32_t count)
{
    return task_count > 1 ? task_count + count / (PAGE_ITEMS - WRITER_STEP) : 0;
}

static graze_status reserve_list(const collection *def, int32_t task_count, int32_t count, page_pool *pool,
                                 memory *heap)
{
    GRAZE_TRY(graze_array_reserve(heap, def->array, def->item_size, (size_t)count + WRITER_STEP));
    GRAZE_TRY(
        graze_array_reserve(heap, &pool->bytes, PAGE_ITEMS, (size_t)pages_for(task_count, count) * def->item_size));
    return array_reserve(heap, pool->pages, pages_for(task_count, count));
}

graze_status graze_collect_reserve(void *array, size_t item_size, int32_t count, page_pool *pool, memory *heap,
                                   const job_system *jobs)
{
    return reserve_list(&(collection){.array = array, .item_size = item_size}, jobs_split(jobs, INT32_MAX, 1), count,
                        pool, heap);
}

void graze_pages_release(page_pool *pool, memory *heap)
{
    graze_array_release(heap, &pool->bytes, PAGE_ITEMS);
    array_release(heap, pool->pages);
}

/* Returns how many items there are, whether or not they all found room. */
static int32_t run_writers(collect_job *job, const job_system *jobs)
{
    memcpy(&job->list, job->def->array, sizeof job->list);
    array_resize(job->list, 0);
    job->page_capacity =
        min_int(array_capacity(job->pool->pages), array_capacity(job->pool->bytes) / (int32_t)job->def->item_size);
    job->items_in_place = 0;
    shared_write(&job->pages_taken, job->def->task_count);
    shared_write(&job->total, 0);
    shared_write(&job->tasks_in_place, 0);
    jobs_run(jobs, write_task, job, job->def->task_count);
    return shared_read(&job->total);
}

graze_status graze_collect(const collection *def, page_pool *pool, memory *heap, const job_system *jobs)
{
    collect_job job;
    job.def = def;
    job.pool = pool;
    GRAZE_TRY(reserve_list(def, def->task_count, 0, pool, heap));
    int32_t total = run_writers(&job, jobs);
    if (total > def->most)
        return GRAZE_ERROR_OUT_OF_RANGE;
    /* Room for the worst that timing can do, so that whether this allocates does not depend on it. */
    if (total + WRITER_STEP > array_capacity(job.list) || pages_for(def->task_count, total) > job.page_capacity) {
        GRAZE_TRY(reserve_list(def, def->task_count, with_room_to_grow(total), pool, heap));
        run_writers(&job, jobs);
    }
    if (shared_read(&job.tasks_in_place) < def->task_count)
        jobs_run(jobs, gather_task, &job, def->task_count);
    array_resize(job.list, total);
    return GRAZE_OK;
}
