/* Bytes from a stranger: each fault gets its own status, and the world stays as it was. */
#include "support/saved.h"

#include "version_1.h"

#include <stdlib.h>
#include <string.h>

enum { FLOAT_ONE = 0x3F800000, FLOAT_TWO = 0x40000000, FLOAT_2E9 = 0x4EEE6B28, FLOAT_NAN = 0x7FC00000 };
enum { FLOAT_2E12 = 0x53E8D4A5, FLOAT_LARGEST = 0x7F7FFFFF };
#define FLOAT_MINUS_ONE 0xBF800000

static test_heap heap;
static graze_world *target;
static saved target_before;

static int make_target(void **state)
{
    (void)state;
    target = world_on(&heap);
    add_circle(target, 0, 0, 1);
    add_circle(target, 1, 0, 1);
    updated(target);
    target_before = save_of(target);
    return 0;
}

static int release_target(void **state)
{
    (void)state;
    graze_world_destroy(target);
    free(target_before.bytes);
    return heap.bytes != 0;
}

static saved good_bytes(void)
{
    return copy_of_bytes(saved_version_1, sizeof saved_version_1);
}

/* Checks that a refusal has changed nothing, and undoes a load. */
static graze_status try_load(saved save)
{
    const size_t held = heap.bytes;
    graze_status status = graze_world_load(target, save.bytes, save.size);
    if (status == GRAZE_OK)
        assert_ok(graze_world_load(target, target_before.bytes, target_before.size));
    else
        assert_int_equal(heap.bytes, held);
    assert_saves_as(target, target_before);
    return status;
}

static graze_status try_forged(saved save)
{
    reseal(save);
    graze_status status = try_load(save);
    free(save.bytes);
    return status;
}

/* The good bytes, with `removed` of them at a place replaced by others. */
static saved spliced(size_t at, size_t removed, const void *added, size_t added_size)
{
    saved save = {malloc(sizeof saved_version_1 - removed + added_size), sizeof saved_version_1 - removed + added_size};
    memcpy(save.bytes, saved_version_1, at);
    memcpy(save.bytes + at, added, added_size);
    memcpy(save.bytes + at + added_size, saved_version_1 + at + removed, sizeof saved_version_1 - at - removed);
    return save;
}

