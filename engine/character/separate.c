/* The steps of separating a crowd, and the room that they take. */
#include "character/separate.h"

enum { DEFAULT_ITERATIONS = 6, CORRIDOR_GRAIN = 256, PAIRS_A_MEMBER = 8 };

_Static_assert(ROLE_SEED == 1, "it is counted and shifted as a bool");

#define BUCKLING_TILT (1.0f / 64) /* radians; too little to see, and to change a normal's length by much */

static graze_status reserve_members(crowd_scratch *scratch, memory *heap, int32_t slot_count)
{
    GRAZE_TRY(array_reserve(heap, scratch->margins, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->filed_margins, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->bodies, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->roles, slot_count));
    GRAZE_TRY(graze_set_reserve(&scratch->resting, heap, slot_count));
    GRAZE_TRY(graze_set_reserve(&scratch->in_view, heap, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->slots, slot_count + MAX_LANES));
    return array_reserve(heap, scratch->moves, slot_count);
}

static graze_status reserve_bundles(crowd_scratch *scratch, memory *heap, int32_t link_count)
{
    GRAZE_TRY(array_reserve(heap, scratch->chosen, link_count));
    return array_reserve(heap, scratch->bundles, bundles_for(link_count));
}

graze_status graze_crowd_reserve(crowd_scratch *scratch, const contact_setting *setting, int32_t body_count,
                                 int32_t contact_count)
{
    memory *heap = setting->heap;
    GRAZE_TRY(reserve_members(scratch, heap, array_capacity(setting->bodies.store->generations)));
    int32_t count = contact_count + PAIRS_A_MEMBER * min_int(body_count, GRAZE_MAX_BODIES);
    GRAZE_TRY(array_reserve(heap, scratch->pairs, count));
    GRAZE_TRY(array_reserve(heap, scratch->spare, array_capacity(scratch->pairs)));
    GRAZE_TRY(
        graze_collect_reserve(&scratch->links, sizeof *scratch->links, count, setting->pages, heap, setting->jobs));
    GRAZE_TRY(reserve_bundles(scratch, heap, count));
    return graze_collect_reserve(&scratch->corridors, sizeof *scratch->corridors, body_count, setting->pages, heap,
                                 setting->jobs);
}

void graze_crowd_release(crowd_scratch *scratch, memory *heap)
{
    array_release(heap, scratch->pairs);
    array_release(heap, scratch->spare);
    array_release(heap, scratch->links);
    array_release(heap, scratch->chosen);
    array_release(heap, scratch->bundles);
    array_release(heap, scratch->corridors);
    array_release(heap, scratch->margins);
    array_release(heap, scratch->filed_margins);
    array_release(heap, scratch->bodies);
    array_release(heap, scratch->roles);
    graze_set_release(&scratch->resting, heap);
    graze_set_release(&scratch->in_view, heap);
    array_release(heap, scratch->slots);
    array_release(heap, scratch->moves);
}

/* Returns how many links overlap. */
static int32_t mark_seeds(const crowd_link *links, uint16_t *roles)
{
    int32_t overlaps = 0;
    for (int32_t i = 0, count = array_count(links); i < count; i++) {
        const uint32_t a = pair_first(links[i].pair), b = pair_second(links[i].pair);
        const bool overlap = link_overlaps(&links[i]);
        overlaps += overlap;
        roles[a] |= (uint16_t)(overlap * ROLE_SEED | (a == b) * ROLE_IN_WALL);
        roles[b] |= (uint16_t)(overlap * ROLE_SEED);
    }
    return overlaps;
}

/* True if any seed was at rest. */
static bool wake_seeds(const crowd_scratch *scratch, slot_set *restless)
{
    bool has_woken = false;
    EACH_WORD(word, &scratch->resting)
    for (uint64_t bits = scratch->resting.words[word]; bits; bits &= bits - 1) {
        if (scratch->roles[slot_in_word(word, bits)] & ROLE_SEED) {
            set_add(restless, slot_in_word(word, bits));
            has_woken = true;
        }
    }
    return has_woken;
}

/* Those that have a seed, and are not with a wall. */
static void choose_links(const crowd_link *links, const uint16_t *roles, uint32_t *chosen)
{
    int32_t kept = 0;
    for (int32_t i = 0, count = array_count(links); i < count; i++) {
        const uint32_t a = pair_first(links[i].pair), b = pair_second(links[i].pair);
        chosen[kept] = (uint32_t)i;
        kept += (roles[a] | roles[b]) & ROLE_SEED & (a != b);
    }
    array_resize(chosen, kept);
}

/* Leaves the members that can move, since a corridor is costly and may move its body. */
static void list_members(const crowd_scratch *scratch)
{
    uint16_t *roles = scratch->roles;
    for (int32_t i = 0, count = array_count(scratch->chosen); i < count; i++) {
        const slot_pair pair = scratch->links[scratch->chosen[i]].pair;
        roles[pair_first(pair)] |= ROLE_LINKED;
        roles[pair_second(pair)] |= ROLE_LINKED;
    }
    uint32_t *slots = scratch->slots;
    int32_t kept = 0;
    for (int32_t i = 0, count = array_count(slots); i < count; i++) {
        const uint32_t slot = slots[kept] = slots[i];
        kept += !!(roles[slot] & (ROLE_SEED | ROLE_LINKED)) & (scratch->bodies[slot].weight <= FLT_MAX);
    }
    array_resize(slots, kept);
}

