/* The model's bodies, their pieces, and who may meet whom. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

void *model_resize(void *block, int32_t count, size_t item_size)
{
    void *resized = realloc(block, (size_t)count * item_size + 1);
    if (!resized) {
        (void)fputs("the model is out of memory\n", stderr);
        abort();
    }
    return resized;
}

static void *copy_items(void *to, const void *from, int32_t count, size_t item_size)
{
    to = model_resize(to, count, item_size);
    return count > 0 ? memcpy(to, from, (size_t)count * item_size) : to;
}

void model_copy(model *to, const model *from)
{
    model copy = *from;
    copy.room = from->slot_count;
    copy.bodies = copy_items(to->bodies, from->bodies, from->slot_count, sizeof *from->bodies);
    copy.pairs = copy_items(to->pairs, from->pairs, from->pair_count, sizeof *from->pairs);
    copy.contacts = copy_items(to->contacts, from->contacts, from->contact_count, sizeof *from->contacts);
    *to = copy;
}

void model_release(model *m)
{
    free(m->bodies);
    free(m->pairs);
    free(m->contacts);
}

model_body *model_add(model *m, graze_body handle, const graze_body_def *def, const form *shape)
{
    if (m->slot_count == m->room) {
        m->room = 2 * m->room + 16;
        m->bodies = model_resize(m->bodies, m->room, sizeof *m->bodies);
    }
    if (handle.index == (uint32_t)m->slot_count)
        m->bodies[m->slot_count++].departed_user = 0;
    model_body *body = &m->bodies[handle.index];
    *body = (model_body){
        .handle = handle, .alive = true, .def = *def, .form = *shape, .departed_user = body->departed_user};
    model_place(body, def->transform);
    model_restart_sweep(body);
    m->live_count++;
    return body;
}

void model_remove(model *m, model_body *body)
{
    if (body->seen_by_update)
        body->departed_user = body->def.user_data;
    body->alive = false;
    m->live_count--;
}

model_body *model_find(const model *m, graze_body handle)
{
    model_body *body = handle.index < (uint32_t)m->slot_count ? &m->bodies[handle.index] : NULL;
    return body && body->alive && same_body(body->handle, handle) ? body : NULL;
}

void model_place(model_body *body, graze_transform at)
{
    body->def.transform = at;
    graze_shape_bounds(form_shape(&body->form), at, &body->bounds);
    body->slack = fmaxf(slack_in(body->bounds), slack_in((graze_aabb){at.position, at.position}));
    /* An inner tile's corner may round to just outside the map's own. */
    if (body->form.columns > 0)
        body->bounds = grown(body->bounds, body->slack);
}

void model_restart_sweep(model_body *body)
{
    body->swept_from = body->def.transform;
}

int32_t shape_world_vertices(graze_shape shape, graze_transform at, graze_vec2 *out)
{
    const graze_vec2 corners[] = {shape.a, shape.b, {shape.a.x, shape.b.y}, {shape.b.x, shape.a.y}};
    bool is_polygon = shape.kind == GRAZE_SHAPE_POLYGON;
    int32_t count = is_polygon ? shape.count : shape.kind == GRAZE_SHAPE_BOX ? 4 : 2;
    for (int32_t i = 0; i < count; i++)
        out[i] = graze_transform_point(at, plus(is_polygon ? shape.points[i] : corners[i], shape.offset));
    return count;
}

graze_shape form_shape(const form *f)
{
    graze_shape shape = f->shape;
    if (shape.kind == GRAZE_SHAPE_POLYGON && !shape.points)
        shape.points = f->points;
    return shape;
}

bool form_is_convex(const form *f)
{
    return f->columns == 0 && f->shape.kind != GRAZE_SHAPE_COMPOUND;
}

graze_status form_status(const form *f, graze_transform at)
{
    graze_aabb bounds;
    return graze_shape_bounds(form_shape(f), at, &bounds);
}

bool model_is_plain(const model_body *body)
{
    return body->form.columns == 0 && is_zero(body->def.one_way) && !(body->form.one_sided && body->hides_one_way);
}

static int32_t piece_limit(const form *f)
{
    if (f->columns > 0)
        return f->columns * f->rows;
    return form_is_convex(f) ? 1 : graze_compound_piece_count(f->shape.compound);
}