TEST(null_is_an_argument_error)
{
    assert_int_equal(graze_world_load(NULL, saved_version_1, sizeof saved_version_1), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(try_load((saved){NULL, sizeof saved_version_1}), GRAZE_ERROR_ARGUMENT);
}

TEST(every_cut_is_truncated)
{
    for (size_t size = 0; size < sizeof saved_version_1; size++) {
        saved cut = copy_of_bytes(saved_version_1, size);
        assert_int_equal(try_load(cut), GRAZE_ERROR_TRUNCATED);
        free(cut.bytes);
    }
}

TEST(every_flipped_bit_is_damage_or_in_the_magic_number)
{
    saved save = good_bytes();
    for (size_t bit = 0; bit < 8 * save.size; bit++) {
        save.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(try_load(save), bit < 64 ? GRAZE_ERROR_NOT_SAVED_WORLD : GRAZE_ERROR_DAMAGED);
        save.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_ok(try_load(save));
    free(save.bytes);
}

TEST(bytes_after_the_end_are_damage_and_text_is_no_saved_world)
{
    saved longer = spliced(sizeof saved_version_1, 0, "\n", 1), text = spliced(6, 2, "\n", 1);
    assert_int_equal(try_load(longer), GRAZE_ERROR_DAMAGED);
    assert_int_equal(try_load(text), GRAZE_ERROR_NOT_SAVED_WORLD);
    free(longer.bytes);
    free(text.bytes);
}

TEST(a_later_version_is_newer)
{
    assert_int_equal(try_forged(spliced(8, 4, "\2\0\0\0", 4)), GRAZE_ERROR_NEWER_FORMAT);
    assert_int_equal(try_forged(spliced(8, 4, "\1\0\0\x80", 4)), GRAZE_ERROR_NEWER_FORMAT);
    assert_int_equal(try_forged(spliced(8, 4, "\0\0\0\0", 4)), GRAZE_ERROR_INCONSISTENT);
}

TEST(an_unknown_section_is_skipped_only_if_its_tag_is_lower_case)
{
    const size_t end = sizeof saved_version_1 - SAVED_TRAILER;
    assert_ok(try_forged(spliced(SAVED_HEADER, 0, "note\0\0\0\0\2\0\0\0\0\0\0\0hi", 18)));
    assert_ok(try_forged(spliced(end, 0, "note\0\0\0\0\2\0\0\0\0\0\0\0hi", 18)));
    assert_int_equal(try_forged(spliced(end, 0, "note\0\0\0\0\3\0\0\0\0\0\0\0hi", 18)), GRAZE_ERROR_INCONSISTENT);
    assert_int_equal(try_forged(spliced(end, 0, "NOTE\1\0\0\0\2\0\0\0\0\0\0\0hi", 18)), GRAZE_ERROR_INCONSISTENT);
}

TEST(a_section_may_not_be_missing_or_repeated)
{
    saved good = good_bytes();
    const char *needed[] = {"OPTS", "COMP", "SLOT", "GONE"};
    for (int32_t i = 0; i < COUNT_OF(needed); i++) {
        size_t at = section_of(good, needed[i]),
               size = SAVED_SECTION_HEADER + (size_t)number_at(good.bytes + at + 8, 8);
        assert_int_equal(try_forged(spliced(at, size, "", 0)), GRAZE_ERROR_INCONSISTENT);
        assert_int_equal(try_forged(spliced(at, 0, good.bytes + at, size)), GRAZE_ERROR_INCONSISTENT);
    }
    assert_int_equal(try_forged(spliced(SAVED_HEADER, good.size - SAVED_HEADER - SAVED_TRAILER, "", 0)),
                     GRAZE_ERROR_INCONSISTENT);
    free(good.bytes);
}

typedef struct forgery {
    const char *what, *tag;
    int32_t at; /* from the section's first record, or if it is negative from its end */
    int width;
    uint64_t value;
} forgery;

static const forgery forgeries[] = {
    {"an unknown option", "OPTS", 0, 4, 8},
    {"events that are not tracked", "OPTS", 0, 4, 0},
    {"a negative cell size", "OPTS", 4, 4, FLOAT_MINUS_ONE},
    {"a negative cap", "OPTS", 8, 4, UINT32_MAX},
    {"an unknown kind of compound", "COMP", 0, 1, 4},
    {"a compound of nothing", "COMP", 1, 4, 0},
    {"more pieces than bytes", "COMP", 1, 4, 4000000},
    {"an outline's piece of 2 points", "COMP", 5, 2, 2},
    {"a piece of 257 points", "COMP", 5, 2, 257},
    {"a point that is NaN", "COMP", 7, 4, FLOAT_NAN},
    {"a chain's segment without length", "COMP", -8, 8, (uint64_t)FLOAT_ONE << 32 | 0x3F000000},
    {"an unknown flag of a body", "SLOT", 4, 4, 1 << 12 | 1},
    {"a position out of range", "SLOT", 8, 4, FLOAT_2E9},
    {"an unknown kind of shape", "SLOT", 16, 1, 3},
    {"more tiles than bytes", "SLOT", 17, 8, 16384ull << 32 | 16384},
    {"tiles without width", "SLOT", 25, 4, 0},
    {"round kinds on oblong tiles", "SLOT", 25, 4, FLOAT_ONE},
    {"more kinds than bytes", "SLOT", 33, 4, 65535},
    {"a kind of no pieces", "SLOT", 54, 4, 0},
    {"a one-sided box", "SLOT", 58, 1, 1},
    {"a kind that overhangs too far", "SLOT", 65, 4, 0x41000000},
    {"a stretch on no edge", "SLOT", 101, 1, 4},
    {"a stretch past its edge's end", "SLOT", 106, 4, FLOAT_TWO},
    {"stretches that overlap", "SLOT", 110, 1, 0},
    {"a free list that is empty", "SLOT", -4, 4, 0},
    {"a free list that leaves a slot out", "SLOT", -4, 4, SAMPLE_FREE + 1},
    {"a free list with a live body", "SLOT", -4, 4, SAMPLE_BALL + 1},
    {"a free list that leaves the slots", "SLOT", -8, 4, SAMPLE_SLOTS + 1},
    {"a free list that is a ring", "SLOT", -8, 4, SAMPLE_DESTROYED + 1},
    {"a body destroyed in no slot", "GONE", 0, 4, SAMPLE_SLOTS},
    {"a rider in a free slot", "RIDE", 0, 4, SAMPLE_FREE},
    {"a rider on itself", "RIDE", 4, 4, SAMPLE_RIDER},
    {"a floor that is stale", "RIDE", 8, 4, 3},
    {"an anchor at the largest float", "RIDE", 12, 4, FLOAT_LARGEST},
    {"an anchor that is 2e12 up", "RIDE", 16, 4, FLOAT_2E12},
    {"a floor's rotation that is not unit", "RIDE", 28, 4, FLOAT_TWO},
    {"an up that is zero", "RIDE", 36, 8, 0},
    {"a floor as steep as a wall", "RIDE", 44, 4, 0},
    {"a push on a free slot", "PUSH", 0, 4, SAMPLE_FREE},
    {"a push on a body that is no character", "PUSH", 0, 4, SAMPLE_BALL},
    {"a push by no slot", "PUSH", 4, 4, SAMPLE_SLOTS},
    {"a push from NaN", "PUSH", 12, 4, FLOAT_NAN},
    {"contacts out of order", "CONT", 0, 4, SAMPLE_GHOST},
    {"a contact of a body that never was", "CONT", 4, 4, 3},
    {"a contact of a body with itself", "CONT", 8, 4, SAMPLE_MAP},
    {"a contact in no slot", "CONT", 8, 4, SAMPLE_SLOTS},
    {"a negative piece", "CONT", 16, 4, UINT32_MAX},
    {"a place past any list", "CONT", 24, 4, GRAZE_MAX_CONTACTS + 1},
    {"an unknown flag of a contact", "CONT", 28, 2, 16},
    {"a separate contact that is not near", "CONT", 30, 1, GRAZE_SEPARATE},
    {"a contact of 3 points", "CONT", 31, 1, 3},
    {"a depth that is NaN", "CONT", 40, 4, FLOAT_NAN},
    {"an event with an even generation", "BEGN", 4, 4, 2},
    {"an event whose bodies are out of order", "ENDS", 8, 4, 0},
    {"a sweep in no slot", "SWEP", 8, 4, SAMPLE_SLOTS},
    {"a fraction past 1", "SWEP", -4, 4, FLOAT_TWO},
};

TEST(each_broken_rule_is_inconsistent)
{
    for (const forgery *f = forgeries; f < forgeries + COUNT_OF(forgeries); f++) {
        saved save = good_bytes();
        uint8_t *section = save.bytes + section_of(save, f->tag);
        uint8_t *from = section + SAVED_SECTION_HEADER + (f->at < 0 ? number_at(section + 8, 8) : 0);
        set_number_at(from + f->at, f->width, f->value);
        if (try_forged(save) != GRAZE_ERROR_INCONSISTENT)
            fail_msg("%s is not refused as inconsistent", f->what);
    }
}

static void *allocate_little(void *user, size_t size, size_t alignment)
{
    assert_true(heap.bytes + size < 256 * sizeof saved_version_1);
    return test_allocator(&heap).allocate(user, size, alignment);
}

/* Every count, size and number in turn. What still loads must be fit to use. */
TEST(no_large_number_claims_memory)
{
    graze_world_def def = graze_default_world();
    def.allocator = test_allocator(&heap);
    def.allocator.allocate = allocate_little;
    graze_world *world = world_from(def);
    int32_t refusals = 0;
    for (size_t at = SAVED_HEADER; at + 4 <= sizeof saved_version_1 - SAVED_TRAILER; at++) {
        saved save = spliced(at, 4, "\xFF\xFF\x3C\0", 4);
        reseal(save);
        graze_status status = graze_world_load(world, save.bytes, save.size);
        refusals += status != GRAZE_OK;
        assert_int_equal(status == GRAZE_OK ? graze_world_update(world) : status,
                         status == GRAZE_OK ? GRAZE_OK : GRAZE_ERROR_INCONSISTENT);
        free(save.bytes);
    }
    assert_in_range(refusals, sizeof saved_version_1 / 8, sizeof saved_version_1 * 7 / 8);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_is_an_argument_error),
        cmocka_unit_test(every_cut_is_truncated),
        cmocka_unit_test(every_flipped_bit_is_damage_or_in_the_magic_number),
        cmocka_unit_test(bytes_after_the_end_are_damage_and_text_is_no_saved_world),
        cmocka_unit_test(a_later_version_is_newer),
        cmocka_unit_test(an_unknown_section_is_skipped_only_if_its_tag_is_lower_case),
        cmocka_unit_test(a_section_may_not_be_missing_or_repeated),
        cmocka_unit_test(each_broken_rule_is_inconsistent),
        cmocka_unit_test(no_large_number_claims_memory),
    };
    return cmocka_run_group_tests(tests, make_target, release_target);
}
