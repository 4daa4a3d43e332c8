/* Saved tile maps. A map keeps only the pieces of its kinds, and not what they were made from, so their exposed edges
 * are saved with them. Tiles are not compressed, so that a few bytes cannot claim a huge map. */
#include "save/sections.h"

enum { KIND_IS_SENSOR = 1, PIECE_IS_ONE_SIDED = 1, MAP_HAS_FLIPS = 1 };
enum {
    STRETCH_SIZE = 9,
    LEAST_KIND_PIECE_SIZE = 1 + LEAST_POLYGON_SIZE + 4,
    LEAST_KIND_SIZE = 21 + LEAST_KIND_PIECE_SIZE
};

/* Returns the place of the next piece's stretches. */
static int32_t write_kind_piece(const piece_table *table, int32_t index, int32_t first, byte_writer *out)
{
    const local_piece *p = &table->pieces[index];
    int32_t end = first;
    while (end < array_count(table->edges) && table->edges[end].piece == index)
        end++;
    put_u8(out, p->is_one_sided ? PIECE_IS_ONE_SIDED : 0);
    put_polygon(out, table_points(table, p), p->point_count, p->radius);
    put_i32(out, end - first);
    for (int32_t i = first, edge = 0; i < end; i++) {
        const exposed_edge *stretch = &table->edges[i];
        bool starts_again = i > first && stretch->begin < stretch[-1].end;
        edge = edge_of_stretch(table, stretch, min_int(edge + starts_again, p->point_count - 1));
        put_u8(out, (uint32_t)edge);
        put_float(out, stretch->begin);
        put_float(out, stretch->end);
    }
    return end;
}

static graze_status read_kind_piece(piece_table *table, memory *heap, byte_reader *in)
{
    bool is_one_sided = take_flags(in, 1, PIECE_IS_ONE_SIDED);
    local_polygon part;
    take_polygon(in, &part);
    reader_expect(in, !is_one_sided || part.count == 2);
    int32_t index = array_count(table->pieces);
    int32_t count = take_count(in, part.count > 1 && !is_one_sided ? INT32_MAX : 0, STRETCH_SIZE);
    GRAZE_TRY(reader_status(in));
    GRAZE_TRY(graze_table_add(table, heap, part.points, part.count, part.radius));
    table->pieces[index].is_one_sided = is_one_sided;
    interval last = {0, 0};
    for (int32_t i = 0, last_edge = 0; i < count; i++) {
        int32_t edge = take_within(in, 1, last_edge, part.count - 1);
        interval stretch = {take_float(in, 1), 0};
        stretch.to = take_float(in, 1);
        reader_expect(in, stretch.from >= (edge == last_edge ? last.to : 0) && stretch.from <= stretch.to);
        GRAZE_TRY(reader_status(in));
        GRAZE_TRY(graze_table_expose(table, heap, index, edge, stretch));
        last = stretch;
        last_edge = edge;
    }
    return GRAZE_OK;
}

static void write_kinds(const tile_kinds *kinds, byte_writer *out)
{
    put_i32(out, array_count(kinds->items));
    for (const tile_kind *kind = kinds->items; kind < kinds->items + array_count(kinds->items); kind++) {
        put_u8(out, kind->is_sensor ? KIND_IS_SENSOR : 0);
        put_vec2(out, kind->facing);
        put_u64(out, kind->category);
        put_i32(out, kind->piece_count);
        for (int32_t i = 0, stretch = kind->first_edge; i < kind->piece_count; i++)
            stretch = write_kind_piece(&kinds->table, kind->first_piece + i, stretch, out);
    }
}

/* Kinds as a game would give them. Each one's shape is a compound that has only its table, which is all that a map
 * takes from one. */
typedef struct loaded_kinds {
    graze_tile_kind *defs;
    graze_compound *shapes;
} loaded_kinds;

static graze_status read_kind(graze_tile_kind *def, graze_compound *shape, memory *heap, byte_reader *in)
{
    /* Only adding -0 leaves every float's bits alone. */
    def->shape = graze_compound_shape(shape);
    def->shape.offset = (graze_vec2){-0.0f, -0.0f};
    def->is_sensor = take_flags(in, 1, KIND_IS_SENSOR);
    def->one_way = take_vec2(in, FLT_MAX);
    def->category = take_u64(in);
    int32_t count = take_count(in, INT32_MAX, LEAST_KIND_PIECE_SIZE);
    reader_expect(in, count > 0);
    for (int32_t i = 0; i < count; i++)
        GRAZE_TRY(read_kind_piece(&shape->table, heap, in));
    return reader_status(in);
}

