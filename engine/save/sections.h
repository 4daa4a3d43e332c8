/* The sections of a saved world, which docs/saving.md defines. Each one's writer stands beside its reader.
 *
 * Only logical state is written. The readers build the rest with the code that a game's calls run, so the format knows
 * nothing of columns, trees or grids. They work on a new world, which is thrown away if one fails. */
#ifndef GRAZE_SAVE_SECTIONS_H
#define GRAZE_SAVE_SECTIONS_H

#include "save/bytes.h"
#include "save/numbering.h"
#include "world/world.h"

typedef struct world_saver {
    const graze_world *world;
    compound_numbering compounds;
} world_saver;

typedef struct world_loader {
    graze_world *world;
    graze_compound **compounds; /* by number */
} world_loader;

/* Returns how many records it has written. */
typedef int32_t section_writer(const world_saver *saver, byte_writer *out);
/* `count` is 1 or more, and the reader has at least the bytes of that many of the smallest records. */
typedef graze_status section_reader(world_loader *loader, byte_reader *in, int32_t count);

/* ---- compounds.c ---- */

section_writer graze_write_compounds;
section_reader graze_read_compounds;

/* ---- tiles.c: a part of a body's record. ---- */

void graze_write_tiles(const tilemap *map, byte_writer *out);
/* The caller releases `*out` whatever the status. */
graze_status graze_read_tiles(memory *heap, byte_reader *in, tilemap **out);

/* ---- slots.c ---- */

section_writer graze_write_slots, graze_write_retired;
section_reader graze_read_slots, graze_read_retired;

/* ---- characters.c ---- */

section_writer graze_write_rides, graze_write_pushes;
section_reader graze_read_rides, graze_read_pushes;

/* ---- lists.c ---- */

section_writer graze_write_contacts, graze_write_begins, graze_write_ends, graze_write_sweeps;
section_reader graze_read_contacts, graze_read_begins, graze_read_ends, graze_read_sweeps;

/* ---- A polygon, in bodies, compounds and tile kinds alike. ---- */

enum { LEAST_POLYGON_SIZE = 14 };

GRAZE_INLINE void put_polygon(byte_writer *out, const graze_vec2 *points, int32_t count, float radius)
{
    put_u16(out, (uint32_t)count);
    put_float(out, radius);
    put_points(out, points, count);
}

/* The shape is the hull of the points, whatever they are: an offset can leave any dent that rounding hid before. */
static inline void take_polygon(byte_reader *in, local_polygon *out)
{
    out->count = take_within(in, 2, 1, GRAZE_MAX_POLYGON_VERTICES);
    out->radius = take_length(in) + 0.0f;
    take_points(in, out->points, out->count);
}

/* Which edge of a piece a stretch is on. It looks from edge `first` on. */
static inline int32_t edge_of_stretch(const piece_table *table, const exposed_edge *stretch, int32_t first)
{
    const local_piece *p = &table->pieces[stretch->piece];
    const graze_vec2 *points = table_points(table, p);
    while (first < p->point_count - 1 &&
           !(point_equal(points[first], stretch->from) && point_equal(points[first + 1], stretch->to)))
        first++;
    return first;
}

#endif
