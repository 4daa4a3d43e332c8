/* A horde that is pressed into a corner of the dungeon stays out of its walls, and comes apart when it is let go. */
#include "horde.h"
#include "tool.h"

#include <math.h>
#include <stdio.h>

enum { MEMBERS = 4000, PRESSED_FRAMES = 200, FREE_FRAMES = 60, MOST_DEEP_PAIRS = 39 };

typedef struct crush {
    float wall_depth;
    int32_t deep_pairs; /* that overlap by over a fifth of the radius */
} crush;

static crush measure_crush(const horde *h)
{
    MUST(graze_world_update(h->world));
    const graze_contacts contacts = graze_world_contacts(h->world);
    crush found = {0, 0};
    for (const graze_contact *c = contacts.items; c < contacts.items + contacts.count; c++) {
        if (graze_same_body(c->b, h->cave))
            found.wall_depth = fmaxf(found.wall_depth, c->manifold.depth);
        else
            found.deep_pairs += c->manifold.depth > HORDE_RADIUS / 5;
    }
    return found;
}

static void press(const char *name, horde_form form, int32_t dungeon_size)
{
    horde h = horde_create((horde_def){MEMBERS, dungeon_size, form, 1}, NULL);
    crush last = {0, 0};
    for (int32_t frame = 0; frame < PRESSED_FRAMES + FREE_FRAMES; frame++) {
        if (frame < PRESSED_FRAMES) {
            horde_aim(&h, (graze_vec2){0, 0});
            horde_send_poses(&h);
        }
        MUST(graze_world_separate(h.world, NULL, NULL));
        last = measure_crush(&h);
        if (last.wall_depth > 0)
            tool_fail("%s: one is %g into a wall in frame %d", name, (double)last.wall_depth, frame);
    }
    printf("%s in a cave of %d tiles a side: %d pairs overlap deeply\n", name, h.side, last.deep_pairs);
    if (last.deep_pairs > MOST_DEEP_PAIRS)
        tool_fail("that is too many");
    horde_destroy(&h);
}

int main(void)
{
    press("circles", HORDE_CIRCLES, 10000);
    press("boxes", HORDE_BOXES, 10000);
    press("capsules", HORDE_CAPSULES, 10000);
    press("all three", HORDE_MIXED, 2000);
    return 0;
}
