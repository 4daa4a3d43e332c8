/* Placing shapes, and finding their pieces. */
#include "shapes/placed.h"

static graze_aabb composite_cores(const composite *parts)
{
    graze_aabb box = parts->tiles ? tilemap_box(parts->tiles) : parts->compound->cores;
    return (graze_aabb){point_add(box.min, parts->offset), point_add(box.max, parts->offset)};
}

extent graze_composite_extent(const composite *parts)
{
    return extent_of(composite_cores(parts), (parts->tiles ? 0 : parts->compound->radius) + parts->radius);
}

/* Each step of transform_point is monotone in x and in y, so no vertex can round past the corners. */
graze_aabb graze_composite_bounds(const composite *parts, const graze_transform *at)
{
    graze_aabb box = composite_cores(parts);
    const graze_vec2 corners[4] = {transform_point(at, box.min), transform_point(at, box.max),
                                   transform_point(at, (graze_vec2){box.min.x, box.max.y}),
                                   transform_point(at, (graze_vec2){box.max.x, box.min.y})};
    return box_grow(box_around(corners, 4), graze_composite_extent(parts).radius * fabsf(at->scale.x));
}

graze_status graze_placed_check(const graze_shape *shape, const graze_transform *at, placed_shape *out)
{
    piece *whole = placed_of_piece(out);
    if (shape->kind == GRAZE_SHAPE_COMPOUND) {
        GRAZE_REQUIRE(shape->compound);
        GRAZE_TRY(check_length(shape->radius));
        GRAZE_TRY(check_point(shape->offset));
        out->parts = (composite){(graze_compound *)shape->compound, NULL, shape->offset, shape->radius};
        GRAZE_TRY(check_scaled(placed_extent(out), (graze_vec2){1, 1}));
    } else {
        GRAZE_TRY(graze_piece_from_shape(shape, whole));
    }
    GRAZE_TRY(check_transform(at));
    return check_scaled(placed_extent(out), at->scale);
}

void graze_placed_transform(placed_shape *f, const graze_transform *at)
{
    f->at = *at;
    if (placed_is_convex(f))
        graze_piece_transform(&f->whole, at);
    else
        f->whole.bounds = graze_composite_bounds(&f->parts, at);
}

graze_status graze_placed_from_shape(const graze_shape *shape, const graze_transform *at, placed_shape *out)
{
    GRAZE_TRY(graze_placed_check(shape, at, out));
    graze_placed_transform(out, at);
    return GRAZE_OK;
}

const piece *graze_placed_piece(const placed_shape *f, int32_t index, piece *storage)
{
    if (f->parts.tiles)
        graze_tilemap_local(f->parts.tiles, index, storage);
    else if (f->parts.compound)
        graze_compound_local(f->parts.compound, index, storage);
    else
        return &f->whole;
    for (int32_t i = 0; !point_is_zero(f->parts.offset) && i < storage->count; i++)
        storage->points[i] = point_add(storage->points[i], f->parts.offset);
    storage->radius += f->parts.radius;
    if (!point_is_zero(f->one_way))
        storage->facing = f->one_way;
    graze_piece_transform(storage, &f->at);
    return storage;
}

typedef struct piece_search {
    const placed_shape *placed_shape;
    piece_visitor *visit;
    void *context;
} piece_search;

static bool visit_placed_piece(void *context, int32_t index)
{
    const piece_search *search = context;
    piece storage;
    return search->visit(search->context, graze_placed_piece(search->placed_shape, index, &storage));
}

/* The margin covers the rounding of the swept box's box, and of a piece on its way to world space. */
static local_swept_box localise_swept_box(const placed_shape *f, const swept_box *where)
{
    extent local = graze_composite_extent(&f->parts);
    local.size = point_add(local.size, (graze_vec2){fabsf(f->parts.offset.x), fabsf(f->parts.offset.y)});
    double margin = (double)few_steps(scaled_reach(local, f->at.scale) + box_magnitude(f->whole.bounds)) +
                    1.001 * f->parts.radius * fabsf(f->at.scale.x);
    margin += 0.001 * local.radius * fabsf(f->at.scale.x) +
              0x1p-40 * (box_magnitude(where->box) + point_magnitude(where->translation));
    if (!point_is_zero(where->translation))
        margin += point_equal(where->box.min, where->box.max) ? 0 : few_steps(box_magnitude(where->box));

    vec half_size = vec_scale(vec_between(where->box.min, where->box.max), 0.5);
    vec center = vec_add(vec_between(f->at.position, where->box.min), half_size);
    vec across = untransform_vector(&f->at, (vec){half_size.x + margin, 0}),
        up = untransform_vector(&f->at, (vec){0, half_size.y + margin});
    return (local_swept_box){vec_sub(untransform_vector(&f->at, center), vec_of(f->parts.offset)),
                             {fabs(across.x) + fabs(up.x), fabs(across.y) + fabs(up.y)},
                             untransform_vector(&f->at, vec_of(where->translation)),
                             &where->limit};
}

bool graze_placed_search(const placed_shape *f, const swept_box *where, piece_visitor *visit, void *context)
{
    if (placed_is_convex(f))
        return visit(context, &f->whole);
    local_swept_box local = localise_swept_box(f, where);
    piece_search search = {f, visit, context};
    return f->parts.tiles ? graze_tilemap_search(f->parts.tiles, &local, visit_placed_piece, &search)
                          : graze_compound_search(f->parts.compound, &local, visit_placed_piece, &search);
}
