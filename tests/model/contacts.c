/* An update's contacts, against a test of every pair of pieces. */
#include "driver.h"

#include "due_contacts.h"

#include <stdlib.h>

static int order_contacts(const graze_contact *p, const graze_contact *q)
{
    const int64_t gaps[] = {(int64_t)p->a.index - q->a.index, (int64_t)p->b.index - q->b.index,
                            (int64_t)p->piece_a - q->piece_a, (int64_t)p->piece_b - q->piece_b};
    for (int32_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i] != 0)
            return gaps[i] < 0 ? -1 : 1;
    return 0;
}

static bool same_bodies(const graze_contact *p, const graze_contact *q)
{
    return same_body(p->a, q->a) && same_body(p->b, q->b);
}

/* The pair test on a whole compound gives one of the world's contacts. It takes no tile map, facing or margin. */
static void check_deepest(trial *t, const graze_contact *run, int32_t count)
{
    const model_body *a = &t->model.bodies[run->a.index], *b = &t->model.bodies[run->b.index];
    if (!model_is_plain(a) || !model_is_plain(b) || (form_is_convex(&a->form) && form_is_convex(&b->form)) ||
        a->def.margin + b->def.margin > 0)
        return;
    graze_manifold deepest;
    EXPECT_OK(t,
              graze_collide(form_shape(&a->form), a->def.transform, form_shape(&b->form), b->def.transform, &deepest));
    int32_t i = 0;
    while (i < count && !SAME_BITS(run[i].manifold, deepest))
        i++;
    EXPECT(t, i < count, "no contact of bodies %u and %u is the one that graze_collide gives", run->a.index,
           run->b.index);
}

/* Two parts of a tile may give contacts that look alike. If one need not be there, only the id tells which it is. */
static bool names_parts(const graze_contact *found, const model_contact *due)
{
    enum { FEATURES = 1 << 18, PARTS = 1 << 7 }; /* of both shapes, and of each */
    const int32_t parts = (int32_t)(found->manifold.points[0].id / FEATURES);
    return due->part_a >= PARTS || due->part_b >= PARTS || parts == due->part_a + PARTS * due->part_b;
}

/* Fills in `matched` with the engine's contacts, and the parts that they are of. */
static void compare_contacts(trial *t, graze_contacts found, const due_list *due, model_contact *matched)
{
    for (int32_t i = 0, k = 0; (i < found.count || k < due->count) && trial_is_sound(t); k++) {
        int order = k == due->count    ? -1
                    : i == found.count ? 1
                                       : order_contacts(&found.items[i], &due->items[k].own.contact);
        const graze_contact *c = order < 0 ? &found.items[i] : &due->items[k].own.contact;
        const char *wrong = order < 0   ? "no business there"
                            : order > 0 ? "gone missing"
                                        : model_judge_contact(&t->model, &found.items[i], &due->items[k]);
        if (order >= 0 && due->items[k].is_optional && (wrong || !names_parts(&found.items[i], &due->items[k].own)))
            continue;
        if (!EXPECT(t, !wrong, "the contact of body %u (piece %d) and body %u (piece %d) has %s", c->a.index,
                    c->piece_a, c->b.index, c->piece_b, wrong))
            return;
        matched[i] = (model_contact){found.items[i], due->items[k].own.part_a, due->items[k].own.part_b};
        i++;
    }
}

static int order_parts(const model_contact *p, const model_contact *q)
{
    int order = order_contacts(&p->contact, &q->contact);
    return order != 0 ? order : p->part_a != q->part_a ? p->part_a - q->part_a : p->part_b - q->part_b;
}

static void check_previous(trial *t, graze_contacts found, const model_contact *now)
{
    if (!t->def.world.track_events) {
        EXPECT(t, !found.previous, "there are previous places, though no events are tracked");
        return;
    }
    const model_contact *before = t->model.contacts;
    for (int32_t i = 0, k = 0; i < found.count; i++) {
        while (k < t->model.contact_count && order_parts(&before[k], &now[i]) < 0)
            k++;
        bool was_there = k < t->model.contact_count && order_parts(&before[k], &now[i]) == 0 &&
                         same_bodies(&before[k].contact, &now[i].contact);
        EXPECT(t, found.previous[i] == (was_there ? k : -1), "contact %d was at %d, not at %d", i, was_there ? k : -1,
               found.previous[i]);
    }
}

static int32_t run_length(const graze_contact *items, int32_t count)
{
    int32_t run = 1;
    while (run < count && same_bodies(&items[run], items))
        run++;
    return run;
}

static void check_counters(trial *t, int32_t pair_count)
{
    graze_counters counters = graze_world_counters(t->live.world);
    EXPECT(t,
           counters.contacts == t->model.contact_count && counters.candidate_pairs >= pair_count &&
               counters.exact_fallbacks <= counters.candidate_pairs && counters.kept_contacts >= 0 &&
               counters.kept_contacts <= counters.contacts && counters.awake_bodies <= counters.bodies,
           "the counters do not fit the contacts");
}