static graze_status read_empty_map(loaded_kinds *kinds, memory *heap, byte_reader *in, tilemap **out)
{
    graze_tiles_def def = {.columns = take_within(in, 4, 1, GRAZE_MAX_TILE_SIDE)};
    def.rows = take_within(in, 4, 1, GRAZE_MAX_TILE_SIDE);
    def.tile_size = take_vec2(in, GRAZE_MAX_COORDINATE);
    def.kind_count = take_count(in, GRAZE_MAX_TILE_KINDS, LEAST_KIND_SIZE);
    reader_expect(in, def.kind_count > 0 && (size_t)def.columns * (size_t)def.rows <= in->left);
    GRAZE_TRY(reader_status(in));
    GRAZE_TRY(array_zeros(heap, kinds->defs, def.kind_count));
    GRAZE_TRY(array_zeros(heap, kinds->shapes, def.kind_count));
    for (int32_t i = 0; i < def.kind_count; i++)
        GRAZE_TRY(read_kind(&kinds->defs[i], &kinds->shapes[i], heap, in));
    def.kinds = kinds->defs;
    return graze_tilemap_create(heap, &def, out, NULL);
}

static bool has_wide_ids(const tilemap *map)
{
    return array_count(map->kinds.items) > UINT8_MAX;
}

/* Whether it has room for flips depends on its past, which must not show. */
static bool map_has_flips(const tilemap *map)
{
    uint8_t any = 0;
    for (int32_t i = 0, count = array_count(map->flips); i < count; i++)
        any |= map->flips[i];
    return any != 0;
}

static void write_cells(const tilemap *map, byte_writer *out)
{
    const bool has_flips = map_has_flips(map), is_wide = has_wide_ids(map);
    const size_t count = (size_t)map->columns * (size_t)map->rows, ids_size = is_wide ? 2 * count : count;
    put_u8(out, has_flips ? MAP_HAS_FLIPS : 0);
    if (out->bytes) {
        uint8_t *at = out->bytes + out->size;
        const uint16_t *ids = map->ids;
        for (size_t i = 0; is_wide && i < count; i++)
            encode_number(at + 2 * i, ids[i], 2);
        for (size_t i = 0; !is_wide && i < count; i++)
            at[i] = (uint8_t)ids[i];
        if (has_flips)
            memcpy(at + ids_size, map->flips, count);
    }
    out->size += ids_size + (has_flips ? count : 0);
}

static graze_status read_cells(tilemap *map, memory *heap, byte_reader *in)
{
    const bool has_flips = take_flags(in, 1, MAP_HAS_FLIPS), is_wide = has_wide_ids(map);
    const size_t count = (size_t)map->columns * (size_t)map->rows;
    const uint8_t *ids = take_bytes(in, is_wide ? 2 * count : count);
    const uint8_t *flips = has_flips ? take_bytes(in, count) : NULL;
    GRAZE_TRY(reader_status(in));
    if (flips)
        GRAZE_TRY(graze_tilemap_reserve_flips(heap, map));
    size_t i = 0;
    for (int32_t row = 0; row < map->rows; row++) {
        for (int32_t column = 0; column < map->columns; column++, i++) {
            uint16_t id = is_wide ? (uint16_t)decode_number(ids + 2 * i, 2) : ids[i];
            uint8_t own_flips = flips ? flips[i] : 0;
            if (id > array_count(map->kinds.items) || own_flips > ALL_FLIPS)
                return GRAZE_ERROR_INCONSISTENT;
            if (id || own_flips)
                graze_tilemap_set(map, column, row, id, own_flips);
        }
    }
    return GRAZE_OK;
}

void graze_write_tiles(const tilemap *map, byte_writer *out)
{
    put_i32(out, map->columns);
    put_i32(out, map->rows);
    put_vec2(out, map->tile_size);
    write_kinds(&map->kinds, out);
    write_cells(map, out);
}

graze_status graze_read_tiles(memory *heap, byte_reader *in, tilemap **out)
{
    loaded_kinds kinds = {NULL, NULL};
    graze_status status = read_empty_map(&kinds, heap, in, out);
    for (int32_t i = 0; i < array_count(kinds.shapes); i++)
        graze_table_release(&kinds.shapes[i].table, heap);
    array_release(heap, kinds.shapes);
    array_release(heap, kinds.defs);
    return status == GRAZE_OK ? read_cells(*out, heap, in) : status;
}
