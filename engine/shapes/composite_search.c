/* Taking a search from world space to a composite's tree or tiles. */
#include "shapes/composite.h"

enum { MAX_EDGE_PLANES = 32, MAX_ROUND_PLANES = 32 };
_Static_assert(MAX_EDGE_PLANES + MAX_ROUND_PLANES + 2 <= MAX_PLANES, "a path has two sides besides");

/* How much too long a local distance may be: a slab's normal is unit to 2 u, and the rest is in double. */
#define NEAREST_SCALE_ERROR (8 * FLOAT_ROUNDING)

static vec to_search_axes(const placed_composite *placed, vec world)
{
    return (vec){vec_dot(placed->to_search[0], world), vec_dot(placed->to_search[1], world)};
}

/* The box around a world box, in the space of the tree or the tiles. */
GRAZE_INLINE void localise_box(const placed_composite *placed, graze_aabb box, double margin, vec *low, vec *high)
{
    vec half = vec_scale(vec_between(box.min, box.max), 0.5);
    vec center = to_search_axes(placed, vec_add(vec_between(placed->at.position, box.min), half));
    center = vec_sub(center, vec_of(placed->parts.offset));
    half = vec_add(half, (vec){margin, margin});
    const vec *rows = placed->to_search;
    half = (vec){fabs(rows[0].x) * half.x + fabs(rows[0].y) * half.y + PATH_LEAST_MARGIN,
                 fabs(rows[1].x) * half.x + fabs(rows[1].y) * half.y + PATH_LEAST_MARGIN};
    *low = vec_sub(center, half);
    *high = vec_add(center, half);
}

graze_aabb graze_compound_localise(const placed_composite *placed, graze_aabb box)
{
    vec low, high;
    localise_box(placed, box, placed->margin, &low, &high);
    const graze_aabb local = {
        {(float)clamp_double(low.x, -FLT_MAX / 2, FLT_MAX / 2), (float)clamp_double(low.y, -FLT_MAX / 2, FLT_MAX / 2)},
        {(float)clamp_double(high.x, -FLT_MAX / 2, FLT_MAX / 2),
         (float)clamp_double(high.y, -FLT_MAX / 2, FLT_MAX / 2)}};
    return box_grow(local, few_steps(box_magnitude(local)));
}

/* The world lengths of the axes of the tree or the tiles, with their signs, if the rotation were unit. */
static vec search_scale(const placed_composite *placed)
{
    vec unit = placed->parts.tiles ? vec_of(placed->parts.tiles->tile_size) : (vec){1, 1};
    return (vec){placed->at.scale.x * unit.x, placed->at.scale.y * unit.y};
}

/* The half plane that holds the query's shape all along its path, with this unit world normal. */
static half_plane plane_around(const placed_composite *placed, const composite_query *query, double margin, vec normal)
{
    const piece *shape = query->shape;
    graze_vec2 outermost = piece_point(shape, piece_support(shape, normal));
    double height = vec_dot(normal, vec_between(placed->at.position, outermost)) + shape->radius + margin +
                    max_double(vec_dot(normal, vec_of(query->where->translation)), 0);
    vec axis = rotation_vec(placed->at.rotation), scale = search_scale(placed);
    vec local = {vec_dot(axis, normal) * scale.x, vec_cross(axis, normal) * scale.y};
    return (half_plane){local, height - vec_dot(local, vec_of(placed->parts.offset))};
}

static int32_t find_planes(const placed_composite *placed, const composite_query *query, double margin,
                           double size_in_pieces, half_plane *planes)
{
    const piece *shape = query->shape;
    margin += (double)query->margin + few_steps(box_magnitude(query->where->box));
    int32_t count = 0, edge_count = min_int(piece_edge_count(shape), MAX_EDGE_PLANES);
    for (int32_t i = 0; i < edge_count; i++)
        planes[count++] = plane_around(placed, query, margin, piece_normal(shape, i * shape->count / edge_count));
    /* A regular polygon of n sides is within 5 r / n^2 of its circle. */
    float across =
        max_float(query->where->box.max.x - query->where->box.min.x, query->where->box.max.y - query->where->box.min.y);
    double radius_in_pieces = size_in_pieces * (shape->radius + query->margin) / max_float(across, FLT_MIN);
    int32_t sides = radius_in_pieces < 2 ? 0 : radius_in_pieces < 16 ? 8 : MAX_ROUND_PLANES;
    for (int32_t i = 0; i < sides; i++) {
        graze_rotation normal = graze_degrees(360.0f * (float)i / (float)sides);
        planes[count++] = plane_around(placed, query, margin, vec_unit(rotation_vec(normal)));
    }
    for (int side = -1; side <= 1 && !point_is_zero(query->where->translation); side += 2)
        planes[count++] = plane_around(placed, query, margin,
                                       vec_scale(vec_unit(vec_right(vec_of(query->where->translation))), side));
    return count;
}

