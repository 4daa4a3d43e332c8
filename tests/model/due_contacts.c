/* Finding the contacts by brute force, and judging the engine's by them. */
#include "due_contacts.h"

#include <stdlib.h>

static void add_due(due_list *list, due_contact due)
{
    if (list->count == list->room) {
        list->room = 2 * list->room + 64;
        list->items = model_resize(list->items, list->room, sizeof *list->items);
    }
    list->items[list->count++] = due;
    list->sure_count += !due.is_optional;
}

typedef struct body_pair {
    model_body a, b; /* each with the tiles that the other sees */
    float margin, slack;
    bool skips_touching;
} body_pair;

/* Whether a piece that is grown by the margin is that very piece with a larger radius, with nothing rounded. */
static bool takes_margin_exactly(const model_body *body, const model_piece *piece, float margin)
{
    graze_vec2 scale = body->def.transform.scale;
    float radius = piece->shape.radius;
    return fabsf(scale.x) == 1 && fabsf(scale.y) == 1 && (double)radius + margin == radius + margin;
}

static void add_if_near(const body_pair *pair, const model_piece *p, const model_piece *q, due_contact due,
                        due_list *list)
{
    graze_transform at_a = pair->a.def.transform, at_b = pair->b.def.transform;
    graze_gap gap;
    graze_distance(p->shape, at_a, q->shape, at_b, &gap);
    bool is_near = gap.distance <= pair->margin + pair->slack;
    /* A distance is rounded, so one this close to the margin decides nothing. */
    due.is_optional = gap.distance >= pair->margin - pair->slack;
    graze_relation relation;
    if (is_near && due.is_optional && takes_margin_exactly(&pair->a, p, pair->margin) &&
        graze_relate(graze_rounded(p->shape, pair->margin), at_a, q->shape, at_b, &relation) == GRAZE_OK) {
        is_near = relation != GRAZE_SEPARATE;
        due.is_optional = false;
    }
    due.own.contact.flags |= GRAZE_CONTACT_NEAR;
    due.own.contact.manifold.normal = gap.normal;
    due.own.contact.manifold.depth = -gap.distance;
    if (is_near)
        add_due(list, due);
}

static void collide_pieces(const body_pair *pair, const model_piece *p, const model_piece *q, due_list *list)
{
    const model_body *a = &pair->a, *b = &pair->b;
    due_contact due = {
        .own = {{.a = a->handle, .b = b->handle, .piece_a = p->index, .piece_b = q->index}, p->part, q->part}};
    graze_contact *contact = &due.own.contact;
    contact->flags |= a->def.is_sensor || b->def.is_sensor || p->is_sensor || q->is_sensor ? GRAZE_CONTACT_SENSOR : 0;
    contact->flags |= p->one_way || q->one_way ? GRAZE_CONTACT_ONE_WAY : 0;
    graze_collide(p->shape, a->def.transform, q->shape, b->def.transform, &contact->manifold);
    if (contact->manifold.relation == GRAZE_SEPARATE) {
        if (pair->margin > 0)
            add_if_near(pair, p, q, due, list);
        return;
    }
    burial buried = contact->manifold.relation == GRAZE_TOUCHING ? model_burial(a, p, b, q) : NOT_BURIED;
    if (buried == BURIED)
        contact->manifold.relation = GRAZE_OVERLAPPING;
    due.may_be_buried = buried == MAY_BE_BURIED;
    due.is_optional = due.may_be_buried && pair->skips_touching;
    if (contact->manifold.relation == GRAZE_OVERLAPPING || due.may_be_buried || !pair->skips_touching)
        add_due(list, due);
}

static int order_within_pair(const void *first, const void *second)
{
    const model_contact *p = &((const due_contact *)first)->own, *q = &((const due_contact *)second)->own;
    const int32_t gaps[] = {p->contact.piece_a - q->contact.piece_a, p->contact.piece_b - q->contact.piece_b,
                            p->part_a - q->part_a, p->part_b - q->part_b};
    for (int32_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i] != 0)
            return gaps[i];
    return 0;
}

static float pair_slack(const model_body *a, const model_body *b)
{
    return a->slack + b->slack + 8 * FLT_EPSILON * (a->def.margin + b->def.margin);
}

static void collide_bodies(const model_body *a, const model_body *b, bool skip_touching, due_list *list)
{
    body_pair pair = {*a, *b, a->def.margin + b->def.margin, pair_slack(a, b), false};
    pair.a.hidden_tiles = model_unseen_tiles(a, NULL, true, b);
    pair.b.hidden_tiles = model_unseen_tiles(b, NULL, true, a);
    pair.skips_touching = skip_touching && pair.margin == 0;
    float reach = pair.margin > 0 ? pair.margin + 2 * pair.slack : 0;
    int32_t first = list->count;
    for (model_piece p = {.index = -1}; model_next_piece(&pair.a, grown(b->bounds, reach), &p);)
        for (model_piece q = {.index = -1}; model_next_piece(&pair.b, grown(p.bounds, reach), &q);)
            collide_pieces(&pair, &p, &q, list);
    if (list->count > first + 1)
        qsort(list->items + first, (size_t)(list->count - first), sizeof *list->items, order_within_pair);
}

due_list model_due_contacts(const model *m, bool skip_touching, int32_t cap)
{
    /* Packed, since the inner loop reads nothing else. */
    graze_aabb *bounds = model_resize(NULL, m->slot_count, sizeof *bounds);
    for (int32_t i = 0; i < m->slot_count; i++)
        bounds[i] = grown(m->bodies[i].bounds, 1.001f * m->bodies[i].def.margin + 2 * m->bodies[i].slack);
    due_list due = {NULL, 0, 0, 0};
    for (int32_t i = 0; i < m->slot_count && due.sure_count <= cap; i++)
        for (int32_t k = i + 1; k < m->slot_count; k++)
            if (boxes_meet(bounds[i], bounds[k]) && model_may_meet(&m->bodies[i], &m->bodies[k]))
                collide_bodies(&m->bodies[i], &m->bodies[k], skip_touching, &due);
    free(bounds);
    return due;
}

