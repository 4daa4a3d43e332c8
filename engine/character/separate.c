/* The steps of separating a crowd, and the room that they take. */
#include "character/separate.h"

enum { DEFAULT_ITERATIONS = 6, CORRIDOR_GRAIN = 256, PAIRS_A_MEMBER = 8, RELAXED_RUNS = 4 };

#define BUCKLING_TILT (1.0f / 64) /* radians; too little to see, and to change a normal's length by much */

static graze_status reserve_members(crowd_scratch *scratch, memory *heap, int32_t slot_count)
{
    GRAZE_TRY(array_reserve(heap, scratch->margins, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->filed_margins, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->weights, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->roles, slot_count));
    GRAZE_TRY(graze_set_reserve(&scratch->resting, heap, slot_count));
    GRAZE_TRY(graze_set_reserve(&scratch->in_view, heap, slot_count));
    GRAZE_TRY(array_reserve(heap, scratch->slots, slot_count));
    return array_reserve(heap, scratch->moves, slot_count);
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
    return graze_collect_reserve(&scratch->corridors, sizeof *scratch->corridors, body_count, setting->pages, heap,
                                 setting->jobs);
}

void graze_crowd_release(crowd_scratch *scratch, memory *heap)
{
    array_release(heap, scratch->pairs);
    array_release(heap, scratch->spare);
    array_release(heap, scratch->links);
    array_release(heap, scratch->corridors);
    array_release(heap, scratch->margins);
    array_release(heap, scratch->filed_margins);
    array_release(heap, scratch->weights);
    array_release(heap, scratch->roles);
    graze_set_release(&scratch->resting, heap);
    graze_set_release(&scratch->in_view, heap);
    array_release(heap, scratch->slots);
    array_release(heap, scratch->moves);
}

static void mark_seeds(const crowd_link *links, uint8_t *roles, graze_separate_result *out)
{
    int32_t overlaps = 0;
    float depth = 0;
    for (int32_t i = 0, count = array_count(links); i < count; i++) {
        const uint32_t a = links[i].a, b = links[i].b;
        const bool overlap = links[i].depth > 0;
        overlaps += overlap;
        depth = max_float(links[i].depth, depth);
        roles[a] |= (uint8_t)(overlap * ROLE_SEED | (a == b) * ROLE_IN_WALL);
        roles[b] |= (uint8_t)(overlap * ROLE_SEED);
    }
    *out = (graze_separate_result){.overlaps = overlaps, .depth = depth > FLT_MIN ? depth : 0};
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

/* Leaves the links that have a seed and are not with a wall, and lists their bodies that can move. */
static void list_members(const crowd_scratch *scratch)
{
    crowd_link *links = scratch->links;
    uint8_t *roles = scratch->roles;
    int32_t kept = 0;
    for (int32_t i = 0, count = array_count(links); i < count; i++) {
        const uint32_t a = links[i].a, b = links[i].b;
        const uint8_t role_a = roles[a], role_b = roles[b];
        const bool has_seed = (role_a | role_b) & ROLE_SEED;
        roles[a] = (uint8_t)(role_a | has_seed * ROLE_MEMBER);
        roles[b] = (uint8_t)(role_b | has_seed * ROLE_MEMBER);
        links[kept] = links[i];
        kept += has_seed & (a != b);
    }
    array_resize(links, kept);
    uint32_t *slots = scratch->slots;
    kept = 0;
    for (int32_t i = 0, count = array_count(slots); i < count; i++) {
        uint32_t slot = slots[kept] = slots[i];
        scratch->moves[slot] = (graze_vec2){0, 0};
        kept += !!(roles[slot] & ROLE_MEMBER) & (scratch->weights[slot] <= FLT_MAX);
    }
    array_resize(slots, kept);
}

static void leave_seeds_restless(const crowd_scratch *scratch, slot_set *restless)
{
    graze_set_clear(restless);
    for (int32_t i = 0; i < array_count(scratch->slots); i++) {
        uint32_t slot = scratch->slots[i];
        set_add_word(restless, (int32_t)(slot / WORD_SLOTS), scratch->roles[slot] & ROLE_SEED ? slot_bit(slot) : 0);
    }
}

static float longest_move(const body_store *store, uint32_t slot, graze_separate_def def)
{
    return def.max_distance > 0 ? def.max_distance : half_longer_side(store->shapes.bounds[slot]);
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
        writer_keep(out, graze_corridor_make(job->bodies, slot, longest_move(job->bodies->store, slot, job->def),
                                             scratch->roles[slot] & ROLE_IN_WALL, writer_room(out, sizeof(corridor))));
    }
}

static graze_status make_corridors(crowd_scratch *scratch, const contact_setting *setting, graze_separate_def def)
{
    array_resize(scratch->corridors, 0);
    if (setting->bodies.store->totals.statics == 0)
        return GRAZE_OK;
    corridor_job job = {scratch, &setting->bodies, def,
                        jobs_split(setting->jobs, array_count(scratch->slots), CORRIDOR_GRAIN)};
    const collection all = {&scratch->corridors, sizeof(corridor), GRAZE_MAX_BODIES, make_corridors_task, &job,
                            job.task_count};
    return graze_collect(&all, setting->pages, setting->heap, setting->jobs);
}

