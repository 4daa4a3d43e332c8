/* The normal of a contact with a composite is the first of these that exists:
 *
 *   1. the two pieces' own, if it leads out of the surface there;
 *   2. that of the exposed edge with the least depth, among those that touch the piece and that the other reaches;
 *   3. that of the piece's own exposed edge with the least depth;
 *   4. the two pieces' own, and the contact is flagged as buried.
 *
 * Two bits mostly settle the first. The rest is asked of the exposed edges at the piece.
 */
#include "narrow/survey_kernel.h"

/* Sets of the sides of a batch's contacts. Contact i has bit i for its a, and bit SEAM_BATCH + i for its b. */
typedef struct wide_side_sets {
    uint64_t seamed, open, hidden, faces;
} wide_side_sets;

GRAZE_INLINE uint32_t wide_contacts_of(uint64_t sides)
{
    _Static_assert(SEAM_BATCH == 32, "a set of sides is one word");
    return (uint32_t)(sides | sides >> SEAM_BATCH);
}

GRAZE_INLINE uint64_t wide_sides_of(uint32_t contacts)
{
    return contacts | (uint64_t)contacts << SEAM_BATCH;
}

/* `feature` is an edge or a corner, numbered as in world space. */
GRAZE_INLINE exposure wide_exposure_of(const contact_piece *own, bool is_edge, int32_t feature)
{
    if (GRAZE_UNLIKELY(own->traits & PIECE_IS_RENUMBERED))
        return EXPOSURE_UNKNOWN;
    if (GRAZE_UNLIKELY(own->placed->is_mirrored))
        feature = is_edge ? reversed_edge(feature, own->count) : own->count - 1 - feature;
    if (own->placed->parts.compound) {
        const local_piece *p = &own->placed->table.pieces[own->id.index];
        const uint32_t open[2] = {p->open_corners, p->open_edges}, hidden[2] = {p->hidden_corners, p->hidden_edges};
        if (p->near_count > 0)
            prefetch_bytes(own->placed->table.near + p->first_near, CACHE_LINE);
        return exposure_of_bits(open[is_edge], hidden[is_edge], feature);
    }
    const tile_view tiles = tiles_through(own->placed, own->filter);
    return is_edge ? graze_tilemap_edge_exposure(&tiles, own->id, feature)
                   : graze_tilemap_corner_exposure(&tiles, own->id, feature);
}

/* Finds the feature that leads, and what is known of it. */
GRAZE_INLINE void wide_start_side(wide_side *s, const contact_piece *own, const contact_piece *other, graze_vec2 normal,
                                  int32_t edge, int32_t bit, wide_side_sets *sets)
{
    if (!own->placed || own->traits & PIECE_IS_SENSOR)
        return;
    int32_t next = (edge + 1) & -(int32_t)(edge + 1 < own->count);
    graze_vec2 from = contact_point(own, edge), to = contact_point(own, next), along = {to.x - from.x, to.y - from.y};
    /* A piece's vertices round with their distance from the shape's origin, wherever they end up. */
    float slack = few_steps(
        max_float(max_float(point_magnitude(from), point_magnitude(to)) + own->radius, own->placed->position_size));
    float rise = along.x * normal.x + along.y * normal.y, run = along.y * normal.x - along.x * normal.y;
    bool is_face = (own->count > 1) & (fabsf(rise) <= min_float(slack, LANES_LEVEL_EDGE * fabsf(run)));
    int32_t feature = edge ^ ((edge ^ next) & -(int32_t)((rise > 0) & !is_face));
    s->own = own;
    s->other = other;
    s->normal = normal;
    s->from = from;
    s->to = to;
    s->slack = slack;
    s->corner = contact_point(own, feature);
    uint64_t state = wide_exposure_of(own, is_face, feature);
    sets->seamed |= UINT64_C(1) << bit;
    sets->open |= (state & EXPOSURE_OPEN) << bit;
    sets->hidden |= state / EXPOSURE_HIDDEN << bit;
    sets->faces |= (uint64_t)is_face << bit;
}

GRAZE_INLINE float wide_along_tangent(const wide_side *s, graze_vec2 point)
{
    return s->normal.x * (point.y - s->other->y[0]) - s->normal.y * (point.x - s->other->x[0]);
}