static void leave_seeds_restless(const crowd_scratch *scratch, slot_set *restless)
{
    graze_set_clear(restless);
    const uint32_t *slots = scratch->slots;
    for (int32_t i = 0, count = array_count(slots); i < count;) {
        const uint32_t word = slots[i] / WORD_SLOTS;
        uint64_t seeds = 0;
        for (; i < count && slots[i] / WORD_SLOTS == word; i++)
            seeds |= (uint64_t)(scratch->roles[slots[i]] & ROLE_SEED) << slots[i] % WORD_SLOTS;
        set_add_word(restless, (int32_t)word, seeds);
    }
}

typedef struct corridor_job {
    const crowd_scratch *scratch;
    const body_view *bodies;
    graze_separate_def def;
    int32_t task_count;
} corridor_job;

static void make_corridors_task(void *context, int32_t task, list_writer *out)
{
    const corridor_job *job = context;
    const crowd_scratch *scratch = job->scratch;
    index_range share = task_share(array_count(scratch->slots), task, job->task_count);
    for (int32_t i = share.begin; i < share.end; i++) {
        uint32_t slot = scratch->slots[i];
        const float longest = job->def.max_distance > 0 ? job->def.max_distance : fabsf(scratch->bodies[slot].radius);
        writer_keep(out, graze_corridor_make(job->bodies, slot, longest, scratch->roles[slot] & ROLE_IN_WALL,
                                             writer_room(out, sizeof(corridor))));
    }
}

static graze_status make_corridors(crowd_scratch *scratch, const contact_setting *setting, graze_separate_def def)
{
    array_resize(scratch->corridors, 0);
    if (setting->bodies.store->totals.statics == 0)
        return GRAZE_OK;
    list_members(scratch);
    corridor_job job = {scratch, &setting->bodies, def,
                        jobs_split(setting->jobs, array_count(scratch->slots), CORRIDOR_GRAIN)};
    const collection all = {&scratch->corridors, sizeof(corridor), GRAZE_MAX_BODIES, make_corridors_task, &job,
                            job.task_count};
    return graze_collect(&all, setting->pages, setting->heap, setting->jobs);
}

/* Walls line bodies up exactly, and a row that is jammed between two of them would never buckle. */
static void tilt_normals_at_walls(crowd_scratch *scratch)
{
    uint16_t *roles = scratch->roles;
    if (array_count(scratch->corridors) == 0)
        return;
    for (int32_t i = 0; i < array_count(scratch->corridors); i++)
        roles[scratch->corridors[i].slot] |= ROLE_AT_WALL;
    for (int32_t i = 0, count = array_count(scratch->links); i < count; i++) {
        crowd_link *o = &scratch->links[i];
        const uint32_t a = pair_first(o->pair), b = pair_second(o->pair);
        bool is_near_wall = (roles[a] | roles[b]) & ROLE_AT_WALL;
        float tilt = (hash_mix(a, b) & 1 ? BUCKLING_TILT : -BUCKLING_TILT) * (float)is_near_wall;
        o->normal = (graze_vec2){o->normal.x - tilt * o->normal.y, o->normal.y + tilt * o->normal.x};
    }
}

static void confine_moves(const corridor *corridors, graze_vec2 *moves)
{
    for (int32_t i = 0; i < array_count(corridors); i++)
        moves[corridors[i].slot] = graze_corridor_confine(&corridors[i], moves[corridors[i].slot]);
}

graze_status graze_crowd_separate(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                  const index_setting *filing, graze_separate_def def, graze_separate_result *out)
{
    body_store *store = filing->store;
    slot_set *restless = &store->changed[RESTLESS];
    store->has_separated = true;
    *out = (graze_separate_result){0, 0, 0, 0};
    if (!restless->has_any)
        return GRAZE_OK;
    GRAZE_TRY(reserve_members(scratch, setting->heap, array_capacity(store->generations)));
    do {
        GRAZE_TRY(graze_crowd_find_links(scratch, setting, index, filing, &out->depth));
        out->overlaps = mark_seeds(scratch->links, scratch->roles);
    } while (wake_seeds(scratch, restless));
    GRAZE_TRY(reserve_bundles(scratch, setting->heap, array_count(scratch->links)));
    leave_seeds_restless(scratch, restless);
    choose_links(scratch->links, scratch->roles, scratch->chosen);
    GRAZE_TRY(make_corridors(scratch, setting, def));
    tilt_normals_at_walls(scratch);
    graze_crowd_bundle_links(scratch->links, scratch->chosen, scratch->bundles);

    for (int32_t i = 0; i < array_count(scratch->corridors); i++)
        scratch->moves[scratch->corridors[i].slot] = scratch->corridors[i].start;
    for (int32_t i = 0; i < (def.iterations > 0 ? def.iterations : DEFAULT_ITERATIONS); i++) {
        graze_crowd_relax(scratch->bundles, scratch->moves);
        confine_moves(scratch->corridors, scratch->moves);
    }

    graze_crowd_move(scratch, &setting->bodies, store, def, out);
    return GRAZE_OK;
}