/* Walls line bodies up exactly, and a row that is jammed between two of them would never buckle. */
static void tilt_normals_at_walls(crowd_scratch *scratch)
{
    uint8_t *roles = scratch->roles;
    if (array_count(scratch->corridors) == 0)
        return;
    for (int32_t i = 0; i < array_count(scratch->corridors); i++)
        roles[scratch->corridors[i].slot] |= ROLE_AT_WALL;
    for (int32_t i = 0, count = array_count(scratch->links); i < count; i++) {
        crowd_link *o = &scratch->links[i];
        bool is_near_wall = (roles[o->a] | roles[o->b]) & ROLE_AT_WALL;
        float tilt = (hash_mix(o->a, o->b) & 1 ? BUCKLING_TILT : -BUCKLING_TILT) * (float)is_near_wall;
        o->normal = (graze_vec2){o->normal.x - tilt * o->normal.y, o->normal.y + tilt * o->normal.x};
    }
}

GRAZE_INLINE void relax_link(const crowd_link *link, graze_vec2 *moves)
{
    graze_vec2 a = moves[link->a], b = moves[link->b], normal = link->normal;
    float lack = link->lack - (normal.x * (b.x - a.x) + normal.y * (b.y - a.y));
    /* The greater of that and zero, with no branch. */
    lack = (lack + fabsf(lack)) / 2;
    float of_a = lack * link->share, of_b = lack - of_a;
    moves[link->a] = (graze_vec2){a.x - normal.x * of_a, a.y - normal.y * of_a};
    moves[link->b] = (graze_vec2){b.x + normal.x * of_b, b.y + normal.y * of_b};
}

/* A link mostly shares a body with the one before, and would wait for it. So several runs of the list take turns. */
static void relax_links(const crowd_link *links, graze_vec2 *moves)
{
    int32_t count = array_count(links), run = count / RELAXED_RUNS;
    for (int32_t i = 0; i < run; i++)
        for (int32_t k = 0; k < RELAXED_RUNS; k++)
            relax_link(&links[k * run + i], moves);
    for (int32_t i = RELAXED_RUNS * run; i < count; i++)
        relax_link(&links[i], moves);
}

static void confine_moves(const corridor *corridors, graze_vec2 *moves)
{
    for (int32_t i = 0; i < array_count(corridors); i++)
        moves[corridors[i].slot] = graze_corridor_confine(&corridors[i], moves[corridors[i].slot]);
}

/* A body without a corridor has not been held to its longest move yet. One that would leave the range of coordinates
 * stays. */
static graze_vec2 destination_of(const body_view *bodies, uint32_t slot, graze_vec2 move, const corridor *own,
                                 graze_separate_def def)
{
    if (own && own->has_exit)
        return own->exit;
    if (!own)
        move = vec_round(vec_at_most(vec_of(move), longest_move(bodies->store, slot, def)));
    graze_vec2 start = bodies->store->shapes.poses[slot].position, end = point_add(start, move);
    if (check_point(end) != GRAZE_OK || (own && own->is_tight && !graze_is_clear_of_walls(bodies, slot, end)))
        return start;
    return end;
}

static void move_members(const crowd_scratch *scratch, const body_view *bodies, body_store *store,
                         graze_separate_def def, graze_separate_result *out)
{
    int32_t next_corridor = 0;
    for (int32_t first = 0; first < array_count(scratch->slots); first += SLOT_BLOCK) {
        uint32_t moved[SLOT_BLOCK + MAX_LANES];
        int32_t count = 0;
        for (int32_t i = first; i < min_int(first + SLOT_BLOCK, array_count(scratch->slots)); i++) {
            uint32_t slot = scratch->slots[i];
            bool has_corridor =
                next_corridor < array_count(scratch->corridors) && scratch->corridors[next_corridor].slot == slot;
            const corridor *own = has_corridor ? &scratch->corridors[next_corridor++] : NULL;
            graze_vec2 *position = &store->shapes.poses[slot].position,
                       next = destination_of(bodies, slot, scratch->moves[slot], own, def);
            if (point_equal(next, *position)) {
                out->stuck += own && own->is_in_wall;
                continue;
            }
            *position = next;
            moved[count++] = slot;
        }
        bodies->kernels->poses.transform(&store->shapes, moved, count);
        graze_store_note_moves(store, moved, count, true);
        out->moved += count;
    }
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
        GRAZE_TRY(graze_crowd_find_links(scratch, setting, index, filing));
        mark_seeds(scratch->links, scratch->roles, out);
    } while (wake_seeds(scratch, restless));
    leave_seeds_restless(scratch, restless);
    list_members(scratch);
    GRAZE_TRY(make_corridors(scratch, setting, def));
    tilt_normals_at_walls(scratch);

    for (int32_t i = 0; i < array_count(scratch->corridors); i++)
        scratch->moves[scratch->corridors[i].slot] = scratch->corridors[i].start;
    for (int32_t i = 0; i < (def.iterations > 0 ? def.iterations : DEFAULT_ITERATIONS); i++) {
        relax_links(scratch->links, scratch->moves);
        confine_moves(scratch->corridors, scratch->moves);
    }

    move_members(scratch, &setting->bodies, store, def, out);
    return GRAZE_OK;
}