static bool search_volume_in(const composite_view *view, const search_volume *volume)
{
    if (view->placed->parts.compound)
        return graze_tree_search(&view->placed->parts.compound->tree, volume);
    tile_view tiles = tiles_of_view(view);
    return graze_tilemap_search(&tiles, volume);
}

static GRAZE_NOINLINE bool search_trimmed(const composite_view *view, const composite_query *query,
                                          search_volume volume, double margin, double size_in_pieces)
{
    half_plane planes[MAX_PLANES];
    volume.planes = planes;
    volume.plane_count = find_planes(view->placed, query, margin, size_in_pieces, planes);
    return search_volume_in(view, &volume);
}

/* A search that looks into a box only if the other composite has a piece near it. */
typedef struct paired_search {
    const placed_composite *own;
    const composite_view *other;
    float margin;
    const double *range;
    id_visitor *visit;
    void *context;
} paired_search;

static bool visit_paired(void *context, piece_id id)
{
    const paired_search *search = context;
    return search->visit(search->context, id);
}

static bool stop_at_once(void *context, piece_id id)
{
    (void)context;
    (void)id;
    return false;
}

static graze_aabb box_in_world(const placed_composite *placed, graze_aabb box)
{
    const tilemap *map = placed->parts.tiles;
    return graze_composite_box(
        placed, map ? (graze_aabb){tile_point(map, 0, 0, box.min), tile_point(map, 0, 0, box.max)} : box);
}

// NOLINTNEXTLINE(misc-no-recursion): the inner search has no other composite
static bool other_meets_box(void *context, graze_aabb box)
{
    const paired_search *search = context;
    swept_box where = swept_box_at(box_grow(box_in_world(search->own, box), search->margin));
    /* Any step makes it stop at the first piece, and not list them all first. */
    where.translation.x = FLT_MIN;
    return !graze_composite_search(search->other, &(composite_query){.where = &where, .visit = stop_at_once});
}

bool graze_composite_search(const composite_view *view, const composite_query *query)
{
    const placed_composite *placed = view->placed;
    const swept_box *where = query->where;
    bool moves = !point_is_zero(where->translation);
    double margin = placed->margin + swept_box_margin(where) + DOUBLE_PATH_ERROR * point_magnitude(where->translation);
    vec low, high;
    localise_box(placed, where->box, margin, &low, &high);
    search_volume volume = {.limit = &where->limit, .moves = moves, .visit = query->visit, .context = query->context};
    volume.path = path_between(low, high, moves ? to_search_axes(placed, vec_of(where->translation)) : (vec){0, 0});

    double size = max_double(high.x - low.x, high.y - low.y);
    double piece_size = placed->parts.tiles ? 1 : placed->parts.compound->tree.piece_size;
    if (size <= SMALL_BOX_PIECES * piece_size || (!query->shape && !query->other))
        return search_volume_in(view, &volume);
    if (query->shape)
        return search_trimmed(view, query, volume, margin, size / max_double(piece_size, FLT_MIN));
    paired_search paired = {placed, query->other, query->margin, NULL, query->visit, query->context};
    volume.may_enter = other_meets_box;
    volume.visit = visit_paired;
    volume.context = &paired;
    return search_volume_in(view, &volume);
}

// NOLINTNEXTLINE(misc-no-recursion): the inner search has no other composite
static bool other_is_in_range(void *context, graze_aabb box)
{
    const paired_search *search = context;
    return !graze_composite_nearest(search->other, box_in_world(search->own, box), NULL, search->range, stop_at_once,
                                    NULL);
}

bool graze_composite_nearest(const composite_view *view, graze_aabb box, const composite_view *other,
                             const double *range, id_visitor *visit, void *context)
{
    const placed_composite *placed = view->placed;
    paired_search paired = {placed, other, 0, range, visit, context};
    nearest_volume volume = {
        .range = range, .may_enter = other ? other_is_in_range : NULL, .visit = visit_paired, .context = &paired};
    const swept_box where = swept_box_at(box);
    localise_box(placed, box, placed->margin + swept_box_margin(&where), &volume.low, &volume.high);
    vec scale =
        vec_scale(search_scale(placed), vec_length(rotation_vec(placed->at.rotation)) * (1 - NEAREST_SCALE_ERROR));
    volume.scale = (vec){fabs(scale.x), fabs(scale.y)};
    if (placed->parts.compound)
        return graze_tree_nearest(&placed->parts.compound->tree, &volume);
    tile_view tiles = tiles_of_view(view);
    return graze_tilemap_nearest(&tiles, &volume);
}
