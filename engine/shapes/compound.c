/* Building compounds, and their lifetime. */
#include "shapes/compound.h"

#include "outline/outline.h"

typedef struct compound_input {
    const graze_vec2 *points;
    const int32_t *ring_sizes;
    const graze_shape *shapes;
    const graze_transform *placements;
    int32_t count;
    uint32_t chain_flags;
    const graze_mask *mask;
    float tolerance;
} compound_input;

static graze_status describe_outline(graze_compound *compound, const outline_pieces *cut)
{
    piece_table *table = &compound->table;
    int32_t count = array_count(cut->starts) - 1, exposed_count = 0;
    for (int32_t i = 0; i < array_count(table->points); i++)
        exposed_count += cut->exposed[i];
    GRAZE_TRY(array_reserve(&compound->heap, table->pieces, count));
    GRAZE_TRY(array_reserve(&compound->heap, table->edges, exposed_count));
    for (int32_t index = 0; index < count; index++) {
        int32_t first = cut->starts[index], point_count = cut->starts[index + 1] - first;
        graze_table_describe(table, first, point_count, 0);
        for (int32_t edge = 0; edge < point_count; edge++)
            if (cut->exposed[first + edge])
                GRAZE_TRY(graze_table_expose(table, &compound->heap, index, edge, (interval){0, 1}));
    }
    return GRAZE_OK;
}

/* Uses the pieces up, whatever the status. */
static graze_status take_outline(graze_compound *compound, outline_pieces cut)
{
    compound->origin = ORIGIN_OUTLINE;
    compound->table.points = cut.points;
    graze_status status = describe_outline(compound, &cut);
    array_release(&compound->heap, cut.starts);
    array_release(&compound->heap, cut.exposed);
    return status;
}

static graze_status fill_from_outline(graze_compound *compound, const void *opaque, graze_fault *fault)
{
    const compound_input *input = opaque;
    outline_pieces cut;
    GRAZE_TRY(graze_outline_cut(input->points, input->ring_sizes, input->count, &compound->heap, &cut, fault));
    return take_outline(compound, cut);
}

static graze_status fill_from_mask(graze_compound *compound, const void *opaque, graze_fault *fault)
{
    (void)fault;
    const compound_input *input = opaque;
    outline_pieces cut;
    GRAZE_TRY(graze_outline_cut_mask(input->mask, input->tolerance, &compound->heap, &cut));
    return take_outline(compound, cut);
}

