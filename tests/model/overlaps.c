/* The pieces that a shape meets, against asking every piece. */
#include "driver.h"

enum { MOST_OVERLAPS = 40 };

typedef struct overlap_question {
    graze_shape shape;
    graze_transform at;
    graze_aabb bounds;
    bool is_one_sided;
    graze_overlap found[MOST_OVERLAPS + 1];
    int32_t capacity, seen;
} overlap_question;

/* The strongest relation and the greatest depth of a piece's parts, each taken by itself. */
static graze_manifold collide_with_parts(const overlap_question *q, const model_body *body, int32_t index)
{
    graze_manifold deepest = {.relation = GRAZE_SEPARATE}, manifold;
    model_piece piece;
    for (int32_t part = 0; model_part_at(body, index, part, &piece); part++) {
        graze_collide(piece.shape, body->def.transform, q->shape, q->at, &manifold);
        if (manifold.relation > deepest.relation || manifold.depth > deepest.depth)
            deepest = manifold;
    }
    return deepest;
}

/* At a seam the normal is that of an exposed edge, and what touches may be buried. The contacts check those. */
static const char *judge_overlap(const overlap_question *q, const model_body *body, const model_piece *piece,
                                 graze_manifold alone, const graze_overlap *found)
{
    const graze_manifold *manifold = &found->manifold;
    if (!same_body(found->body, body->handle) || found->piece != piece->index)
        return "is missing";
    if (found->tile != (body->form.columns > 0 ? body->form.ids[piece->index] : 0))
        return "has the wrong tile";
    if (((found->flags & GRAZE_CONTACT_SENSOR) != 0) != (body->def.is_sensor || piece->is_sensor) ||
        ((found->flags & GRAZE_CONTACT_ONE_WAY) != 0) != (piece->one_way || q->is_one_sided))
        return "has the wrong flags";
    if (manifold->relation < alone.relation || !is_unit(manifold->normal) || !(manifold->depth >= 0) ||
        manifold->point_count < 1 || manifold->point_count > 2)
        return "has a malformed manifold";
    if (manifold->relation != alone.relation && form_is_convex(&body->form) && q->shape.kind != GRAZE_SHAPE_COMPOUND)
        return "is buried, though there is no seam";
    if (!form_is_convex(&body->form) || piece->one_way || q->shape.kind == GRAZE_SHAPE_COMPOUND)
        return NULL;
    float slack = 2 * (body->slack + slack_in(q->bounds) + slack_in((graze_aabb){q->at.position, q->at.position}));
    return fabsf(manifold->depth - alone.depth) <= slack ? NULL : "has another depth than graze_collide gives";
}

static void check_overlaps_of(trial *t, overlap_question *q, const model_body *body)
{
    int32_t latest = -1;
    for (model_piece piece = {.index = -1}; model_next_piece(body, q->bounds, &piece);) {
        if (piece.index == latest)
            continue;
        latest = piece.index;
        graze_manifold alone = collide_with_parts(q, body, piece.index);
        if (alone.relation == GRAZE_SEPARATE)
            continue;
        const char *wrong = q->seen < q->capacity ? judge_overlap(q, body, &piece, alone, &q->found[q->seen]) : NULL;
        EXPECT(t, !wrong, "in a query for pieces, piece %d of body %u %s", piece.index, body->handle.index, wrong);
        q->seen++;
    }
}

void ask_for_pieces(trial *t)
{
    generator *d = &t->questions;
    graze_filter storage;
    const graze_filter *filter = pick_question_filter(t, d, &storage);
    model_hide_tiles(&t->model, filter, true, NULL);
    form f;
    overlap_question q = {.at = pick_placement(t, d, &f)};
    q.shape = form_shape(&f);
    q.is_one_sided = f.one_sided;
    q.capacity = generator_one_in(d, 3) ? generator_below(d, 3) : MOST_OVERLAPS;
    graze_shape_bounds(q.shape, q.at, &q.bounds);
    int32_t count = -1;
    if (!EXPECT_OK(t, graze_world_query_pieces(t->live.world, q.shape, q.at, filter, q.found, q.capacity, &count)))
        return;
    for (int32_t i = 0; i < t->model.slot_count; i++)
        if (model_is_found(&t->model.bodies[i], filter))
            check_overlaps_of(t, &q, &t->model.bodies[i]);
    EXPECT(t, count == q.seen, "a query counts %d pieces, not %d", count, q.seen);
    EXPECT(t, q.found[q.capacity].manifold.point_count == 0, "a query for pieces wrote past its capacity");
}
