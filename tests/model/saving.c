/* Saving the world and loading it over itself, which nothing afterwards may notice. */
#include "driver.h"

#include <stdlib.h>

static uint8_t *save_live_world(trial *t, size_t *size)
{
    *size = 0;
    EXPECT_OK(t, graze_world_save(t->live.world, NULL, 0, size));
    uint8_t *bytes = model_resize(NULL, 1, *size + 1);
    EXPECT_OK(t, graze_world_save(t->live.world, bytes, *size, size));
    return bytes;
}

void maybe_save_and_load(trial *t)
{
    /* A starved load is tried once for each of its allocations. */
    if (t->def.skip_queries || !trial_is_sound(t) || !generator_one_in(&t->questions, t->def.scene->starves ? 200 : 40))
        return;
    const uint64_t before = world_digest(t->live.world);
    size_t size, size_again;
    uint8_t *bytes = save_live_world(t, &size);
    ATTEMPT(t, t->live, graze_world_load(t->live.world, bytes, size));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_world_load");
    t->has_loaded = true;
    t->live.memory->compound_bytes = t->live.memory->bytes - graze_world_counters(t->live.world).bytes;
    EXPECT(t, world_digest(t->live.world) == before, "a loaded world differs from the one that was saved");
    uint8_t *again = save_live_world(t, &size_again);
    EXPECT(t, size_again == size && memcmp(again, bytes, size) == 0, "saving a loaded world gives other bytes");
    excuse_allocations(t);
    free(bytes);
    free(again);
}

bool is_due_compound(const trial *t, const graze_compound *found, const graze_compound *due)
{
    if (!t->has_loaded)
        return found == due;
    bool same = graze_compound_piece_count(found) == graze_compound_piece_count(due);
    for (int32_t i = 0; same && i < graze_compound_piece_count(due); i++) {
        graze_shape a, b;
        same = graze_compound_piece(found, i, &a) == GRAZE_OK && graze_compound_piece(due, i, &b) == GRAZE_OK &&
               a.count == b.count && a.radius == b.radius;
        for (int32_t k = 0; same && k < a.count; k++)
            same = same_point(a.points[k], b.points[k]);
    }
    return same;
}
