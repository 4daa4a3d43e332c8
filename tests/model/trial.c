/* The course of a trial: what happens in a frame, and rolling frames back. */
#include "driver.h"

#include "invariants.h"

#include <stdlib.h>
#include <time.h>

double trial_clock(void)
{
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void check_invariants(trial *t, const graze_world *world, const char *action)
{
    const char *broken = world_broken_invariant(world);
    EXPECT(t, !broken, "after %s, %s", action, broken);
}

static counted_world make_world(trial *t, ledger *memory)
{
    counted_world made = {NULL, memory};
    graze_world_def def = t->def.world;
    def.allocator = ledger_allocator(memory);
    ATTEMPT(t, made, graze_world_create(&def, &made.world));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_world_create");
    if (t->def.reserve && made.world)
        EXPECT_OK(t, graze_world_reserve(made.world, t->def.reserve));
    excuse_allocations(t);
    return made;
}

trial *trial_begin(const trial_def *def)
{
    trial *t = model_resize(NULL, 1, sizeof *t);
    *t = (trial){.def = *def, .changes = def->generator};
    t->questions = generator_split(&t->changes);
    generator shelf = generator_from_seed((uint64_t)generator_below(&t->changes, 256));
    EXPECT_OK(t, scenery_init(&t->scenery, def->scene, def->body_count, &shelf));
    t->live = make_world(t, &t->ledgers[0]);
    t->saved = make_world(t, &t->ledgers[1]);
    for (int32_t i = 0; i < def->body_count && trial_is_sound(t); i++)
        create_body(t);
    measure_bodies(t);
    return t;
}

static void reserve_room(trial *t)
{
    int32_t bodies = generator_below(&t->changes, 2 * t->def.body_count + 1);
    graze_capacity room = {bodies, 4 * bodies, 2 * bodies, bodies / 4, bodies / 4, bodies / 8, bodies};
    if (t->def.reserve)
        room = *t->def.reserve;
    uint64_t before = world_digest(t->live.world);
    ATTEMPT(t, t->live, graze_world_reserve(t->live.world, &room));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_world_reserve");
    EXPECT(t, world_digest(t->live.world) == before, "reserving changed the world");
}

static void replace_body(trial *t)
{
    /* The count wanders by up to a quarter, so that slots are left free for a while. */
    int32_t leeway = t->def.body_count / 4 + 1;
    if (t->model.live_count > t->def.body_count - leeway + generator_below(&t->changes, 2 * leeway))
        destroy_body(t);
    else
        create_body(t);
    measure_bodies(t);
    check_no_allocation(t, "replacing a body");
    check_invariants(t, t->live.world, "replacing a body");
}

static void make_change(trial *t)
{
    int32_t roll = generator_below(&t->changes, 100);
    if (roll < 44)
        change_body(t);
    else if (roll < 50)
        edit_a_map(t);
    else if (roll < 73)
        replace_body(t);
    else if (roll < 75)
        separate_crowd(t);
    else if (roll < 87)
        move_character(t);
    else if (roll < 93)
        transform_bodies(t);
    else if (roll < 98)
        pose_bodies(t, false);
    else if (roll < 99)
        shift_origin(t);
    else
        reserve_room(t);
    model_hide_tiles(&t->model, NULL, true, NULL);
    measure_bodies(t);
    check_no_allocation(t, "a change");
    if (t->def.scene->misuses)
        misuse_world(t);
    check_invariants(t, t->live.world, "a change");
}

static void ask_questions(trial *t, int32_t count)
{
    static void (*const kinds[])(trial *) = {ask_query,      ask_cast,           ask_about_body, ask_query,
                                             ask_cast,       ask_for_nearest,    ask_for_pieces, ask_cast,
                                             ask_in_batches, ask_about_character};
    for (int32_t i = 0; i < count && !t->def.skip_queries && trial_is_sound(t); i++) {
        kinds[generator_below(&t->questions, COUNT_OF(kinds))](t);
        model_hide_tiles(&t->model, NULL, true, NULL);
    }
}

/* Few changes and many, since an engine may treat a world that has barely changed in a way of its own. */
static void make_changes(trial *t)
{
    t->is_as_updated = false;
    if (t->def.scene->creeps || !generator_one_in(&t->changes, 3))
        pose_bodies(t, true);
    for (int32_t i = 0; t->def.scene->churns && i < 2 * t->def.body_count / 3 && trial_is_sound(t); i++)
        replace_body(t);
    int32_t count = generator_below(&t->changes, t->def.scene->creeps || generator_one_in(&t->changes, 3) ? 3 : 24);
    for (int32_t i = 0; i < count && trial_is_sound(t); i++) {
        make_change(t);
        maybe_save_and_load(t);
        ask_questions(t, generator_below(&t->questions, 2));
        check_invariants(t, t->live.world, "a question or a load");
    }
}

static void step(trial *t)
{
    make_changes(t);
    if (!trial_is_sound(t))
        return;
    check_census(t);
    check_update(t);
    measure_lists(t);
    check_no_allocation(t, "an update");
    check_invariants(t, t->live.world, "an update");
    /* A refused update leaves the events of the one before, which may have been on a detour. */
    uint64_t digest = t->is_as_updated ? world_digest(t->live.world) : graze_world_hash(t->live.world);
    t->report.digest = scramble(t->report.digest) ^ digest;
    maybe_save_and_load(t);
    ask_questions(t, 6);
    if (!t->def.skip_queries && trial_is_sound(t))
        ask_for_contacts(t);
    check_no_allocation(t, "a question");
}

static void copy_world(trial *t, counted_world to, counted_world from)
{
    ATTEMPT(t, to, graze_world_copy(to.world, from.world));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_world_copy");
    excuse_allocations(t);
    check_invariants(t, to.world, "a copy");
    EXPECT(t, world_digest(to.world) == world_digest(from.world), "a copy differs from its original");
}

static uint64_t play(trial *t, int32_t steps)
{
    for (int32_t i = 0; i < steps && trial_is_sound(t); i++)
        step(t);
    return t->report.digest;
}

static bool has_movers(const model *m)
{
    for (int32_t i = 0; i < m->slot_count; i++)
        if (m->bodies[i].alive && m->bodies[i].is_mover)
            return true;
    return false;
}

/* Both worlds hold the same, and the live one is taken there again by another way. */
static void hide_some_history(trial *t, bool updates)
{
    take_detour(t, updates);
    if (graze_world_hash(t->live.world) == graze_world_hash(t->saved.world))
        return;
    /* Only a character remembers that a solid has passed. */
    EXPECT(t, has_movers(&t->model), "changing bodies and changing them back has changed the hash");
    copy_world(t, t->live, t->saved);
}

/* The second run asks other questions, and may have another past, neither of which must matter. */
static void play_twice(trial *t)
{
    int32_t steps = 1 + generator_below(&t->changes, 3);
    bool go_on_in_copy = generator_one_in(&t->changes, 3);
    if (generator_one_in(&t->changes, 2))
        make_changes(t);
    copy_world(t, t->saved, t->live);
    model_copy(&t->saved_model, &t->model);
    generator changes = t->changes;
    bool is_as_updated = t->is_as_updated;
    uint64_t digest = t->report.digest, first = play(t, steps);

    copy_world(t, t->live, t->saved);
    if (go_on_in_copy) {
        counted_world copy = t->saved;
        t->saved = t->live;
        t->live = copy;
    }
    model_copy(&t->model, &t->saved_model);
    t->changes = changes;
    t->report.digest = digest;

    if (!t->def.skip_queries && generator_one_in(&t->questions, 2))
        hide_some_history(t, is_as_updated);
    ask_questions(t, 2);
    EXPECT(t, play(t, steps) == first, "the frames after a rollback differ from the first time");
}

bool trial_frame(trial *t)
{
    if (!trial_is_sound(t))
        return false;
    t->report.update_seconds = 0;
    if (generator_one_in(&t->changes, 8))
        play_twice(t);
    else
        step(t);
    t->report.peak_bytes = t->ledgers[t->ledgers[0].peak < t->ledgers[1].peak].peak;
    return trial_is_sound(t) && !generator_is_spent(&t->changes);
}

const trial_report *trial_progress(const trial *t)
{
    return &t->report;
}

trial_report trial_end(trial *t)
{
    /* The compounds first, since their bodies must keep them alive. */
    scenery_release(&t->scenery);
    graze_world_destroy(t->live.world);
    graze_world_destroy(t->saved.world);
    size_t leaked = t->ledgers[0].bytes + t->ledgers[1].bytes;
    EXPECT(t, leaked == 0, "%zu bytes leaked", leaked);
    model_release(&t->model);
    model_release(&t->saved_model);
    trial_report report = t->report;
    free(t);
    return report;
}
