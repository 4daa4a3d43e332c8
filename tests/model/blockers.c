/* Which bodies are in a character's way. */
#include "blockers.h"

/* The mover may be a copy, with another shape or place. */
bool model_blocks(const model_body *other, const model_body *mover, const graze_filter *filter)
{
    return !same_body(other->handle, mover->handle) && !mover->def.is_disabled && model_is_obstacle(other, filter) &&
           model_filters_agree(mover, other);
}

bool is_blocker(const model *m, graze_body handle, const model_body *mover, const graze_filter *filter)
{
    const model_body *other = model_find(m, handle);
    return other && model_blocks(other, mover, filter);
}

static bool has_one_way_piece_at(const model_body *body, graze_aabb near)
{
    for (model_piece piece = {.index = -1}; model_next_piece(body, near, &piece);)
        if (piece.one_way)
            return true;
    return false;
}

/* Burial counts one-way pieces, which hold no character, so it has no answer beside those. */
static bool is_buried_in(const model_body *other, const model_body *mover)
{
    model_piece own;
    if (has_one_way_piece_at(other, mover->bounds) || !model_piece_at(mover, 0, &own))
        return false;
    for (model_piece piece = {.index = -1}; model_next_piece(other, mover->bounds, &piece);) {
        graze_relation relation = GRAZE_SEPARATE;
        graze_relate(piece.shape, other->def.transform, own.shape, mover->def.transform, &relation);
        if (relation == GRAZE_TOUCHING && model_burial(other, &piece, mover, &own) == BURIED)
            return true;
    }
    return false;
}

const model_body *find_overlap(const model *m, const model_body *mover, const graze_filter *filter, bool but_riders)
{
    for (const model_body *other = m->bodies; other < m->bodies + m->slot_count; other++) {
        if (!boxes_meet(other->bounds, mover->bounds) || !model_blocks(other, mover, filter) ||
            (but_riders && other->may_ride))
            continue;
        graze_relation relation = model_relation(other, form_shape(&mover->form), mover->def.transform, true);
        if (relation == GRAZE_OVERLAPPING || (relation == GRAZE_TOUCHING && is_buried_in(other, mover)))
            return other;
    }
    return NULL;
}

/* A shape without area only touches the pieces on either side of a seam, yet is inside their body. */
bool is_surely_free(const model *m, const model_body *mover, const graze_filter *filter)
{
    graze_shape shape = form_shape(&mover->form);
    float area = 0;
    graze_shape_area(shape, mover->def.transform, &area);
    for (const model_body *other = m->bodies; area == 0 && other < m->bodies + m->slot_count; other++)
        if (model_blocks(other, mover, filter) && !form_is_convex(&other->form) &&
            model_relation(other, shape, mover->def.transform, true) != GRAZE_SEPARATE)
            return false;
    return !find_overlap(m, mover, filter, false);
}

graze_move_def pick_move(const trial *t, generator *d)
{
    graze_move_def def = graze_default_move();
    pick_filter(t, d, &def.filter);
    def.drop_through = generator_one_in(d, 6);
    def.corner_slip = generator_one_in(d, 4) ? t->def.scene->size / 2 : 0;
    if (generator_one_in(d, 2))
        return def;
    def.up = generator_one_in(d, 4) ? generator_point(d, 2) : random_facing(d);
    def.max_slope = generator_one_in(d, 2) ? generator_between(d, 0, 1.5f) : 0;
    def.step_height = t->def.scene->size * (float)generator_below(d, 3) / 2;
    def.snap_distance = t->def.scene->size * (float)generator_below(d, 3) / 2;
    return def;
}