/* The driver keeps to facings along an axis, which an uneven scale cannot skew. */
static graze_vec2 world_facing(graze_transform at, graze_vec2 local)
{
    at.position = (graze_vec2){0, 0};
    at.scale = (graze_vec2){copysignf(1, at.scale.x), copysignf(1, at.scale.y)};
    graze_vec2 facing = graze_transform_point(at, local);
    return times(facing, (float)(1 / length(facing)));
}

bool model_piece_at(const model_body *body, int32_t index, model_piece *out)
{
    return model_part_at(body, index, 0, out);
}

bool model_part_at(const model_body *body, int32_t index, int32_t part, model_piece *out)
{
    const form *f = &body->form;
    if (index < 0 || index >= piece_limit(f))
        return false;
    if (f->columns > 0 ? f->ids[index] == 0 || body->hidden_tiles >> f->ids[index] & 1 : part > 0)
        return false;
    *out = (model_piece){.index = index, .part = part, .shape = form_shape(f), .bounds = body->bounds};
    if (f->columns > 0) {
        if (!form_tile_piece(f, index, part, out))
            return false;
    } else if (!form_is_convex(f)) {
        graze_compound_piece(f->shape.compound, index, &out->shape);
        out->shape = graze_offset(graze_rounded(out->shape, f->shape.radius), f->shape.offset);
    }
    if (!form_is_convex(f))
        graze_shape_bounds(out->shape, body->def.transform, &out->bounds);
    if (!is_zero(body->def.one_way))
        out->facing = body->def.one_way;
    if (!is_zero(out->facing))
        out->facing = world_facing(body->def.transform, out->facing);
    out->one_way = f->one_sided || !is_zero(out->facing);
    return !(out->one_way && body->hides_one_way);
}

bool model_next_piece(const model_body *body, graze_aabb near, model_piece *cursor)
{
    int32_t limit = boxes_meet(body->bounds, near) ? piece_limit(&body->form) : 0;
    for (int32_t index = cursor->index, part = cursor->part + 1; index < limit; index++, part = 0)
        for (; model_part_at(body, index, part, cursor); part++)
            if (boxes_meet(cursor->bounds, near))
                return true;
    return false;
}

graze_relation model_relation(const model_body *body, graze_shape shape, graze_transform at, bool solid_only)
{
    graze_aabb near;
    graze_shape_bounds(shape, at, &near);
    graze_relation strongest = GRAZE_SEPARATE, relation = GRAZE_SEPARATE;
    for (model_piece piece = {.index = -1}; model_next_piece(body, near, &piece);) {
        graze_relate(piece.shape, body->def.transform, shape, at, &relation);
        if (relation > strongest && !(solid_only && piece.one_way))
            strongest = relation;
    }
    return strongest;
}

float model_distance(const model_body *body, graze_shape shape, graze_transform at)
{
    float nearest = INFINITY;
    for (model_piece piece = {.index = -1}; model_next_piece(body, body->bounds, &piece);) {
        graze_gap gap;
        graze_distance(piece.shape, body->def.transform, shape, at, &gap);
        nearest = fminf(nearest, gap.distance);
    }
    return nearest;
}

bool model_filters_agree(const model_body *a, const model_body *b)
{
    return (model_categories(a) & b->def.mask) && (model_categories(b) & a->def.mask) &&
           (a->def.group == 0 || a->def.group != b->def.group);
}

bool model_may_meet(const model_body *a, const model_body *b)
{
    return a != b && model_is_found(a, NULL) && model_is_found(b, NULL) && !(a->def.is_static && b->def.is_static) &&
           model_filters_agree(a, b);
}

bool model_is_found(const model_body *body, const graze_filter *filter)
{
    if (!body->alive || body->def.is_disabled)
        return false;
    if (!filter)
        return true;
    bool ignored = filter->ignore != 0 && (model_categories(body) & ~filter->ignore) == 0;
    bool in_group = filter->group != 0 && body->def.group == filter->group;
    bool is_unwanted = filter->only != 0 && (model_categories(body) & filter->only) == 0;
    bool is_skipped = filter->skip_one_way && !is_zero(body->def.one_way);
    return !ignored && !in_group && !is_unwanted && !is_skipped && !same_body(body->handle, filter->skip) &&
           !same_body(body->handle, filter->also_skip);
}

bool model_is_obstacle(const model_body *body, const graze_filter *filter)
{
    return model_is_found(body, filter) && (!body->def.is_sensor || (filter && filter->hit_sensors));
}
