/* Giving a contact between two pieces a normal of their shapes' surfaces, and not of a seam between pieces. */
#ifndef GRAZE_SEAM_H
#define GRAZE_SEAM_H

#include "narrow/batch.h"
#include "narrow/manifold.h"

/* A normal for a contact, from a to b, and the gap along it. */
typedef struct contact_axis {
    graze_vec2 normal;
    float gap; /* GAP_OF_PIECES: that of the two pieces */
} contact_axis;

#define GAP_OF_PIECES FLT_MAX

/* Two pieces by their places in an array, and the place of their result. */
typedef struct piece_pair {
    int32_t place;
    uint16_t a, b;
} piece_pair;

enum { SEAM_BATCH = 32 };

/* Contacts whose results are those of their two pieces alone, and are not apart. */
typedef struct seam_batch {
    const contact_piece *pieces;
    const piece_pair *pairs;
    int32_t count;
    pair_result *results;
    const float *margins; /* by place; NULL if all are 0 */
    contact_axis axes[SEAM_BATCH];
} seam_batch;

/* The rules for one-way pieces and seams. It flags the results, and gives a bit for each that needs the normal in
 * `axes`. */
typedef uint32_t seam_kernel(seam_batch *batch);

DECLARE_KERNEL(seam_kernel, graze_choose_axes);

enum { REALIGN_CAPACITY = 64 };

/* Results that get another normal. Their pieces have records. */
typedef struct realign_batch {
    uint32_t pieces[2][REALIGN_CAPACITY + MAX_LANES], places[REALIGN_CAPACITY + MAX_LANES];
    struct realign_item {
        contact_axis axis;
        float margin;
    } items[REALIGN_CAPACITY];
    int32_t count;
} realign_batch;

/* Works out their depths and points again, one a lane. */
typedef void realign_kernel(const contact_piece *pieces, const piece_record *records, realign_batch *batch,
                            pair_result *results);

DECLARE_KERNEL(realign_kernel, graze_realign_batch);

/* What a contact learns from its tiles. */
static inline void name_tile_parts(const contact_piece *a, const contact_piece *b, pair_result *result)
{
    if ((a->traits | b->traits) & PIECE_IS_SENSOR)
        result->names.flags |= GRAZE_CONTACT_SENSOR;
    uint32_t parts = (uint32_t)(min_int(a->id.part, PART_MASK) | min_int(b->id.part, PART_MASK) << PART_BITS);
    result->points[0].id |= parts << PART_SHIFT;
    result->points[1].id |= result->info & INFO_TWO_POINTS ? parts << PART_SHIFT : 0;
}

/* Takes the result of any two pieces alone, which are not apart, and makes it that of the whole shapes: by the rules
 * for buried points, one-way pieces and seams. */
void graze_finish_contact(child a, child b, float margin, pair_result *result);

#endif