static graze_status begin_pieces(graze_compound *compound, const void *items, int32_t count)
{
    GRAZE_REQUIRE(items && count > 0);
    if (count > GRAZE_MAX_OUTLINE_POINTS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    return array_reserve(&compound->heap, compound->table.pieces, count);
}

static graze_status read_part(const graze_shape *shape, const graze_transform *placement, local_polygon *part)
{
    GRAZE_TRY(graze_polygon_from_shape(shape, part, &(float){0}));
    if (!placement)
        return GRAZE_OK;
    GRAZE_TRY(check_transform(placement));
    GRAZE_TRY(check_scaled(polygon_extent(part), placement->scale));
    if (scale_mirrors(placement->scale))
        graze_reverse_points(part->points, part->count);
    for (int32_t i = 0; i < part->count; i++)
        part->points[i] = transform_point(placement, part->points[i]);
    part->count = graze_take_hull(part->points, part->count);
    part->radius *= fabsf(placement->scale.x);
    return check_scaled(polygon_extent(part), (graze_vec2){1, 1});
}

static graze_status fill_from_shapes(graze_compound *compound, const void *opaque, graze_fault *fault)
{
    const compound_input *input = opaque;
    compound->origin = ORIGIN_SHAPES;
    GRAZE_TRY(begin_pieces(compound, input->shapes, input->count));
    for (int32_t i = 0; i < input->count; i++) {
        local_polygon part;
        const graze_transform *placement = input->placements ? &input->placements[i] : NULL;
        GRAZE_TRY(blame(read_part(&input->shapes[i], placement, &part), fault, i,
                        placement ? placement->position : input->shapes[i].offset));
        GRAZE_TRY(graze_table_add(&compound->table, &compound->heap, part.points, part.count, part.radius));
    }
    return GRAZE_OK;
}

/* Each segment shares its first point with the one before. */
static graze_status fill_from_chain(graze_compound *compound, const void *opaque, graze_fault *fault)
{
    const compound_input *input = opaque;
    piece_table *table = &compound->table;
    compound->origin = ORIGIN_CHAIN;
    GRAZE_REQUIRE((input->chain_flags & ~(uint32_t)(GRAZE_CHAIN_CLOSED | GRAZE_CHAIN_ONE_SIDED)) == 0);
    GRAZE_TRY(begin_pieces(compound, input->points, input->count));
    GRAZE_TRY(array_reserve(&compound->heap, table->points, input->count + 1 + MAX_LANES));
    for (int32_t i = 0, last = -1; i < input->count + (input->chain_flags & GRAZE_CHAIN_CLOSED ? 1 : 0); i++) {
        graze_vec2 point = input->points[i % input->count];
        GRAZE_TRY(blame(check_point(point), fault, i, point));
        if (last >= 0 && point_equal(table->points[last], point))
            continue;
        array_push(table->points, point);
        if (last >= 0) {
            graze_table_describe(table, last, 2, 0);
            table->pieces[last].is_one_sided = input->chain_flags & GRAZE_CHAIN_ONE_SIDED;
        }
        last++;
    }
    return array_count(table->pieces) > 0 ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

static graze_status finish_compound(graze_compound *compound)
{
    piece_table *table = &compound->table;
    GRAZE_TRY(array_reserve_more(&compound->heap, table->points, MAX_LANES));
    compound->cores = box_around(table->points, array_count(table->points));
    for (int32_t i = 0; i < array_count(table->points); i++)
        compound->farthest = max_float(compound->farthest, (float)vec_length(vec_of(table->points[i])));
    for (int32_t i = 0; i < array_count(table->pieces); i++) {
        compound->radius = max_float(compound->radius, table->pieces[i].radius);
        table->pieces[i].may_be_dented &=
            compound->origin != ORIGIN_OUTLINE; /* which is cut exactly, also if it was loaded */
    }
    GRAZE_TRY(graze_tree_build(&compound->tree, &compound->heap, table));
    GRAZE_TRY(graze_compound_find_surface(compound));
    GRAZE_TRY(array_reserve_more(&compound->heap, table->near, MAX_LANES));
    memset(table->near + array_count(table->near), 0, MAX_LANES * sizeof *table->near);
    graze_table_mark_features(table);
    compound->hash = hash_mix(graze_table_hash(table), compound->origin);
    return GRAZE_OK;
}

graze_status graze_compound_build(compound_filler *fill, const void *input, const graze_allocator *allocator,
                                  graze_compound **out, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(out);
    memory heap;
    GRAZE_TRY(graze_memory_init(&heap, allocator));
    graze_compound *compound = graze_memory_allocate(&heap, sizeof *compound);
    if (!compound)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    memset(compound, 0, sizeof *compound);
    compound->heap = heap;
    shared_write(&compound->users, 1);

    graze_status status = fill(compound, input, fault);
    if (status == GRAZE_OK)
        status = finish_compound(compound);
    if (status == GRAZE_OK)
        *out = compound;
    else
        graze_compound_release(compound);
    return status;
}

graze_status graze_compound_from_outline(const graze_vec2 *points, const int32_t *ring_sizes, int32_t ring_count,
                                         const graze_allocator *allocator, graze_compound **out, graze_fault *fault)
{
    compound_input input = {.points = points, .ring_sizes = ring_sizes, .count = ring_count};
    return graze_compound_build(fill_from_outline, &input, allocator, out, fault);
}

graze_status graze_compound_from_mask(const graze_mask *mask, float tolerance, const graze_allocator *allocator,
                                      graze_compound **out)
{
    compound_input input = {.mask = mask, .tolerance = tolerance};
    return graze_compound_build(fill_from_mask, &input, allocator, out, NULL);
}

graze_status graze_compound_from_shapes(const graze_shape *shapes, const graze_transform *placements, int32_t count,
                                        const graze_allocator *allocator, graze_compound **out, graze_fault *fault)
{
    compound_input input = {.shapes = shapes, .placements = placements, .count = count};
    return graze_compound_build(fill_from_shapes, &input, allocator, out, fault);
}

graze_status graze_compound_from_chain(const graze_vec2 *points, int32_t count, uint32_t flags,
                                       const graze_allocator *allocator, graze_compound **out, graze_fault *fault)
{
    compound_input input = {.points = points, .count = count, .chain_flags = flags};
    return graze_compound_build(fill_from_chain, &input, allocator, out, fault);
}

/* The count of users is the one thing in a compound that changes. */
graze_compound *graze_compound_retain(const graze_compound *compound)
{
    graze_compound *shared = (graze_compound *)compound;
    shared_add(&shared->users, 1);
    return shared;
}

void graze_compound_release(graze_compound *compound)
{
    if (!compound || shared_add(&compound->users, -1) > 1)
        return;
    graze_table_release(&compound->table, &compound->heap);
    graze_tree_release(&compound->tree, &compound->heap);
    graze_memory_release(&compound->heap, compound, sizeof *compound);
}

graze_shape graze_compound_shape(const graze_compound *compound)
{
    return (graze_shape){.kind = GRAZE_SHAPE_COMPOUND, .compound = compound};
}

int32_t graze_compound_piece_count(const graze_compound *compound)
{
    return compound ? array_count(compound->table.pieces) : 0;
}

graze_status graze_compound_piece(const graze_compound *compound, int32_t index, graze_shape *out)
{
    GRAZE_REQUIRE(out && index >= 0 && index < graze_compound_piece_count(compound));
    const local_piece *p = &compound->table.pieces[index];
    *out = graze_rounded(graze_polygon(table_points(&compound->table, p), p->point_count), p->radius);
    return GRAZE_OK;
}
