/* The kernels do all but the rare steps: pairs too close to call, pairs that only touch, and sensors. */
#include "contacts/plain_contacts.h"

int32_t graze_call_uncertain_pairs(const body_view *bodies, const slot_pair *pairs, plain_block *block,
                                   bool has_margins)
{
    const shape_columns *shapes = &bodies->store->shapes;
    int32_t exact_pairs = 0;
    for (int32_t i = 0; i < block->uncertain_count; i++) {
        uint32_t place = block->uncertain[i] & ~PLACE_FLIPPED;
        const piece a = columns_piece(shapes, pair_first(pairs[place])),
                    b = columns_piece(shapes, pair_second(pairs[place]));
        pair_result *result = &block->results[place];
        result->names = (pair_names){0, 0, 0, 0, 0};
        graze_collide_pieces(bodies->kernels->narrow.general, &a, &b, has_margins ? block->margins[place] : 0,
                             block->uncertain[i] & PLACE_FLIPPED, result);
        exact_pairs += result->names.flags & RESULT_WAS_EXACT ? 1 : 0;
    }
    return exact_pairs;
}

static void skip_touching_pairs(plain_block *block, int32_t count, bool has_margins)
{
    for (int32_t i = 0; i < count; i++)
        if (result_outcome(&block->results[i]) == OUTCOME_TOUCHING && !(has_margins && block->margins[i] > 0))
            result_set_outcome(&block->results[i], OUTCOME_APART);
}

static void flag_sensors(const uint32_t *tags, graze_contact *contacts, int32_t count)
{
    for (graze_contact *c = contacts; c < contacts + count; c++)
        c->flags |= (tags[c->a.index] | tags[c->b.index]) & TAG_SENSOR ? GRAZE_CONTACT_SENSOR : 0u;
}

static bool write_block(const body_view *bodies, const slot_pair *pairs, const plain_block *block, int32_t count,
                        list_writer *out)
{
    for (int32_t first = 0, size; first < count; first += size) {
        graze_contact *contacts = writer_room(out, sizeof *contacts);
        size = min_int(count - first, out->capacity - out->used);
        int32_t found = bodies->kernels->plain.write(bodies->store->generations, pairs + first, block->results + first,
                                                     size, contacts);
        if (block->any_tags & TAG_SENSOR)
            flag_sensors(bodies->store->shapes.tags, contacts, found);
        if (!writer_keep(out, found))
            return false;
    }
    return true;
}

int32_t graze_find_plain_contacts(const contact_setting *setting, const slot_pair *pairs, int32_t count,
                                  list_writer *out, int32_t *exact_pairs)
{
    const body_store *store = setting->bodies.store;
    const plain_bodies bodies = {&store->shapes, store->generations, store_margins(store),
                                 store_slot_count(store) > CACHED_ITEMS};
    plain_block block;
    for (int32_t first = 0; first < count; first += PLAIN_BLOCK) {
        int32_t size = min_int(count - first, PLAIN_BLOCK);
        int32_t taken = setting->bodies.kernels->plain.collide(&bodies, pairs + first, size, &block);
        *exact_pairs += graze_call_uncertain_pairs(&setting->bodies, pairs + first, &block, bodies.margins != NULL);
        if (setting->skip_touching)
            skip_touching_pairs(&block, taken, bodies.margins != NULL);
        if (!write_block(&setting->bodies, pairs + first, &block, taken, out))
            return -1;
        if (taken < size)
            return first + taken;
    }
    return count;
}
