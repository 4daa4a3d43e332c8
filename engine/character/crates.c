/* Shoving crates, depth first: each slides only after those in its own way have. */
#include "character/displace.h"
#include "character/land.h"

/* A body that is to go some way, once those in that way have gone theirs. */
typedef struct shove {
    displaced_body *body;
    vec translation;
} shove;

static bool is_crate(const body_store *store, uint32_t slot, uint64_t categories)
{
    return store->filters[slot].category & categories && !store->filters[slot].is_static &&
           store_form(store, slot) != FORM_COMPOSITE;
}

/* The first crate that a slide has run into from the side, and has not been tried. It goes along the normal, or on a
 * floor across `up`, and a little further than it must, so that what shoves it does not meet it as a wall. */
static shove next_shove(mover *m, const graze_move_result *slid, vec translation, uint64_t categories)
{
    for (const graze_hit *hit = slid->hits; hit < slid->hits + slid->hit_count; hit++) {
        vec normal = vec_of(hit->normal), direction = vec_unit(across(vec_negate(normal), m->floors.up));
        double distance = vec_dot(translation, direction) * (1.0 - hit->fraction);
        if (!is_crate(m->view.store, hit->body.index, categories) || is_floor(m, normal) ||
            is_floor(m, vec_negate(normal)) || distance <= 0)
            continue;
        displaced_body *crate = graze_add_displaced(m, hit->body.index);
        if (crate && !crate->is_tried) {
            crate->is_placed = crate->is_tried = true;
            return (shove){crate, vec_scale(direction, distance + mover_skin(m))};
        }
    }
    return (shove){NULL, {0, 0}};
}

void graze_displace_crates(mover *m, vec translation, const graze_filter *filter, uint64_t categories,
                           graze_move_result *result)
{
    shove stack[MAX_DISPLACED] = {{graze_add_displaced(m, m->filter.asker), translation}};
    if (!stack[0].body)
        return;
    stack[0].body->position = vec_round(m->position);
    stack[0].body->is_placed = stack[0].body->is_tried = true;
    for (int32_t top = 0; top >= 0;) {
        displaced_body *body = stack[top].body;
        graze_load_displaced(m, body, top == 0 ? filter : NULL);
        graze_move_result slid = {.hit_count = 0};
        bool can_move = top == 0 || graze_mover_is_free(m, body->position);
        graze_vec2 end = can_move ? graze_slide_displaced(m, stack[top].translation, &slid) : body->position;
        shove next = next_shove(m, &slid, stack[top].translation, categories);
        if (next.body) {
            stack[++top] = next;
            continue;
        }
        if (top > 0 && !point_equal(end, body->position)) {
            body->position = end;
            body->is_shoved = true;
            result->shoved_count++;
            if (top == 1 && result->shoved_body.generation == 0)
                result->shoved_body = store_handle(m->view.store, body->slot);
        }
        top--;
    }
}
