/* Checking, counting memory, failing allocations, and picking things to act on. */
#include "driver.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void trial_fail(trial *t, const char *format, ...)
{
    if (!trial_is_sound(t))
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(t->report.mismatch, sizeof t->report.mismatch, format, arguments);
    va_end(arguments);
}

bool expect_status(trial *t, graze_status status, graze_status due, const char *call)
{
    return EXPECT(t, status == due, "%s gave status %d, not %d", call, (int)status, (int)due);
}

/* Aligns by hand, since not every C library has aligned_alloc. The byte before a block says how far. */
static void *ledger_allocate(void *user, size_t size, size_t alignment)
{
    ledger *memory = user;
    uint8_t *start = memory->countdown > 0 && --memory->countdown == 0 ? NULL : malloc(size + alignment);
    if (!start)
        return NULL;
    uint8_t *block = start + alignment - (uintptr_t)start % alignment;
    block[-1] = (uint8_t)(block - start);
    memory->allocations++;
    memory->bytes += size;
    memory->peak = memory->bytes > memory->peak ? memory->bytes : memory->peak;
    return memset(block, 0xA5, size); /* nothing may rely on fresh memory being zero */
}

static void ledger_release(void *user, void *block, size_t size)
{
    ledger *memory = user;
    uint8_t *bytes = block;
    memory->bytes -= size;
    free(bytes - bytes[-1]);
}

graze_allocator ledger_allocator(ledger *memory)
{
    return (graze_allocator){ledger_allocate, ledger_release, memory};
}

static uint64_t digest_words(uint64_t digest, const void *items, int32_t count, size_t item_size)
{
    for (size_t at = 0; at < (size_t)count * item_size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)items + at, sizeof word);
        digest = (digest ^ digest >> 29 ^ word) * 0x9E3779B97F4A7C15u;
    }
    return scramble(digest + (uint64_t)count);
}

uint64_t world_digest(const graze_world *world)
{
    graze_contacts contacts = graze_world_contacts(world);
    graze_events events = graze_world_events(world);
    graze_sweeps sweeps = graze_world_sweeps(world);
    uint64_t digest = digest_words(graze_world_hash(world), contacts.items, contacts.count, sizeof *contacts.items);
    if (contacts.previous && contacts.count > 0)
        digest = digest_words(digest, contacts.previous, contacts.count, sizeof *contacts.previous);
    digest = digest_words(digest, events.began, events.began_count, sizeof *events.began);
    digest = digest_words(digest, events.ended, events.ended_count, sizeof *events.ended);
    for (int32_t i = 0; i < sweeps.count; i++) {
        /* Field by field, since a hit has padding. */
        const graze_hit *hit = &sweeps.items[i].hit;
        const uint32_t who[] = {sweeps.items[i].body.index, hit->body.index, (uint32_t)hit->piece, hit->started_inside};
        const float where[] = {hit->point.x, hit->point.y, hit->normal.x, hit->normal.y, hit->fraction};
        digest = digest_words(digest_words(digest, who, 1, sizeof who), where, 1, sizeof where);
    }
    return digest;
}

void attempt_begin(trial *t, counted_world target)
{
    t->attempt = (attempt){.target = target, .bytes = target.memory->bytes};
    if (t->def.scene->starves) {
        t->attempt.state = world_digest(target.world);
        target.memory->countdown = t->attempt.failing = 1;
    }
}

bool attempt_must_repeat(trial *t, graze_status status)
{
    attempt *a = &t->attempt;
    ledger *memory = a->target.memory;
    bool starved = a->failing > 0 && memory->countdown == 0;
    memory->countdown = 0;
    a->status = status;
    if (!starved || status != GRAZE_ERROR_OUT_OF_MEMORY ||
        !EXPECT(t, world_digest(a->target.world) == a->state, "a call that ran out of memory changed the world"))
        return false;
    /* A try that kept what it got has fewer allocations ahead of it, so the count starts over. */
    a->failing = memory->bytes > a->bytes ? 1 : a->failing + 1;
    a->bytes = memory->bytes > a->bytes ? memory->bytes : a->bytes;
    memory->countdown = a->failing;
    return true;
}

model_body *pick_body(const trial *t, generator *d)
{
    if (t->model.live_count == 0)
        return NULL;
    int32_t slot = generator_below(d, t->model.slot_count);
    while (!t->model.bodies[slot].alive)
        slot = (slot + 1) % t->model.slot_count;
    return &t->model.bodies[slot];
}

graze_vec2 pick_point(const trial *t, generator *d)
{
    const model_body *body = generator_one_in(d, 2) ? pick_body(t, d) : NULL;
    graze_vec2 point = random_place(&t->scenery, d);
    if (generator_one_in(d, 4))
        point = plus(point, generator_point(d, 4 * t->def.scene->size));
    if (body) {
        const graze_vec2 marks[] = {body->def.transform.position, body->bounds.min, body->bounds.max};
        point.x = marks[generator_below(d, COUNT_OF(marks))].x;
        point.y = marks[generator_below(d, COUNT_OF(marks))].y;
    }
    return magnitude(point) <= GRAZE_MAX_COORDINATE ? point : random_place(&t->scenery, d);
}

graze_body pick_handle(const trial *t, generator *d)
{
    bool picks = t->model.slot_count > 0 && generator_one_in(d, 2);
    return picks ? t->model.bodies[generator_below(d, t->model.slot_count)].handle : (graze_body){0, 0};
}

const graze_filter *pick_filter(const trial *t, generator *d, graze_filter *storage)
{
    if (!generator_one_in(d, 2))
        return NULL;
    *storage = (graze_filter){.hit_sensors = generator_one_in(d, 2)};
    storage->ignore = generator_one_in(d, 3) ? random_categories(d) : 0;
    storage->group = (uint32_t)generator_below(d, 3);
    storage->skip = pick_handle(t, d);
    return storage;
}

const graze_filter *pick_question_filter(const trial *t, generator *d, graze_filter *storage)
{
    if (!pick_filter(t, d, storage))
        return NULL;
    storage->only = generator_one_in(d, 3) ? random_categories(d) : 0;
    storage->also_skip = pick_handle(t, d);
    storage->skip_one_way = generator_one_in(d, 3);
    storage->skip_inside = generator_one_in(d, 2);
    return storage;
}

/* Short and long, along an axis, of no length, or exactly to a point of interest. */
graze_vec2 pick_translation(const trial *t, generator *d, graze_vec2 from)
{
    graze_vec2 way = minus(pick_point(t, d), from);
    int32_t kind = generator_below(d, 16);
    if (kind < 5 || magnitude(way) > GRAZE_MAX_COORDINATE)
        way = generator_point(d, 8 * random_size(&t->scenery, d));
    else if (kind < 7)
        way = times(way, 0.99f * GRAZE_MAX_COORDINATE / fmaxf(magnitude(way), 1));
    int32_t axes = generator_below(d, 16);
    return (graze_vec2){axes > 12 ? 0 : way.x, axes < 2 || axes == 15 ? 0 : way.y};
}

graze_transform pick_placement(const trial *t, generator *d, form *f)
{
    *f = random_form(&t->scenery, d, random_size(&t->scenery, d));
    graze_transform at = random_transform(&t->scenery, d, f);
    if (generator_one_in(d, 2))
        at.position = pick_point(t, d);
    return at;
}
