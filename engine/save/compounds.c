/* Saved compounds. An outline is saved as it was cut, since piece numbers are results and a later cutter may differ. */
#include "save/sections.h"

typedef enum saved_compound { SAVED_SHAPES, SAVED_OUTLINE, SAVED_CHAIN, SAVED_ONE_SIDED_CHAIN } saved_compound;

static void write_shape_pieces(const piece_table *table, byte_writer *out)
{
    for (const local_piece *p = table->pieces; p < table->pieces + array_count(table->pieces); p++)
        put_polygon(out, table_points(table, p), p->point_count, p->radius);
}

static graze_status read_shape_pieces(graze_compound *compound, byte_reader *in, int32_t count)
{
    compound->origin = ORIGIN_SHAPES;
    for (int32_t i = 0; i < count; i++) {
        local_polygon part;
        take_polygon(in, &part);
        GRAZE_TRY(reader_status(in));
        GRAZE_TRY(graze_table_add(&compound->table, &compound->heap, part.points, part.count, part.radius));
    }
    return GRAZE_OK;
}

static void write_outline_pieces(const piece_table *table, byte_writer *out)
{
    for (int32_t index = 0, next = 0; index < array_count(table->pieces); index++) {
        const local_piece *p = &table->pieces[index];
        uint8_t exposed[GRAZE_MAX_POLYGON_VERTICES / 8] = {0};
        for (int32_t edge = 0; next < array_count(table->edges) && table->edges[next].piece == index; next++) {
            edge = edge_of_stretch(table, &table->edges[next], edge);
            exposed[edge / 8] |= (uint8_t)(1 << edge % 8);
        }
        put_u16(out, p->point_count);
        put_points(out, table_points(table, p), p->point_count);
        for (int32_t edge = 0; edge < p->point_count; edge += 8)
            put_u8(out, exposed[edge / 8]);
    }
}

static bool has_flat_edge(const local_polygon *p)
{
    for (int32_t i = 0; i < p->count; i++)
        if (point_equal(p->points[i], p->points[next_vertex(i, p->count)]))
            return true;
    return false;
}

static graze_status read_outline_pieces(graze_compound *compound, byte_reader *in, int32_t count)
{
    compound->origin = ORIGIN_OUTLINE;
    for (int32_t index = 0; index < count; index++) {
        local_polygon part;
        part.count = take_within(in, 2, 3, GRAZE_MAX_POLYGON_VERTICES);
        take_points(in, part.points, part.count);
        const uint8_t *exposed = take_bytes(in, ((uint64_t)part.count + 7) / 8);
        reader_expect(in, !has_flat_edge(&part));
        GRAZE_TRY(reader_status(in));
        GRAZE_TRY(graze_table_add(&compound->table, &compound->heap, part.points, part.count, 0));
        for (int32_t edge = 0; edge < part.count; edge++)
            if (exposed[edge / 8] >> edge % 8 & 1)
                GRAZE_TRY(graze_table_expose(&compound->table, &compound->heap, index, edge, (interval){0, 1}));
    }
    return GRAZE_OK;
}

/* Each segment shares its first point with the one before. */
static graze_status read_chain_pieces(graze_compound *compound, byte_reader *in, int32_t count, bool is_one_sided)
{
    piece_table *table = &compound->table;
    compound->origin = ORIGIN_CHAIN;
    GRAZE_TRY(array_zeros(&compound->heap, table->points, count + 1));
    take_points(in, table->points, count + 1);
    GRAZE_TRY(reader_status(in));
    for (int32_t i = 0; i < count; i++) {
        reader_expect(in, !point_equal(table->points[i], table->points[i + 1]));
        graze_table_describe(table, i, 2, 0);
        table->pieces[i].is_one_sided = is_one_sided;
    }
    return reader_status(in);
}

static saved_compound saved_kind_of(const graze_compound *compound)
{
    if (compound->origin == ORIGIN_CHAIN)
        return compound->table.pieces[0].is_one_sided ? SAVED_ONE_SIDED_CHAIN : SAVED_CHAIN;
    return compound->origin == ORIGIN_OUTLINE ? SAVED_OUTLINE : SAVED_SHAPES;
}

int32_t graze_write_compounds(const world_saver *saver, byte_writer *out)
{
    for (int32_t i = 0; i < saver->compounds.count; i++) {
        const piece_table *table = &saver->compounds.compounds[i]->table;
        saved_compound kind = saved_kind_of(saver->compounds.compounds[i]);
        put_u8(out, kind);
        put_i32(out, array_count(table->pieces));
        if (kind == SAVED_SHAPES)
            write_shape_pieces(table, out);
        else if (kind == SAVED_OUTLINE)
            write_outline_pieces(table, out);
        else
            put_points(out, table->points, array_count(table->points));
    }
    return saver->compounds.count;
}

static graze_status fill_from_bytes(graze_compound *compound, const void *input, graze_fault *fault)
{
    (void)fault;
    byte_reader *in = *(byte_reader *const *)input;
    saved_compound kind = (saved_compound)take_within(in, 1, SAVED_SHAPES, SAVED_ONE_SIDED_CHAIN);
    /* An outline with holes may have more pieces than points, but never twice as many. */
    int32_t count = take_count(in, 2 * GRAZE_MAX_OUTLINE_POINTS, 2 * sizeof(float));
    reader_expect(in, count > 0);
    GRAZE_TRY(reader_status(in));
    GRAZE_TRY(array_reserve(&compound->heap, compound->table.pieces, count));
    if (kind == SAVED_SHAPES)
        return read_shape_pieces(compound, in, count);
    if (kind == SAVED_OUTLINE)
        return read_outline_pieces(compound, in, count);
    return read_chain_pieces(compound, in, count, kind == SAVED_ONE_SIDED_CHAIN);
}

graze_status graze_read_compounds(world_loader *loader, byte_reader *in, int32_t count)
{
    memory *heap = &loader->world->heap;
    GRAZE_TRY(array_zeros(heap, loader->compounds, count));
    for (int32_t i = 0; i < count; i++)
        GRAZE_TRY(graze_compound_build(fill_from_bytes, &in, &heap->allocator, &loader->compounds[i], NULL));
    return GRAZE_OK;
}
