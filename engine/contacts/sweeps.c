/* Each fast body that has moved is cast from where it was. In relative sweeps, those bodies find each other in a grid
 * of their paths. */
#include "contacts/sweeps.h"

#include "base/sort.h"
#include "contacts/body_sweep.h"

enum { SWEEP_GRAIN = 64 };

graze_status graze_sweeps_reserve(sweep_list *list, memory *heap, int32_t mover_count, bool is_relative)
{
    GRAZE_TRY(array_reserve(heap, list->movers, mover_count));
    if (!is_relative || mover_count == 0)
        return GRAZE_OK;
    GRAZE_TRY(array_reserve(heap, list->paths, mover_count));
    GRAZE_TRY(array_reserve(heap, list->places, mover_count + MAX_LANES));
    return graze_grid_reserve(&list->grid, heap, mover_count, GRID_BUILD_LEVELS);
}

void graze_sweeps_release(sweep_list *list, memory *heap)
{
    array_release(heap, list->items);
    array_release(heap, list->fresh);
    array_release(heap, list->movers);
    array_release(heap, list->paths);
    array_release(heap, list->places);
    graze_grid_release(&list->grid, heap);
}

/* It turns the short way. */
static graze_motion motion_of_body(const body_store *store, uint32_t slot)
{
    const shape_pose from = store_extra(store, slot)->swept_from;
    const graze_transform to = columns_transform(&store->shapes, slot);
    vec before = rotation_vec(from.rotation), after = rotation_vec(to.rotation);
    vec turn = {vec_dot(before, after), vec_cross(before, after)};
    return (graze_motion){{from.position, from.rotation, to.scale},
                          vec_round(vec_between(from.position, to.position)),
                          turn.y == 0 && turn.x > 0 ? 0 : (float)graze_angle_of(turn)};
}

static bool is_swept(const body_store *store, uint32_t slot)
{
    if (!(store->shapes.tags[slot] & TAG_FAST))
        return false;
    const shape_pose *from = &store_extra(store, slot)->swept_from, *to = &store->shapes.poses[slot];
    return !point_equal(from->position, to->position) || motion_of_body(store, slot).turn != 0;
}

static void list_movers(uint32_t *movers, const body_store *store)
{
    const slot_set *awake = &store->changed[AWAKE];
    array_resize(movers, 0);
    EACH_WORD(word, awake)
    for (uint64_t bits = awake->words[word] & store->enabled[word]; bits; bits &= bits - 1)
        if (is_swept(store, slot_in_word(word, bits)))
            array_push(movers, slot_in_word(word, bits));
}

static graze_aabb box_around_path(const body_store *store, uint32_t slot)
{
    local_shape local;
    graze_columns_local(&store->shapes, slot, &local);
    const moving_shape moving = {.local = &local, .motion = motion_of_body(store, slot)};
    placed_storage storage;
    placed_shape start;
    graze_place(&local, &moving.motion.from, &storage, &start);
    swept_box path = graze_motion_path(&moving, start.whole.bounds);
    graze_aabb box = box_union(
        path.box, (graze_aabb){point_add(path.box.min, path.translation), point_add(path.box.max, path.translation)});
    return box_grow(box, few_steps(box_magnitude(box)));
}

static void file_paths(sweep_list *list, const contact_setting *setting, const grid_scratch *scratch)
{
    const body_store *store = setting->bodies.store;
    collision_filter any = store->filters[list->movers[0]];
    for (int32_t i = 0; i < array_count(list->movers); i++) {
        list->paths[i] = box_around_path(store, list->movers[i]);
        list->places[i] = (uint32_t)i;
        any = filter_union(&any, &store->filters[list->movers[i]]);
    }
    const grid_builder builder = {
        {list->paths, NULL, NULL}, 0, *scratch, &setting->bodies.kernels->build, setting->jobs, NULL};
    graze_grid_truncate(&list->grid, 0);
    graze_grid_build(&list->grid, &builder, &(grid_layer){list->places, array_count(list->movers), summary_of(&any)},
                     1);
}

typedef struct sweep_job {
    const sweep_list *list;
    const body_view *bodies;
    bool is_relative;
    int32_t task_count;
} sweep_job;

void graze_start_sweep(body_sweep *sweep, const body_view *bodies, uint32_t slot, list_writer *out)
{
    const body_store *store = bodies->store;
    sweep->slot = slot;
    sweep->out = out;
    sweep->filter = filter_for(store, NULL, true);
    graze_filter_narrow(&sweep->filter, store, slot);
    sweep->filter.own.is_static = store->filters[slot].is_static;
    graze_columns_local(&store->shapes, slot, &sweep->local);
    const graze_motion motion = motion_of_body(store, slot);
    graze_start_cast(&sweep->cast, (filtered_view){bodies, &sweep->filter}, &sweep->local, &motion);
    sweep->cast.is_body = sweep->local.parts.tiles != NULL;
}

bool graze_write_sweep(void *context, const graze_hit *hit)
{
    const body_sweep *sweep = context;
    graze_sweep *item = writer_room(sweep->out, sizeof *item);
    *item = (graze_sweep){store_handle(sweep->cast.bodies.view->store, sweep->slot), *hit};
    return writer_keep(sweep->out, 1);
}