static void check_lists(trial *t, const due_list *due)
{
    graze_contacts found = graze_world_contacts(t->live.world);
    model_contact *now = model_resize(NULL, found.count, sizeof *now);
    compare_contacts(t, found, due, now);
    if (trial_is_sound(t))
        check_previous(t, found, now);
    free(t->model.contacts);
    t->model.contacts = now;
    t->model.contact_count = found.count;

    model_pair *pairs = model_resize(NULL, found.count, sizeof *pairs);
    int32_t pair_count = 0;
    for (int32_t i = 0, run; i < found.count && trial_is_sound(t); i += run) {
        run = run_length(&found.items[i], found.count - i);
        check_deepest(t, &found.items[i], run);
        pairs[pair_count++] = (model_pair){found.items[i].a, found.items[i].b};
    }
    check_counters(t, pair_count);
    check_events(t, pairs, pair_count);
    free(t->model.pairs);
    t->model.pairs = pairs;
    t->model.pair_count = pair_count;
}

static int32_t contact_cap(const trial *t)
{
    int32_t by_bodies = 8 * t->model.live_count, least = 1 << 20;
    return t->def.world.max_contacts > 0 ? t->def.world.max_contacts : by_bodies > least ? by_bodies : least;
}

static graze_status timed_update(trial *t)
{
    graze_world *world = t->live.world;
    graze_contacts contacts = graze_world_contacts(world);
    graze_events events = graze_world_events(world);
    graze_sweeps sweeps = graze_world_sweeps(world);
    double start = trial_clock();
    graze_status status = graze_world_update(world);
    t->report.update_seconds = fmax(t->report.update_seconds, trial_clock() - start);
    graze_contacts after = graze_world_contacts(world);
    bool stayed = (contacts.count == 0 || (contacts.items == after.items && contacts.previous == after.previous)) &&
                  (events.began_count + events.ended_count == 0 || events.began == graze_world_events(world).began) &&
                  (sweeps.count == 0 || sweeps.items == graze_world_sweeps(world).items);
    EXPECT(t, status == GRAZE_OK || stayed, "an update that failed moved a list");
    return status;
}

void check_update(trial *t)
{
    int32_t cap = contact_cap(t);
    due_list due = model_due_contacts(&t->model, t->def.world.skip_touching, cap);
    uint64_t before = due.count > cap ? world_digest(t->live.world) : 0;
    ATTEMPT(t, t->live, timed_update(t));
    if (due.sure_count > cap || (due.count > cap && t->attempt.status != GRAZE_OK)) {
        expect_status(t, t->attempt.status, GRAZE_ERROR_OUT_OF_RANGE, "an update past the cap");
        EXPECT(t, world_digest(t->live.world) == before, "a refused update changed the world");
        excuse_allocations(t);
        free(due.items);
        return;
    }
    if (expect_status(t, t->attempt.status, GRAZE_OK, "graze_world_update")) {
        t->is_as_updated = true;
        check_lists(t, &due);
        check_sweeps(t);
        if (trial_is_sound(t) && graze_world_counters(t->live.world).kept_contacts > 0)
            check_against_fresh_world(t);
    }
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        t->model.bodies[i].seen_by_update = true;
        model_restart_sweep(&t->model.bodies[i]);
    }
    free(due.items);
}

static bool is_turned(const graze_contact *turned, const graze_contact *c)
{
    const graze_manifold *p = &turned->manifold, *q = &c->manifold;
    bool same = same_body(turned->a, c->b) && same_body(turned->b, c->a) && turned->piece_a == c->piece_b &&
                turned->piece_b == c->piece_a && turned->flags == c->flags && p->relation == q->relation &&
                same_point(p->normal, times(q->normal, -1)) && p->depth == q->depth && p->point_count == q->point_count;
    for (int32_t i = 0; same && i < p->point_count; i++)
        same = same_point(p->points[i].point, q->points[i].point) && p->points[i].depth == q->points[i].depth;
    return same;
}

void ask_for_contacts(trial *t)
{
    const model_body *body = pick_body(t, &t->questions);
    if (!body)
        return;
    graze_contact own[16];
    int32_t capacity = generator_below(&t->questions, COUNT_OF(own) + 1), count = -1, seen = 0;
    ATTEMPT(t, t->live, graze_body_get_contacts(t->live.world, body->handle, own, capacity, &count));
    if (!expect_status(t, t->attempt.status, GRAZE_OK, "graze_body_get_contacts"))
        return;
    graze_contacts all = graze_world_contacts(t->live.world);
    for (int32_t i = 0; i < all.count; i++) {
        const graze_contact *c = &all.items[i];
        if (!same_body(c->a, body->handle) && !same_body(c->b, body->handle))
            continue;
        if (seen < capacity && seen < count)
            EXPECT(t, same_body(c->a, body->handle) ? SAME_BITS(own[seen], *c) : is_turned(&own[seen], c),
                   "contact %d of body %u is not the list's", seen, body->handle.index);
        seen++;
    }
    EXPECT(t, count == seen, "body %u has %d contacts of its own, but %d in the list", body->handle.index, count, seen);
}
