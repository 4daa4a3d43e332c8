/* From the pieces of composites to records in world space: one vertex a lane. */
#include "shapes/record.h"

/* A piece in its table. Its local points are (point + shift) * unit, as graze_composite_piece has them. */
typedef struct wide_local {
    const local_piece *piece;
    const graze_vec2 *points;
    graze_vec2 shift, unit;
    uint8_t flips, traits;
} wide_local;

GRAZE_INLINE wide_local wide_find_local(const contact_piece *p)
{
    const composite *parts = &p->placed->parts;
    const piece_table *table = &p->placed->table;
    if (parts->compound) {
        const local_piece *own = &table->pieces[p->id.index];
        return (wide_local){own, table_points(table, own), parts->offset, {1, 1}, 0, 0};
    }
    const tilemap *map = parts->tiles;
    const tile_kind *kind = tile_kind_at(map, p->id.index);
    const local_piece *own = &table->pieces[kind->first_piece + p->id.part];
    int32_t column = p->id.index % map->columns, row = p->id.index / map->columns;
    uint8_t traits =
        (uint8_t)((kind->is_sensor ? PIECE_IS_SENSOR : 0) | (point_is_zero(kind->facing) ? 0 : PIECE_IS_ONE_WAY) |
                  tile_is_walled_in(map, column, row) * PIECE_IS_WALLED_IN);
    return (wide_local){
        own,   table_points(table, own), {(float)column, (float)row}, map->tile_size, tile_flips(map, p->id.index),
        traits};
}

/* A mirror image is read backwards, so that it turns the same way. */
static GRAZE_NOINLINE void wide_mirror_points(const graze_vec2 *points, int32_t count, uint8_t flips, bool is_mirrored,
                                              graze_vec2 *out)
{
    for (int32_t i = 0; i < count; i++)
        out[is_mirrored != flips_mirror(flips) ? count - 1 - i : i] = flip_point(points[i], flips);
}

/* There is a hex digit for each count. */
GRAZE_INLINE shape_class wide_class_of(int32_t count, bool is_rounded, bool is_rect)
{
    _Static_assert(CLASS_RECT == 1 && CLASS_QUAD == 3 && CLASS_OCT == 4 && CLASS_ROUNDED == 5 && CLASS_CAPSULE == 6,
                   "");
    uint32_t classes = is_rounded ? 0x77775560u : is_rect ? 0x44441360u : 0x44443360u;
    return (shape_class)(classes >> 4 * (count - 1) & 15);
}

GRAZE_INLINE void wide_place_piece(contact_piece *p, piece_record *record)
{
    const placed_composite *placed = p->placed;
    wide_local local = wide_find_local(p);
    int32_t count = local.piece->point_count;
    if (GRAZE_UNLIKELY(count > 8 || !(local.piece->thickness > placed->least_thickness))) {
        p->class = CLASS_GENERAL;
        p->traits = 0;
        return;
    }
    graze_vec2 mirrored[8];
    if (GRAZE_UNLIKELY(local.flips || placed->is_mirrored)) {
        wide_mirror_points(local.points, count, local.flips, placed->is_mirrored, mirrored);
        local.points = mirrored;
    }
    const lanes_transform at = lanes_transform_of(&placed->at);
    lanes2 world[8 / LANE_COUNT];
    GRAZE_UNROLL
    for (int32_t i = 0; i < 8; i += LANE_COUNT) {
        lanes2 within = lanes2_load_polygon(local.points, count, i);
        world[i / LANE_COUNT] =
            lanes_transform_point(&at, lanes2_mul(lanes2_add(within, lanes2_set(local.shift)), lanes2_set(local.unit)));
        lanes_store(record->words + i, world[i / LANE_COUNT].x);
    }

    float radius = (local.piece->radius + placed->parts.radius) * local.unit.x * fabsf(placed->at.scale.x);

    shape_class class = wide_class_of(count, radius > 0, local.piece->is_rect & placed->is_aligned);
    float *y = record->words + record_run(class);
    GRAZE_UNROLL
    for (int32_t i = 0; i < 8; i += LANE_COUNT)
        lanes_store(y + i, world[i / LANE_COUNT].y);
    float *radius_homes[2] = {&record->words[record_radius_word(class)], &p->radius};
    *radius_homes[class == CLASS_OCT] = p->radius = radius;

    if (class == CLASS_RECT)
        hull_frame_rect(&record->hull);

    bool is_one_way = local.piece->is_one_sided | placed->is_one_way;
    p->x = record->words;
    p->y = y;
    p->count = (uint16_t)count;
    p->class = (uint8_t) class;
    p->traits =
        (uint8_t)(local.traits | is_one_way * PIECE_IS_ONE_WAY | ((count <= 2) & !(radius > 0)) * PIECE_IS_THIN);
}

void LANES_EXPORT(graze_place_pieces)(contact_piece *pieces, piece_record *records, const uint16_t *list, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        wide_place_piece(&pieces[list[i]], &records[list[i]]);
}
