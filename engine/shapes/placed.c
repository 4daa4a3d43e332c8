/* Placing shapes, and going through their pieces. */
#include "shapes/placed.h"

graze_status graze_local_from_shape(const graze_shape *shape, const graze_transform *at, local_shape *out)
{
    GRAZE_TRY(check_arithmetic());
    local_polygon *polygon = local_start(out);
    if (shape->kind == GRAZE_SHAPE_COMPOUND) {
        GRAZE_REQUIRE(shape->compound);
        GRAZE_TRY(check_length(shape->radius));
        GRAZE_TRY(check_point(shape->offset));
        out->parts = (composite){(graze_compound *)shape->compound, NULL, shape->offset, shape->radius};
        GRAZE_TRY(check_scaled(local_extent(out), (graze_vec2){1, 1}));
    } else {
        GRAZE_TRY(graze_polygon_from_shape(shape, polygon, &out->thickness));
    }
    GRAZE_TRY(check_transform(at));
    return at->scale.x == 1 && at->scale.y == 1 ? GRAZE_OK : check_scaled(local_extent(out), at->scale);
}

void graze_place(const local_shape *local, const graze_transform *at, placed_storage *storage, placed_shape *out)
{
    out->parts = (composite_view){.placed = NULL};
    if (local_is_convex(local))
        place_convex(local, at, &storage->points, &out->whole);
    else
        place_composite(local, at, &storage->parts, out);
}

graze_status graze_placed_from_shape(const graze_shape *shape, const graze_transform *at, placed_storage *storage,
                                     placed_shape *out)
{
    local_shape local;
    GRAZE_TRY(graze_local_from_shape(shape, at, &local));
    graze_place(&local, at, storage, out);
    return GRAZE_OK;
}

/* The rest of its filter has been applied by the search. */
static bool is_skipped(const placed_shape *shape, const piece *p)
{
    return shape->parts.filter.skips_one_way && piece_is_one_way(p);
}

typedef struct piece_search {
    const placed_shape *shape;
    piece_visitor *visit;
    void *context;
} piece_search;

static bool visit_placed_piece(void *context, piece_id id)
{
    const piece_search *search = context;
    child_storage storage;
    const piece *p = placed_piece(search->shape, id, &storage);
    return is_skipped(search->shape, p) || search->visit(search->context, p);
}

bool graze_placed_search(const placed_shape *shape, const swept_box *where, const piece *around, piece_visitor *visit,
                         void *context)
{
    if (placed_is_convex(shape))
        return visit(context, &shape->whole);
    piece_search search = {shape, visit, context};
    return graze_composite_search(
        &shape->parts,
        &(composite_query){.where = where, .shape = around, .visit = visit_placed_piece, .context = &search});
}

typedef struct child_search {
    child a;
    const placed_shape *b;
    graze_aabb near; /* a's piece, with the margin */
    float margin;
    const double *range;
    piece_visitor *may_be_near;
    pair_visitor *visit;
    void *context;
} child_search;

static bool visit_piece_of_b(void *context, piece_id id)
{
    const child_search *search = context;
    child_storage storage;
    const piece *p = placed_piece(search->b, id, &storage);
    return !box_meets(search->near, p->bounds) || is_skipped(search->b, p) ||
           search->visit(search->context, search->a, (child){search->b, p});
}

static bool search_near(const placed_shape *shape, const placed_shape *near, graze_aabb box, id_visitor *visit,
                        child_search *search)
{
    if (placed_is_convex(shape))
        return visit(search, (piece_id){0, 0});
    swept_box where = swept_box_at(box);
    bool is_convex = placed_is_convex(near);
    composite_query query = {
        &where, is_convex ? &near->whole : NULL, is_convex ? NULL : &near->parts, search->margin, visit, search};
    return graze_composite_search(&shape->parts, &query);
}

static bool visit_piece_of_a(void *context, piece_id id)
{
    child_search *search = context;
    child_storage storage;
    search->a.piece = placed_piece(search->a.shape, id, &storage);
    search->near = box_with_margin(search->a.piece->bounds, search->margin);
    if (!box_meets(search->near, search->b->whole.bounds) || is_skipped(search->a.shape, search->a.piece))
        return true;
    if (placed_is_convex(search->b))
        return search->visit(search->context, search->a, (child){search->b, &search->b->whole});
    swept_box where = swept_box_at(search->near);
    return graze_composite_search(
        &search->b->parts, &(composite_query){&where, search->a.piece, NULL, search->margin, visit_piece_of_b, search});
}

bool graze_visit_pairs(const placed_shape *a, const placed_shape *b, float margin, pair_visitor *visit, void *context)
{
    child_search search = {.a.shape = a, .b = b, .margin = margin, .visit = visit, .context = context};
    return search_near(a, b, box_with_margin(b->whole.bounds, margin), visit_piece_of_a, &search);
}

static bool visit_nearest(const placed_shape *shape, graze_aabb box, const placed_shape *other, id_visitor *visit,
                          child_search *search)
{
    if (placed_is_convex(shape))
        return visit(search, (piece_id){0, 0});
    const composite_view *parts = other && !placed_is_convex(other) ? &other->parts : NULL;
    return graze_composite_nearest(&shape->parts, box, parts, search->range, visit, search);
}

static bool visit_near_piece_of_a(void *context, piece_id id)
{
    child_search *search = context;
    child_storage storage;
    search->a.piece = placed_piece(search->a.shape, id, &storage);
    return is_skipped(search->a.shape, search->a.piece) || !search->may_be_near(search->context, search->a.piece) ||
           visit_nearest(search->b, search->a.piece->bounds, NULL, visit_piece_of_b, search);
}

bool graze_visit_near_pairs(const placed_shape *a, const placed_shape *b, const double *range,
                            piece_visitor *may_be_near, pair_visitor *visit, void *context)
{
    child_search search = {.a.shape = a,
                           .b = b,
                           .near = {{-FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX}},
                           .range = range,
                           .may_be_near = may_be_near,
                           .visit = visit,
                           .context = context};
    return visit_nearest(a, b->whole.bounds, b, visit_near_piece_of_a, &search);
}
