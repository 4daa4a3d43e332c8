/* The pieces around a mover. It keeps a short list of them as obstacles, and searches the world again only for a
 * question that leaves the list's box. Where there are too many for the list, each question searches for itself. */
#ifndef GRAZE_CHARACTER_GATHER_H
#define GRAZE_CHARACTER_GATHER_H

#include "character/mover.h"

/* Both return false to stop. They may search for pieces, but not for obstacles. */
typedef bool body_piece_visitor(void *context, uint32_t slot, child found);
typedef bool obstacle_visitor(void *context, obstacle *o);

/* It visits in no set order, and returns false if it was stopped. So do those below. */
bool graze_mover_search(mover *m, const swept_box *where, body_piece_visitor *visit, void *context);

/* Around all that it could touch from a box of positions, which is then swept no further than `travel`. */
graze_aabb graze_mover_reach(const mover *m, vec low, vec high, double travel);

/* Lists the obstacles for a box of positions, and a little more. False if there are too many. */
bool graze_mover_gather(mover *m, vec low, vec high);

/* Without the list: the obstacles for a box of positions on its way. It fills in `path`, but for the limit. */
bool graze_mover_visit_unlisted(mover *m, vec low, vec high, vec translation, swept_box *path, obstacle_visitor *visit,
                                void *context);

/* One obstacle by itself, which takes the list's room. */
static inline void mover_make_obstacle(mover *m, uint32_t slot, const piece *p, obstacle *out)
{
    m->near.is_valid = false;
    graze_obstacle_start(out, p, slot, &m->shape, m->near.faces);
    graze_obstacle_build(out, &m->shape);
}

GRAZE_INLINE bool has_gathered(mover *m, vec low, vec high)
{
    const obstacle_list *list = &m->near;
    return (list->is_valid && list->low.x <= low.x && list->low.y <= low.y && high.x <= list->high.x &&
            high.y <= list->high.y) ||
           graze_mover_gather(m, low, high);
}

GRAZE_INLINE bool visit_listed(mover *m, vec low, vec high, obstacle_visitor *visit, void *context)
{
    for (obstacle *o = m->near.items, *end = o + m->near.count; o < end; o++) {
        if (o->low.x > high.x || o->high.x < low.x || o->low.y > high.y || o->high.y < low.y)
            continue;
        if (o->face_count < 0)
            graze_obstacle_build(o, &m->shape);
        if (!visit(context, o))
            return false;
    }
    return true;
}

/* The obstacles that it may touch on its way. The visitor may lower `path->limit`. */
GRAZE_INLINE bool mover_visit_along(mover *m, vec translation, swept_box *path, obstacle_visitor *visit, void *context)
{
    const vec from = m->position, to = vec_add(from, translation);
    const vec low = {min_double(from.x, to.x), min_double(from.y, to.y)},
              high = {max_double(from.x, to.x), max_double(from.y, to.y)};
    path->limit = 1;
    return has_gathered(m, low, high) ? visit_listed(m, low, high, visit, context)
                                      : graze_mover_visit_unlisted(m, from, from, translation, path, visit, context);
}

/* Those within `margin` of a position. */
GRAZE_INLINE bool mover_visit_near(mover *m, vec position, double margin, obstacle_visitor *visit, void *context)
{
    const vec low = vec_sub(position, (vec){margin, margin}), high = vec_add(position, (vec){margin, margin});
    return has_gathered(m, low, high)
               ? visit_listed(m, low, high, visit, context)
               : graze_mover_visit_unlisted(m, low, high, (vec){0, 0}, &(swept_box){.limit = 1}, visit, context);
}

#endif
