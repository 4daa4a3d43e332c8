/* Two shapes, piece by piece. Their distance is found by branch and bound. */
#include "narrow/pair.h"

#include "narrow/burial.h"
#include "narrow/queue.h"
#include "narrow/seam.h"
#include "simd/lanes.h"

graze_relation graze_piece_relation(const piece *a, const piece *b)
{
    if (!box_meets(a->bounds, b->bounds))
        return GRAZE_SEPARATE;
    if (a->count + b->count == 2) {
        int excess = length_sign(span_of(piece_point(a, 0), piece_point(b, 0)), (reach){a->radius, b->radius, 0});
        return relation_of_sign(excess);
    }
    pair_result result;
    return LANES_EXPORT(graze_collide_general)(a, b, 0, false, &result, NULL)
               ? outcome_relation(result_outcome(&result))
               : graze_exact_relation(a, b, 0);
}

void graze_child_contact(child a, child b, pair_result *out)
{
    out->names = (pair_names){0, 0, 0, a.piece->id.index, b.piece->id.index};
    graze_collide_pieces(LANES_EXPORT(graze_collide_general), a.piece, b.piece, 0, false, out);
    if (result_outcome(out) != OUTCOME_APART)
        graze_finish_contact(a, b, 0, out);
}

typedef struct relation_search {
    graze_relation strongest, enough;
} relation_search;

static bool note_relation(void *context, child a, child b)
{
    relation_search *search = context;
    graze_relation relation = graze_piece_relation(a.piece, b.piece);
    if (relation == GRAZE_TOUCHING && search->enough > relation && graze_is_buried(a, b))
        relation = GRAZE_OVERLAPPING;
    search->strongest = relation > search->strongest ? relation : search->strongest;
    return search->strongest < search->enough;
}

graze_relation graze_placed_relation(const placed_shape *a, const placed_shape *b, graze_relation enough)
{
    if (placed_is_convex(a) && placed_is_convex(b))
        return graze_piece_relation(&a->whole, &b->whole);
    relation_search search = {GRAZE_SEPARATE, enough};
    graze_visit_pairs(a, b, 0, note_relation, &search);
    return search.strongest;
}

static graze_gap piece_gap(const piece *a, const piece *b, graze_relation relation, nearest_axis axis)
{
    pair_result midway;
    graze_manifold_along(a, b, relation == GRAZE_SEPARATE ? OUTCOME_APART : (pair_outcome)(relation + 1), axis, 0,
                         &midway);
    float distance = max_float(0 - midway.depth, 0);
    vec middle = vec_of(midway.points[0].point), half = vec_scale(axis.normal, distance / 2.0);
    return (graze_gap){relation, distance, vec_round(vec_sub(middle, half)), vec_round(vec_add(middle, half)),
                       midway.normal};
}

/* How far behind a the centre of an empty disc lies, in the sizes of a. Further off it would only round by more. */
#define EMPTY_DISC_SIZES 4

/* A normal that has been rounded to float32 is unit to sqrt(2) u, and a gap along it is as much too long. */
#define ROUNDED_NORMAL_ERROR (2 * FLOAT_ROUNDING)

typedef struct gap_search {
    placed_gap *best;
    bool is_found;
    float most;   /* of a distance that counts */
    double range; /* that, and all that it may have been rounded by */
    double slack;
    /* A disc that holds nothing of b. */
    const placed_shape *a, *b;
    int32_t pieces_seen;
    graze_vec2 center;
    double radius;
} gap_search;

static bool comes_before(const placed_gap *best, float distance, graze_relation relation, piece_id a, piece_id b)
{
    if (relation != best->gap.relation || distance != best->gap.distance)
        return relation > best->gap.relation || distance < best->gap.distance;
    return piece_id_equal(a, best->piece_a) ? piece_id_before(b, best->piece_b) : piece_id_before(a, best->piece_a);
}

static bool note_gap(void *context, child a, child b)
{
    gap_search *search = context;
    placed_gap *best = search->best;
    /* Far from each other, the rivals of the nearest pair are nearly in its direction. */
    if (search->is_found &&
        -graze_overlap_along(a.piece, b.piece, vec_of(best->gap.normal)) > search->range * (1 + ROUNDED_NORMAL_ERROR))
        return true;
    nearest_axis axis = graze_piece_axis(a.piece, b.piece);
    graze_relation relation = axis.gap > search->slack ? GRAZE_SEPARATE : graze_piece_relation(a.piece, b.piece);
    if (relation == GRAZE_TOUCHING && graze_is_buried(a, b))
        relation = GRAZE_OVERLAPPING;
    float distance = relation == GRAZE_SEPARATE ? max_float((float)axis.gap, FLT_MIN) : 0;
    if (search->is_found ? !comes_before(best, distance, relation, a.piece->id, b.piece->id) : distance > search->most)
        return true;
    *best = (placed_gap){piece_gap(a.piece, b.piece, relation, axis), a.piece->id, b.piece->id};
    search->is_found = true;
    search->range = distance + search->slack;
    return true;
}

/* Boxes leave in doubt every piece near the nearest of two round shapes. But a wide disc from behind a up to b follows
 * that curve. A piece is at least as far from b as it is deep in the disc. */
// NOLINTNEXTLINE(misc-no-recursion): the inner search is from one point
static GRAZE_NOINLINE void fit_empty_disc(gap_search *search)
{
    const graze_gap *best = &search->best->gap;
    const graze_aabb bounds = search->a->whole.bounds;
    double behind = EMPTY_DISC_SIZES * vec_length(vec_between(bounds.min, bounds.max));
    search->center = vec_round(vec_along(vec_of(best->point_a), vec_of(best->normal), -behind));
    search->radius = 0;
    segment_storage storage;
    const placed_shape center = placed_of_piece(piece_of_segment(search->center, search->center, 0, &storage));
    placed_gap nearest;
    if (check_point(search->center) == GRAZE_OK && graze_placed_gap(&center, search->b, INFINITY, &nearest))
        search->radius = (double)nearest.gap.distance -
                         few_steps(nearest.gap.distance + point_magnitude(search->center)) - search->slack;
}

/* The disc is fitted again each time that the count of pieces doubles. */
// NOLINTNEXTLINE(misc-no-recursion): as above
static bool may_be_near(void *context, const piece *p)
{
    enum { FEW_NEAR_PIECES = 4 };
    gap_search *search = context;
    int32_t seen = search->pieces_seen;
    if (!search->is_found || placed_is_convex(search->b) || search->best->gap.distance == 0)
        return true;
    double farthest = 0;
    for (int32_t i = 0; i < p->count + p->extra_count; i++)
        farthest = max_double(farthest, vec_length(vec_between(search->center, piece_point(p, i))));
    if (search->radius - (farthest + p->radius) > search->range)
        return false;
    if (seen >= FEW_NEAR_PIECES && (seen & (seen - 1)) == 0)
        fit_empty_disc(search);
    search->pieces_seen++;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
bool graze_placed_gap(const placed_shape *a, const placed_shape *b, float range, placed_gap *out)
{
    double slack = 2.0 * few_steps(box_magnitude(box_union(a->whole.bounds, b->whole.bounds)));
    gap_search search = {.best = out, .most = range, .range = range + slack, .slack = slack, .a = a, .b = b};
    graze_visit_near_pairs(a, b, &search.range, may_be_near, note_gap, &search);
    return search.is_found;
}
