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

/* Fills in the points, starts and radii. */
typedef graze_status compound_filler(graze_compound *compound, const compound_input *input, graze_fault *fault);

static graze_status fill_from_outline(graze_compound *compound, const compound_input *input, graze_fault *fault)
{
    outline_pieces pieces;
    GRAZE_TRY(graze_outline_cut(input->points, input->ring_sizes, input->count, &compound->heap, &pieces, fault));
    compound->points = pieces.points, compound->starts = pieces.starts;
    array_release(&compound->heap, pieces.exposed);
    return GRAZE_OK;
}

static graze_status fill_from_mask(graze_compound *compound, const compound_input *input, graze_fault *fault)
{
    (void)fault;
    outline_pieces pieces;
    GRAZE_TRY(graze_outline_cut_mask(input->mask, input->tolerance, &compound->heap, &pieces));
    compound->points = pieces.points;
    compound->starts = pieces.starts;
    array_release(&compound->heap, pieces.exposed);
    return GRAZE_OK;
}

static graze_status begin_pieces(graze_compound *compound, const void *items, int32_t count)
{
    GRAZE_REQUIRE(items && count > 0);
    if (count > GRAZE_MAX_OUTLINE_POINTS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    GRAZE_TRY(array_reserve(&compound->heap, compound->starts, count + 1));
    array_push(compound->starts, 0);
    return GRAZE_OK;
}

static graze_status add_compound_piece(graze_compound *compound, const graze_vec2 *points, int32_t count)
{
    GRAZE_TRY(array_reserve_more(&compound->heap, compound->points, count));
    for (int32_t i = 0; i < count; i++)
        array_push(compound->points, points[i]);
    array_push(compound->starts, array_count(compound->points));
    return GRAZE_OK;
}

static graze_status read_part(const graze_shape *shape, const graze_transform *placement, piece *part)
{
    GRAZE_TRY(graze_piece_from_shape(shape, part));
    if (!placement)
        return GRAZE_OK;
    GRAZE_TRY(check_transform(placement));
    GRAZE_TRY(check_scaled(piece_extent(part), placement->scale));
    graze_piece_transform(part, placement);
    return check_scaled(piece_extent(part), (graze_vec2){1, 1});
}

static graze_status fill_from_shapes(graze_compound *compound, const compound_input *input, graze_fault *fault)
{
    GRAZE_TRY(begin_pieces(compound, input->shapes, input->count));
    GRAZE_TRY(array_reserve(&compound->heap, compound->radii, input->count));
    for (int32_t i = 0; i < input->count; i++) {
        piece part;
        const graze_transform *placement = input->placements ? &input->placements[i] : NULL;
        GRAZE_TRY(blame(read_part(&input->shapes[i], placement, &part), fault, i,
                        placement ? placement->position : input->shapes[i].offset));
        GRAZE_TRY(add_compound_piece(compound, part.points, part.count));
        array_push(compound->radii, part.radius);
    }
    return GRAZE_OK;
}

static graze_status fill_from_chain(graze_compound *compound, const compound_input *input, graze_fault *fault)
{
    GRAZE_REQUIRE((input->chain_flags & ~(uint32_t)(GRAZE_CHAIN_CLOSED | GRAZE_CHAIN_ONE_SIDED)) == 0);
    GRAZE_TRY(begin_pieces(compound, input->points, input->count));
    compound->one_sided = input->chain_flags & GRAZE_CHAIN_ONE_SIDED;
    for (int32_t i = 0; i < input->count; i++) {
        const graze_vec2 ends[2] = {input->points[i], input->points[next_vertex(i, input->count)]};
        GRAZE_TRY(blame(check_point(ends[0]), fault, i, ends[0]));
        if (!point_equal(ends[0], ends[1]) && (i + 1 < input->count || input->chain_flags & GRAZE_CHAIN_CLOSED))
            GRAZE_TRY(add_compound_piece(compound, ends, 2));
    }
    return compound->points ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

static void summarise_compound(graze_compound *compound)
{
    compound->cores = box_around(compound->points, array_count(compound->points));
    for (int32_t i = 0; i < array_count(compound->radii); i++)
        compound->radius = max_float(compound->radius, compound->radii[i]);
    uint64_t hash =
        hash_words(compound->one_sided, compound->points, stbds_arrlenu(compound->points) * sizeof *compound->points);
    hash = hash_words(hash, compound->starts, stbds_arrlenu(compound->starts) * sizeof *compound->starts);
    compound->hash = hash_words(hash, compound->radii, stbds_arrlenu(compound->radii) * sizeof *compound->radii);
}

static graze_status build_compound(compound_filler *fill, compound_input input, const graze_allocator *allocator,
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

    graze_status status = fill(compound, &input, fault);
    if (status == GRAZE_OK) {
        summarise_compound(compound);
        status = graze_compound_build_tree(compound);
    }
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
    return build_compound(fill_from_outline, input, allocator, out, fault);
}

graze_status graze_compound_from_mask(const graze_mask *mask, float tolerance, const graze_allocator *allocator,
                                      graze_compound **out)
{
    compound_input input = {.mask = mask, .tolerance = tolerance};
    return build_compound(fill_from_mask, input, allocator, out, NULL);
}

graze_status graze_compound_from_shapes(const graze_shape *shapes, const graze_transform *placements, int32_t count,
                                        const graze_allocator *allocator, graze_compound **out, graze_fault *fault)
{
    compound_input input = {.shapes = shapes, .placements = placements, .count = count};
    return build_compound(fill_from_shapes, input, allocator, out, fault);
}

graze_status graze_compound_from_chain(const graze_vec2 *points, int32_t count, uint32_t flags,
                                       const graze_allocator *allocator, graze_compound **out, graze_fault *fault)
{
    compound_input input = {.points = points, .count = count, .chain_flags = flags};
    return build_compound(fill_from_chain, input, allocator, out, fault);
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
    array_release(&compound->heap, compound->points);
    array_release(&compound->heap, compound->starts);
    array_release(&compound->heap, compound->radii);
    array_release(&compound->heap, compound->tree.boxes);
    array_release(&compound->heap, compound->tree.pieces);
    graze_memory_release(&compound->heap, compound, sizeof *compound);
}

graze_shape graze_compound_shape(const graze_compound *compound)
{
    return (graze_shape){.kind = GRAZE_SHAPE_COMPOUND, .compound = compound};
}

int32_t graze_compound_piece_count(const graze_compound *compound)
{
    return compound ? array_count(compound->starts) - 1 : 0;
}

static graze_shape compound_part(const graze_compound *compound, int32_t index)
{
    graze_shape polygon = graze_polygon(compound->points + compound->starts[index],
                                        compound->starts[index + 1] - compound->starts[index]);
    return graze_rounded(polygon, compound->radii ? compound->radii[index] : 0);
}

graze_status graze_compound_piece(const graze_compound *compound, int32_t index, graze_shape *out)
{
    GRAZE_REQUIRE(out && index >= 0 && index < graze_compound_piece_count(compound));
    *out = compound_part(compound, index);
    return GRAZE_OK;
}

void graze_compound_local(const graze_compound *compound, int32_t index, piece *local)
{
    graze_shape part = compound_part(compound, index);
    local->count = part.count, local->radius = part.radius, local->index = index;
    memcpy(local->points, part.points, (size_t)part.count * sizeof *part.points);
    local->facing = compound->one_sided ? vec_round(piece_normal(local, 0)) : (graze_vec2){0, 0};
}