/* Those of the sides, whose leading features are partly exposed, that do not lead out of the surface. */
GRAZE_INLINE uint64_t wide_find_covered(const seam_batch *batch, wide_side *sides, uint64_t faces, uint64_t corners,
                                        wide_survey *survey)
{
    survey->look = wide_confirm_faces;
    for (uint64_t bits = faces; bits; bits &= bits - 1) {
        wide_side *s = &sides[lowest_bit(bits)];
        const pair_result *result = &batch->results[batch->pairs[lowest_bit(bits) % SEAM_BATCH].place];
        bool is_level = ((result->info & INFO_TWO_POINTS) != 0) & (result->depth - result->points[1].depth <= s->slack);
        float first = wide_along_tangent(s, result->points[0].point);
        float second = wide_along_tangent(s, result->points[is_level].point);
        s->span[0] = min_float(min_float(first, second), wide_along_tangent(s, s->to));
        s->span[1] = max_float(max_float(first, second), wide_along_tangent(s, s->from));
        s->is_on_surface = s->is_covered = false;
        s->facing = 0;
        wide_survey_side(survey, s);
    }
    wide_finish_survey(survey);
    survey->look = wide_confirm_corners;
    for (uint64_t bits = corners; bits; bits &= bits - 1) {
        wide_side *s = &sides[lowest_bit(bits)];
        s->is_on_surface = s->own->count == 1;
        s->is_covered = false;
        s->facing = 0;
        wide_survey_side(survey, s);
    }
    wide_finish_survey(survey);
    uint64_t covered = 0;
    for (uint64_t bits = faces | corners; bits; bits &= bits - 1) {
        const wide_side *s = &sides[lowest_bit(bits)];
        bool faces_away = s->facing <= -(int32_t)(LANES_LEVEL_EDGE * LANES_FACING_STEPS);
        covered |= (uint64_t)((s->is_on_surface == false) | s->is_covered | faces_away) << lowest_bit(bits);
    }
    return covered;
}

/* Gives the contacts for which there is an edge, and flags the others. */
GRAZE_INLINE uint32_t wide_choose_surface_axes(seam_batch *batch, wide_side *sides, uint32_t contacts, uint64_t seamed,
                                               wide_survey *survey)
{
    wide_surface_axis best[SEAM_BATCH];
    for (uint32_t bits = contacts; bits; bits &= bits - 1)
        best[lowest_bit(bits)] = (wide_surface_axis){{{0, 0}, 0}, 0, LANES_NO_EDGE};
    survey->look = wide_choose_edges;
    for (uint64_t bits = wide_sides_of(contacts) & seamed; bits; bits &= bits - 1) {
        int32_t side = lowest_bit(bits);
        wide_side *s = &sides[side];
        s->best = &best[side % SEAM_BATCH];
        s->margin = batch->margins ? batch->margins[batch->pairs[side % SEAM_BATCH].place] : 0;
        s->sign = side < SEAM_BATCH ? 1 : -1;
        wide_survey_side(survey, s);
    }
    wide_finish_survey(survey);
    uint32_t chosen = contacts;
    for (; contacts; contacts &= contacts - 1) {
        int32_t i = lowest_bit(contacts);
        batch->axes[i] = best[i].axis;
        if (best[i].rank == LANES_NO_EDGE) {
            batch->results[batch->pairs[i].place].names.flags |= GRAZE_CONTACT_BURIED;
            chosen ^= 1u << i;
        }
    }
    return chosen;
}

GRAZE_INLINE contact_axis wide_one_way_axis(const contact_piece *a, const contact_piece *b)
{
    const contact_piece *own = a->traits & PIECE_IS_ONE_WAY ? a : b;
    graze_vec2 facing = own->placed ? graze_composite_facing(own->placed, own->id) : own->facing;
    return (contact_axis){own == a ? facing : point_negate(facing), GAP_OF_PIECES};
}

uint32_t LANES_EXPORT(graze_choose_axes)(seam_batch *batch)
{
    wide_side sides[2 * SEAM_BATCH];
    wide_side_sets sets = {0, 0, 0, 0};
    uint32_t one_way = 0;
    for (int32_t i = 0; i < batch->count; i++) {
        const contact_piece *a = &batch->pieces[batch->pairs[i].a], *b = &batch->pieces[batch->pairs[i].b];
        pair_result *result = &batch->results[batch->pairs[i].place];
        if ((a->traits | b->traits) & PIECE_IS_ONE_WAY) {
            result->names.flags |= GRAZE_CONTACT_ONE_WAY;
            batch->axes[i] = wide_one_way_axis(a, b);
            one_way |= 1u << i;
            continue;
        }
        if (GRAZE_UNLIKELY((a->traits | b->traits) & PIECE_IS_WALLED_IN) && !(a->placed && b->placed)) {
            result->names.flags |= GRAZE_CONTACT_BURIED;
            continue;
        }
        wide_start_side(&sides[i], a, b, result->normal, (int32_t)(result->info >> INFO_EDGE_A_SHIFT & 255), i, &sets);
        wide_start_side(&sides[SEAM_BATCH + i], b, a, point_negate(result->normal),
                        (int32_t)(result->info >> INFO_EDGE_B_SHIFT), SEAM_BATCH + i, &sets);
    }
    if (sets.seamed == sets.open)
        return one_way;
    wide_survey survey;
    survey.count = 0;
    uint64_t unknown = sets.seamed & ~sets.open & ~wide_sides_of(wide_contacts_of(sets.hidden));
    uint64_t covered = wide_find_covered(batch, sides, unknown & sets.faces, unknown & ~sets.faces, &survey);
    return one_way |
           wide_choose_surface_axes(batch, sides, wide_contacts_of(sets.hidden | covered), sets.seamed, &survey);
}