typedef struct relative_sweep {
    const uint32_t *movers;
    body_sweep sweep;
} relative_sweep;

static bool keep_hit_at_rest(void *context, const graze_hit *hit)
{
    body_sweep *sweep = context;
    return is_swept(sweep->cast.bodies.view->store, hit->body.index) || graze_write_sweep(sweep, hit);
}

static bool sweep_at_mover(void *context, uint32_t place, graze_aabb path)
{
    (void)path;
    relative_sweep *relative = context;
    body_sweep *sweep = &relative->sweep;
    const body_store *store = sweep->cast.bodies.view->store;
    uint32_t slot = relative->movers[place];
    if (!body_passes(&sweep->filter, store, slot))
        return true;
    local_shape local;
    graze_columns_local(&store->shapes, slot, &local);
    const moving_shape other = {&local, motion_of_body(store, slot), sweep->filter.pieces};
    sweep->cast.moving.filter.mask = store->filters[slot].mask;
    graze_hit hit = graze_motion_hit(&sweep->cast.moving, &other, (cast_rules){NULL, false}, 1);
    hit.body = store_handle(store, slot);
    return !hit.found || graze_write_sweep(sweep, &hit);
}

static GRAZE_NOINLINE bool sweep_relatively(const sweep_job *job, int32_t place, list_writer *out)
{
    relative_sweep relative;
    relative.movers = job->list->movers;
    body_sweep *sweep = &relative.sweep;
    graze_start_sweep(sweep, job->bodies, relative.movers[place], out);
    const body_view movers = {job->bodies->store, &job->list->grid, job->bodies->kernels};
    return graze_visit_hits(&sweep->cast, FIRST_ON_EACH_BODY, keep_hit_at_rest, sweep) &&
           graze_search_box(&movers, &sweep->filter, job->list->paths[place], sweep_at_mover, &relative);
}

static void find_sweeps_task(void *context, int32_t task, list_writer *out)
{
    const sweep_job *job = context;
    const index_range share = task_share(array_count(job->list->movers), task, job->task_count);
    bool has_room = true;
    for (int32_t i = share.begin; i < share.end && has_room; i += job->is_relative ? 1 : BLOCK_PATHS)
        has_room = job->is_relative ? sweep_relatively(job, i, out)
                                    : graze_sweep_block(job->bodies, job->list->movers + i,
                                                        min_int(share.end - i, BLOCK_PATHS), out);
}

static bool sweep_before(const void *a, const void *b)
{
    return hit_before(&((const graze_sweep *)a)->hit, &((const graze_sweep *)b)->hit);
}

/* Sorts those of the body whose sweeps `at` is among. Returns their end. */
static int32_t sort_body_at(graze_sweep *sweeps, int32_t at)
{
    int32_t first = at, end = at + 2;
    while (first > 0 && sweeps[first - 1].body.index == sweeps[at].body.index)
        first--;
    while (end < array_count(sweeps) && sweeps[end].body.index == sweeps[at].body.index)
        end++;
    if (end - first > 2) {
        graze_sort(sweeps + first, end - first, sizeof *sweeps, sweep_before);
    } else if (sweep_before(&sweeps[at + 1], &sweeps[at])) {
        const graze_sweep later = sweeps[at];
        sweeps[at] = sweeps[at + 1];
        sweeps[at + 1] = later;
    }
    return end;
}

/* Most bodies have one sweep, and most of the others two. Neighbours are compared a word at a time, with no branch. */
static void sort_each_body(graze_sweep *sweeps)
{
    for (int32_t first = 0, sorted = 0, last = array_count(sweeps) - 1; first < last; first += 64) {
        uint64_t suspects = 0;
        for (const graze_sweep *s = sweeps + min_int(first + 64, last); s > sweeps + first; s--)
            suspects += suspects + ((s[-1].body.index == s->body.index) & (s[-1].hit.fraction >= s->hit.fraction));
        for (; suspects; suspects &= suspects - 1)
            if (first + lowest_bit(suspects) >= sorted)
                sorted = sort_body_at(sweeps, first + lowest_bit(suspects));
    }
}

graze_status graze_sweeps_find(sweep_list *list, const contact_setting *setting, const grid_scratch *relative)
{
    const body_store *store = setting->bodies.store;
    array_resize(list->fresh, 0);
    if (store->totals.fast == 0)
        return GRAZE_OK;
    GRAZE_TRY(graze_sweeps_reserve(list, setting->heap, store->totals.fast, relative));
    list_movers(list->movers, store);
    if (array_count(list->movers) == 0)
        return GRAZE_OK;
    if (relative)
        file_paths(list, setting, relative);
    /* The two lists take turns, so this one catches up with the other's room. */
    GRAZE_TRY(array_match(setting->heap, list->fresh, list->items));
    sweep_job job = {list, &setting->bodies, relative,
                     jobs_split(setting->jobs, array_count(list->movers), SWEEP_GRAIN)};
    const collection def = {&list->fresh, sizeof *list->fresh, GRAZE_MAX_CONTACTS, find_sweeps_task,
                            &job,         job.task_count};
    GRAZE_TRY(graze_collect(&def, setting->pages, setting->heap, setting->jobs));
    sort_each_body(list->fresh);
    return GRAZE_OK;
}
