/* Hashing slots, and keeping the sums above them. */
#include "bodies/digest.h"

graze_status graze_digests_reserve(digest_tree *tree, memory *heap, int32_t slot_count)
{
    for (int level = 0, count = slot_count; level < DIGEST_LEVELS; level++, count = words_for(count))
        GRAZE_TRY(array_zeros(heap, tree->levels[level], count));
    return GRAZE_OK;
}

void graze_digests_release(digest_tree *tree, memory *heap)
{
    for (int level = 0; level < DIGEST_LEVELS; level++)
        array_release(heap, tree->levels[level]);
}

static uint64_t hash_floats(uint64_t hash, float a, float b)
{
    return hash_mix(hash, (uint64_t)float_bits(a) << 32 | float_bits(b));
}

static uint64_t hash_pose(uint64_t hash, const shape_pose *pose)
{
    return hash_floats(hash_floats(hash, pose->position.x, pose->position.y), pose->rotation.cosine,
                       pose->rotation.sine);
}

static uint64_t hash_shape(uint64_t hash, const shape_columns *shapes, uint32_t slot)
{
    local_shape local;
    graze_columns_local(shapes, slot, &local);
    hash = hash_floats(hash_floats(hash, local.one_way.x, local.one_way.y), shapes->sources[slot].scale.x,
                       shapes->sources[slot].scale.y);
    if (local_is_convex(&local))
        return hash_words(hash_mix(hash, float_bits(local.polygon.radius)), local.polygon.points,
                          (size_t)local.polygon.count * sizeof(graze_vec2));
    hash = hash_floats(hash_mix(hash, float_bits(local.parts.radius)), local.parts.offset.x, local.parts.offset.y);
    return hash_mix(hash, local.parts.tiles ? tilemap_hash(local.parts.tiles) : local.parts.compound->hash);
}

static GRAZE_NOINLINE uint64_t hash_record(const body_store *store, uint32_t slot)
{
    const collision_filter *filter = &store->filters[slot];
    uint64_t hash = hash_mix(0, (uint64_t)slot << 32 | store->generations[slot]);
    if (!store_lives(store, slot))
        return hash_mix(hash, (uint32_t)store->records[slot].link);
    hash = hash_mix(hash_mix(hash, store_category(store, slot)), filter->mask);
    hash = hash_mix(hash, (uint64_t)filter->group << 32 | (store->shapes.tags[slot] & TAG_OWNED) | filter->is_static);
    return hash_shape(hash_floats(hash, store->margins[slot], store->records[slot].weight), &store->shapes, slot);
}

static digest digest_of_slot(body_store *store, uint32_t slot)
{
    body_record *record = &store->records[slot];
    if (record->hash == 0)
        record->hash = hash_record(store, slot);
    uint64_t state = store_lives(store, slot) ? hash_pose(record->hash, &store->shapes.poses[slot]) : record->hash;
    uint64_t whole = hash_mix(state + record->teleports, record->user_data);
    /* A copy has the very same compound, and not only an equal one. */
    if (store_form(store, slot) == FORM_COMPOSITE)
        whole = hash_mix(whole, (uintptr_t)columns_composite(&store->shapes, slot)->parts.compound);
    return (digest){state, whole};
}

static void add_above(digest_tree *tree, uint32_t slot, digest change)
{
    for (int level = 1; level < DIGEST_LEVELS; level++) {
        digest *node = &tree->levels[level][slot /= WORD_SLOTS];
        *node = (digest){node->state + change.state, node->whole + change.whole};
    }
}

/* Adds the difference to `change`. */
static void replace_digest(digest *old, digest fresh, digest *change)
{
    *change = (digest){change->state + (fresh.state - old->state), change->whole + (fresh.whole - old->whole)};
    *old = fresh;
}

void graze_digests_refresh(digest_tree *tree, body_store *store)
{
    slot_set *stale = &store->changed[UNHASHED];
    EACH_WORD(word, stale)
    {
        digest change = {0, 0};
        for (uint64_t bits = stale->words[word]; bits; bits &= bits - 1)
            replace_digest(&tree->levels[0][slot_in_word(word, bits)], digest_of_slot(store, slot_in_word(word, bits)),
                           &change);
        add_above(tree, (uint32_t)word * WORD_SLOTS, change);
    }
    graze_set_clear(stale);
}

/* Only the fields that are in use, so that having once had an extra leaves no mark. */
static uint64_t hash_extra(const body_store *store, const body_extra *extra)
{
    uint64_t sum =
        store->shapes.tags[extra->slot] & TAG_FAST ? hash_pose(hash_mix(1, extra->slot), &extra->swept_from) : 0;
    if (!store_has_floor(store, extra))
        return sum;
    ground_state ground = extra->ground;
    ground.teleports = 0;
    return sum + hash_words(hash_mix(2, extra->slot), &ground, sizeof ground);
}

static uint64_t hash_pushes(const body_store *store, index_range range)
{
    uint64_t sum = 0;
    for (int32_t i = range.begin; i < range.end; i++)
        sum += hash_words(3, &store->pushes[i], sizeof *store->pushes);
    return sum;
}

uint64_t graze_hash_of_body(const digest_tree *tree, const body_store *store, uint32_t slot)
{
    const body_extra *extra = store_extra(store, slot);
    return tree->levels[0][slot].state + (extra ? hash_extra(store, extra) : 0) +
           hash_pushes(store, graze_store_pushes_of(store, slot));
}

uint64_t graze_hash_of_bodies(const digest_tree *tree, const body_store *store)
{
    const digest *top = tree->levels[DIGEST_LEVELS - 1];
    uint64_t sum = hash_pushes(store, (index_range){0, array_count(store->pushes)});
    for (int32_t i = 0; i < array_count(top); i++)
        sum += top[i].state;
    for (int32_t i = 0; i < array_count(store->extras); i++)
        sum += hash_extra(store, &store->extras[i]);
    return hash_mix(sum, (uint32_t)store->free_slot);
}

static digest digest_at(const digest_tree *tree, int level, int32_t index)
{
    return index < array_count(tree->levels[level]) ? tree->levels[level][index] : (digest){0, 0};
}

static bool digests_differ(const digest_tree *a, const digest_tree *b, int level, int32_t index)
{
    return digest_at(a, level, index).whole != digest_at(b, level, index).whole;
}

_Static_assert(DIGEST_LEVELS == 3, "one loop a level");

int32_t graze_digests_compare(const digest_tree *a, const digest_tree *b, uint32_t *out)
{
    int32_t count = 0;
    for (int32_t top = 0; top < max_int(array_count(a->levels[2]), array_count(b->levels[2])); top++) {
        if (!digests_differ(a, b, 2, top))
            continue;
        for (int32_t word = top * WORD_SLOTS; word < (top + 1) * WORD_SLOTS; word++) {
            if (!digests_differ(a, b, 1, word))
                continue;
            for (int32_t slot = word * WORD_SLOTS; slot < (word + 1) * WORD_SLOTS; slot++)
                if (digests_differ(a, b, 0, slot))
                    out[count++] = (uint32_t)slot;
        }
    }
    return count;
}

void graze_digests_copy(digest_tree *to, const digest_tree *from, const uint32_t *slots, int32_t count)
{
    for (int32_t i = 0; i < count;) {
        uint32_t first = slots[i];
        digest change = {0, 0};
        for (; i < count && slots[i] / WORD_SLOTS == first / WORD_SLOTS; i++)
            replace_digest(&to->levels[0][slots[i]], digest_at(from, 0, (int32_t)slots[i]), &change);
        add_above(to, first, change);
    }
}
