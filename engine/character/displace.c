/* A mover's list of displaced bodies, and sliding one of those. */
#include "character/displace.h"

#include "character/land.h"

displaced_body *graze_find_displaced(mover *m, uint32_t slot)
{
    for (int32_t i = 0; i < m->displaced.count; i++)
        if (m->displaced.items[i].slot == slot)
            return &m->displaced.items[i];
    return NULL;
}

displaced_body *graze_add_displaced(mover *m, uint32_t slot)
{
    displaced_body *body = graze_find_displaced(m, slot);
    if (body || m->displaced.count == MAX_DISPLACED)
        return body;
    body = &m->displaced.items[m->displaced.count++];
    *body = (displaced_body){.slot = slot, .position = m->view.store->shapes.poses[slot].position};
    return body;
}

void graze_load_displaced(mover *m, const displaced_body *body, const graze_filter *filter)
{
    graze_transform at = columns_transform(&m->view.store->shapes, body->slot);
    at.position = body->position;
    graze_mover_load(m, body->slot, NULL, &at, filter);
}

graze_vec2 graze_slide_displaced(mover *m, vec translation, graze_move_result *result)
{
    move_path path;
    path_start(&path, m->start.position);
    mover_expect(m, translation);
    graze_mover_slide(m, translation, &(slide_def){.path = &path, .result = result});
    return graze_mover_land(m, &path);
}
