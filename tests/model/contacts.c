/* An update's contacts, against a test of every pair of pieces. */
#include "driver.h"

#include <stdlib.h>

typedef struct contact_list {
    graze_contact *items;
    int32_t count, room;
} contact_list;

static contact_list new_list(int32_t room)
{
    return (contact_list){model_resize(NULL, room, sizeof(graze_contact)), 0, room};
}

static void add_contact(contact_list *list, graze_contact contact)
{
    if (list->count == list->room) {
        list->room = 2 * list->room + 64;
        list->items = model_resize(list->items, list->room, sizeof *list->items);
    }
    list->items[list->count++] = contact;
}

static int order_contacts(const void *first, const void *second)
{
    const graze_contact *p = first, *q = second;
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

static bool is_listed(const trial *t, graze_relation relation)
{
    return relation >= (t->def.world.skip_touching ? GRAZE_OVERLAPPING : GRAZE_TOUCHING);
}

static void collide_bodies(const trial *t, const model_body *a, const model_body *b, contact_list *due)
{
    for (model_piece p = {.index = -1}; model_next_piece(a, b->bounds, &p);) {
        for (model_piece q = {.index = -1}; model_next_piece(b, p.bounds, &q);) {
            graze_contact contact = {.a = a->handle, .b = b->handle, .piece_a = p.index, .piece_b = q.index};
            contact.flags |= a->def.is_sensor || b->def.is_sensor ? GRAZE_CONTACT_SENSOR : 0;
            contact.flags |= p.one_way || q.one_way ? GRAZE_CONTACT_ONE_WAY : 0;
            graze_collide(p.shape, a->def.transform, q.shape, b->def.transform, &contact.manifold);
            if (is_listed(t, contact.manifold.relation))
                add_contact(due, contact);
        }
    }
}

/* In order. It stops early once there are more than `cap`. */
static contact_list collide_all(const trial *t, int32_t cap)
{
    const model *m = &t->model;
    /* Packed, since the inner loop reads nothing else. */
    graze_aabb *bounds = model_resize(NULL, m->slot_count, sizeof *bounds);
    for (int32_t i = 0; i < m->slot_count; i++)
        bounds[i] = m->bodies[i].bounds;
    contact_list due = new_list(m->live_count);
    for (int32_t i = 0; i < m->slot_count && due.count <= cap; i++)
        for (int32_t k = i + 1; k < m->slot_count; k++)
            if (boxes_meet(bounds[i], bounds[k]) && model_may_meet(&m->bodies[i], &m->bodies[k]))
                collide_bodies(t, &m->bodies[i], &m->bodies[k], &due);
    free(bounds);
    return due;
}

static bool is_well_formed(const graze_manifold *m)
{
    bool sound = is_unit(m->normal) && isfinite(m->depth) && m->depth >= 0 &&
                 (m->depth > 0) == (m->relation == GRAZE_OVERLAPPING) && (m->point_count == 1 || m->point_count == 2);
    for (int32_t i = 0; sound && i < m->point_count; i++)
        sound = isfinite(length(m->points[i].point)) && isfinite(m->points[i].depth) && m->points[i].depth >= 0;
    return sound;
}

static bool normal_is_a_facing(const model_body *a, const model_body *b, const graze_contact *contact)
{
    model_piece p, q;
    if (!model_piece_at(a, contact->piece_a, &p) || !model_piece_at(b, contact->piece_b, &q))
        return false;
    bool on_chain = (p.one_way && is_zero(p.facing)) || (q.one_way && is_zero(q.facing));
    return on_chain || dot(contact->manifold.normal, p.facing) > 0.9999 ||
           dot(contact->manifold.normal, q.facing) < -0.9999;
}

/* NULL if nothing is wrong. `due` has the manifold of the two pieces alone. */
static const char *judge_contact(const model *m, const graze_contact *found, const graze_contact *due)
{
    const model_body *a = &m->bodies[due->a.index], *b = &m->bodies[due->b.index];
    bool convex = form_is_convex(&a->form) && form_is_convex(&b->form), buried = found->flags & GRAZE_CONTACT_BURIED;
    if (!same_bodies(found, due))
        return "a stale handle";
    if ((found->flags & ~(uint32_t)GRAZE_CONTACT_BURIED) != due->flags || (buried && convex))
        return "the wrong flags";
    if (found->manifold.relation != due->manifold.relation)
        return "the wrong relation";
    if (!is_well_formed(&found->manifold))
        return "a malformed manifold";
    if (due->flags & GRAZE_CONTACT_ONE_WAY)
        return normal_is_a_facing(a, b, found) ? NULL : "a normal that is not the facing";
    if (convex)
        return SAME_BITS(found->manifold, due->manifold) ? NULL : "other bits than graze_collide gives";
    /* Unless it is buried, the depth is to an exposed edge, which may be another piece's. */
    return !buried || fabsf(found->manifold.depth - due->manifold.depth) <= a->slack + b->slack ? NULL
                                                                                                : "the wrong depth";
}

/* The pair test on a whole compound gives one of the world's contacts. */
static void check_deepest(trial *t, const graze_contact *run, int32_t count)
{
    const model_body *a = &t->model.bodies[run->a.index], *b = &t->model.bodies[run->b.index];
    if (!model_is_plain(a) || !model_is_plain(b) || (form_is_convex(&a->form) && form_is_convex(&b->form)))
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

static void compare_contacts(trial *t, const contact_list *found, const contact_list *due)
{
    for (int32_t i = 0; (i < found->count || i < due->count) && trial_is_sound(t); i++) {
        int order = i == due->count ? -1 : i == found->count ? 1 : order_contacts(&found->items[i], &due->items[i]);
        const graze_contact *c = order < 0 ? &found->items[i] : &due->items[i];
        const char *wrong = order < 0   ? "no business in the list"
                            : order > 0 ? "gone missing"
                                        : judge_contact(&t->model, &found->items[i], c);
        EXPECT(t, !wrong, "the contact of body %u (piece %d) and body %u (piece %d) has %s", c->a.index, c->piece_a,
               c->b.index, c->piece_b, wrong);
    }
}

static int32_t run_length(const graze_contact *items, int32_t count)
{
    int32_t run = 1;
    while (run < count && same_bodies(&items[run], items))
        run++;
    return run;
}

static void check_lists(trial *t, const contact_list *due)
{
    graze_contacts contacts = graze_world_contacts(t->live.world);
    contact_list found = new_list(contacts.count);
    int32_t runs = 0;
    for (int32_t i = 0; i < contacts.count; i++) {
        runs += i == 0 || !same_bodies(&contacts.items[i], &contacts.items[i - 1]);
        add_contact(&found, contacts.items[i]);
    }
    qsort(found.items, (size_t)found.count, sizeof *found.items, order_contacts);
    compare_contacts(t, &found, due);

    model_pair *pairs = model_resize(NULL, found.count, sizeof *pairs);
    int32_t pair_count = 0;
    for (int32_t i = 0, run; i < found.count && trial_is_sound(t); i += run) {
        run = run_length(&found.items[i], found.count - i);
        check_deepest(t, &found.items[i], run);
        pairs[pair_count++] = (model_pair){found.items[i].a, found.items[i].b};
    }
    free(found.items);
    EXPECT(t, runs == pair_count, "the contacts of one pair of bodies are not adjacent");
    graze_counters counters = graze_world_counters(t->live.world);
    EXPECT(t,
           counters.contacts == contacts.count && counters.candidate_pairs >= pair_count &&
               counters.exact_fallbacks <= counters.candidate_pairs,
           "the counters do not fit the contacts");

    check_events(t, pairs, pair_count);
    free(t->model.pairs);
    t->model.pairs = pairs, t->model.pair_count = pair_count;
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
    bool stayed = (contacts.count == 0 || contacts.items == graze_world_contacts(world).items) &&
                  (events.began_count == 0 || events.began == graze_world_events(world).began) &&
                  (sweeps.count == 0 || sweeps.items == graze_world_sweeps(world).items);
    EXPECT(t, status == GRAZE_OK || stayed, "an update that failed moved a list");
    return status;
}

void check_update(trial *t)
{
    contact_list due = collide_all(t, contact_cap(t));
    if (due.count > contact_cap(t)) {
        uint64_t before = world_digest(t->live.world);
        ATTEMPT(t, t->live, timed_update(t));
        expect_status(t, t->attempt.status, GRAZE_ERROR_OUT_OF_RANGE, "an update past the cap");
        EXPECT(t, world_digest(t->live.world) == before, "a refused update changed the world");
        free(due.items);
        return;
    }
    ATTEMPT(t, t->live, timed_update(t));
    if (expect_status(t, t->attempt.status, GRAZE_OK, "graze_world_update")) {
        check_lists(t, &due);
        check_sweeps(t);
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
