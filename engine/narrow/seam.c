/* Finishing one contact whose pieces need have no records. */
#include "narrow/seam.h"

#include "narrow/burial.h"
#include "simd/lanes.h"

static contact_piece contact_piece_of(child c)
{
    const piece *p = c.piece;
    return (contact_piece){
        c.shape->parts.placed, &c.shape->parts.filter, p->x, p->y, p->id, p->facing, p->radius, (uint16_t)p->count,
        CLASS_GENERAL,         traits_of_piece(p)};
}

/* As the realign kernel does, but for any two pieces. */
static void realign_contact(const piece *a, const piece *b, contact_axis chosen, float margin, pair_result *result)
{
    pair_outcome outcome = result_outcome(result);
    nearest_axis axis = {vec_of(chosen.normal), chosen.gap};
    if (outcome == OUTCOME_NEAR)
        axis.gap = -result->depth;
    else if (chosen.gap == GAP_OF_PIECES)
        axis.gap = -graze_overlap_along(a, b, axis.normal);
    graze_manifold_point within_both = result->points[0];
    if (a->count > 1 && b->count > 1) {
        graze_realigned_manifold(a, b, outcome, axis, margin, result);
    } else {
        result->normal = vec_round(axis.normal);
        result->depth = result->points[0].depth = depth_for_outcome(outcome, axis.gap);
    }
    double slack = 2.0 * few_steps(box_magnitude(box_union(a->bounds, b->bounds)));
    if (result->info & INFO_TWO_POINTS && graze_overlap_along(a, b, axis.normal) <= max_float(result->depth, 0) + slack)
        return;
    result->info &= ~(uint32_t)INFO_TWO_POINTS;
    result->points[0].point = within_both.point;
    result->points[1] = (graze_manifold_point){{0, 0}, 0, 0};
}

void graze_finish_contact(child a, child b, float margin, pair_result *result)
{
    if (result_outcome(result) == OUTCOME_TOUCHING && graze_is_buried(a, b)) {
        result_set_outcome(result, OUTCOME_OVERLAPPING);
        result->depth = result->points[0].depth = depth_for_outcome(OUTCOME_OVERLAPPING, 0);
    }
    const contact_piece pieces[2] = {contact_piece_of(a), contact_piece_of(b)};
    seam_batch batch;
    batch.pieces = pieces;
    batch.pairs = &(piece_pair){0, 0, 1};
    batch.count = 1;
    batch.results = result;
    batch.margins = &margin;
    if (LANES_EXPORT(graze_choose_axes)(&batch))
        realign_contact(a.piece, b.piece, batch.axes[0], margin, result);
    name_tile_parts(&pieces[0], &pieces[1], result);
}