/* No point is further from the other shape than `reach`. */
static bool is_well_formed(const graze_manifold *m, float reach)
{
    int sign = (m->depth > 0) - (m->depth < 0);
    bool sound = is_unit(m->normal) && isfinite(m->depth) && sign == (int)m->relation - GRAZE_TOUCHING &&
                 (m->point_count == 1 || m->point_count == 2);
    for (int32_t i = 0; sound && i < m->point_count; i++) {
        float depth = m->points[i].depth;
        sound = isfinite(length(m->points[i].point)) && isfinite(depth) && depth >= -reach &&
                (m->relation != GRAZE_SEPARATE || depth < 0);
    }
    return sound;
}

static bool faces(const model_body *body, int32_t index, graze_vec2 normal)
{
    model_piece piece;
    if (!model_piece_at(body, index, &piece) || !piece.one_way)
        return false;
    if (!is_zero(piece.facing))
        return dot(normal, piece.facing) > 0.9999;
    /* A segment of a one-sided chain. A normal turns with the body, but scales the other way. */
    graze_transform at = body->def.transform;
    graze_vec2 along = minus(piece.shape.points[1], piece.shape.points[0]);
    graze_vec2 right = {along.y / at.scale.x, -along.x / at.scale.y};
    graze_vec2 facing = graze_transform_point((graze_transform){{0, 0}, at.rotation, {1, 1}}, right);
    return dot(normal, facing) > 0.9999 * length(facing);
}

/* With a margin, a face may have a second point across a gap. */
static const char *judge_by_depth(const graze_manifold *found, const graze_manifold *due, float slack)
{
    if (fabsf(found->depth - due->depth) > slack)
        return "the wrong depth";
    bool normal_is_sharp = due->relation == GRAZE_SEPARATE && -due->depth > 1000 * slack;
    return !normal_is_sharp || dot(found->normal, due->normal) > 0.99 ? NULL : "a normal that is not across the gap";
}

static bool is_full_tile(const form *map, int32_t column, int32_t row)
{
    return column >= 0 && column < map->columns && row >= 0 && row < map->rows &&
           map->ids[row * map->columns + column] == 1;
}

/* Whether a normal is along an axis of a map, and each tile that the other body is near has a full one on that side. */
static bool leads_into_seam(const model_body *map, const model_body *other, graze_vec2 normal)
{
    if (map->form.columns == 0 || !form_is_convex(&other->form))
        return false;
    const graze_transform at = map->def.transform;
    const graze_vec2 x = {at.rotation.cosine, at.rotation.sine}, y = {-x.y, x.x};
    const double along_x = dot(normal, x) * copysignf(1, at.scale.x),
                 along_y = dot(normal, y) * copysignf(1, at.scale.y);
    if (fmax(fabs(along_x), fabs(along_y)) < 0.9999)
        return false;
    const float reach = map->def.margin + other->def.margin + 8 * pair_slack(map, other);
    for (model_piece tile = {.index = -1}; model_next_piece(map, grown(other->bounds, reach), &tile);) {
        const int32_t column = tile.index % map->form.columns, row = tile.index / map->form.columns;
        if (!is_full_tile(&map->form, column, row) ||
            !is_full_tile(&map->form, column + (int32_t)lround(along_x), row + (int32_t)lround(along_y)))
            return false;
    }
    return true;
}

const char *model_judge_contact(const model *m, const graze_contact *found, const due_contact *entry)
{
    const graze_contact *due = &entry->own.contact;
    const model_body *a = &m->bodies[due->a.index], *b = &m->bodies[due->b.index];
    bool convex = form_is_convex(&a->form) && form_is_convex(&b->form), buried = found->flags & GRAZE_CONTACT_BURIED;
    float margin = a->def.margin + b->def.margin, slack = pair_slack(a, b);
    graze_relation relation = found->manifold.relation;
    if (!same_body(found->a, due->a) || !same_body(found->b, due->b))
        return "a stale handle";
    if ((found->flags & ~(uint32_t)GRAZE_CONTACT_BURIED) != due->flags || (buried && convex))
        return "the wrong flags";
    if (entry->may_be_buried && relation == GRAZE_OVERLAPPING ? false : relation != due->manifold.relation)
        return "the wrong relation";
    if (!is_well_formed(&found->manifold, margin > 0 ? margin + slack : 0))
        return "a malformed manifold";
    if (due->flags & GRAZE_CONTACT_NEAR && fabsf(found->manifold.depth - due->manifold.depth) > slack)
        return "a depth that is not minus the gap";
    if (due->flags & GRAZE_CONTACT_ONE_WAY) {
        graze_vec2 normal = found->manifold.normal;
        bool is_facing = faces(a, due->piece_a, normal) || faces(b, due->piece_b, times(normal, -1));
        return is_facing ? NULL : "a normal that is not the facing";
    }
    if (convex && margin == 0)
        return SAME_BITS(found->manifold, due->manifold) ? NULL : "other bits than graze_collide gives";
    if (!buried &&
        (leads_into_seam(a, b, found->manifold.normal) || leads_into_seam(b, a, times(found->manifold.normal, -1))))
        return "a normal that leads into a seam";
    /* Any other contact may have the normal of another piece's exposed edge. The tests of seams judge those. */
    return convex || buried ? judge_by_depth(&found->manifold, &due->manifold, slack) : NULL;
}
