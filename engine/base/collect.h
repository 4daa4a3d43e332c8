/* One list from many tasks, in the order of the tasks, whatever threads they run on. */
#ifndef GRAZE_COLLECT_H
#define GRAZE_COLLECT_H

#include "base/array.h"
#include "base/jobs.h"

enum {
    WRITER_STEP = 32, /* the most items that a task asks room for at once */
    PAGE_ITEMS = 1024
};

typedef struct list_page {
    int32_t task, count;
    int32_t offset; /* among its task's items */
} list_page;

/* Where tasks write until they know their place in the list. Lists of any type can share it. */
typedef struct page_pool {
    char *bytes; /* counted in items of PAGE_ITEMS bytes, since there may be more than an array can count */
    list_page *pages;
} page_pool;

typedef struct list_writer {
    char *buffer; /* a page, or else the list itself */
    int32_t used, capacity;
    int32_t count;    /* of all its items */
    int32_t reported; /* how many of those the job's total has */
    int32_t task, page;
    struct collect_job *job;
} list_writer;

/* It may be run twice, and must then write the same. */
typedef void list_task(void *context, int32_t task, list_writer *out);

typedef struct collection {
    void *array; /* the address of the pointer to the list */
    size_t item_size;
    int32_t most; /* OUT_OF_RANGE past this many items */
    list_task *task;
    void *context;
    int32_t task_count;
} collection;

graze_status graze_collect(const collection *def, page_pool *pool, memory *heap, const job_system *jobs);
/* So that collecting up to `count` items allocates nothing. */
graze_status graze_collect_reserve(void *array, size_t item_size, int32_t count, page_pool *pool, memory *heap,
                                   const job_system *jobs);
void graze_pages_release(page_pool *pool, memory *heap);

void graze_writer_turn_page(list_writer *out);
bool graze_writer_report(list_writer *out);

/* Room for WRITER_STEP items. */
static inline void *writer_room(list_writer *out, size_t item_size)
{
    if (out->used + WRITER_STEP > out->capacity)
        graze_writer_turn_page(out);
    return out->buffer + (size_t)out->used * item_size;
}

/* Keeps the first so many of those. False once the list is too long. */
static inline bool writer_keep(list_writer *out, int32_t count)
{
    out->used += count;
    out->count += count;
    return out->count - out->reported < PAGE_ITEMS || graze_writer_report(out);
}

#endif
