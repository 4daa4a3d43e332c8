/* The manifolds of contacts along normals that were chosen for them: one a lane, whatever their classes. Follows
 * batch_kernel.h. */
#include "narrow/seam.h"

typedef struct wide_any_piece {
    wide_polygon polygon;
    lanes radius;
} wide_any_piece;

GRAZE_INLINE void wide_load_any_piece(wide_any_piece *p, const contact_piece *pieces, const piece_record *records,
                                      const uint32_t *places)
{
    _Static_assert(offsetof(contact_piece, count) == offsetof(contact_piece, radius) + 4, "the two are read together");
    lanes tail[4], x[8], y[8];
    lanes_gather4(tail, (const char *)pieces + offsetof(contact_piece, facing), places, sizeof *pieces);
    lanes_int count = lanes_mask(lanes_as_int(tail[3]), UINT16_MAX);
    uint32_t y_places[LANE_COUNT];
    for (int i = 0; i < LANE_COUNT; i++)
        y_places[i] = (uint32_t)(pieces[places[i]].y - (const float *)records);
    GRAZE_UNROLL
    for (int i = 0; i < 8; i += 4) {
        lanes_gather4(x + i, records->words + i, places, sizeof *records);
        lanes_gather4(y + i, records->words + i, y_places, sizeof(float));
    }
    GRAZE_UNROLL
    for (uint32_t i = 0; i < 8; i++)
        p->polygon.vertices[i] =
            lanes2_select(lanes_int_less(lanes_int_set(i), count), (lanes2){x[i], y[i]}, (lanes2){x[0], y[0]});
    p->polygon.vertices[8] = p->polygon.vertices[0];
    p->radius = tail[2];
    p->polygon.count = count;
}

/* The edge that faces most nearly along `direction`, relative to `origin`. Gives how far the piece goes that way too.
 */
static GRAZE_NOINLINE void wide_face_along(wide_any_piece *p, const lanes2 *origin, const lanes2 *direction,
                                           wide_edge *edge, lanes *top)
{
    lanes2 *vertices = p->polygon.vertices;
    wide_best best = {lanes_set(-FLT_MAX), lanes_int_set(0)};
    lanes highest = lanes_set(-FLT_MAX);
    GRAZE_UNROLL
    for (uint32_t i = 0; i < 8; i++) {
        if ((i == 2 || i == 4) && lanes_bits(lanes_int_less(lanes_int_set(i), p->polygon.count)) == 0)
            break;
        lanes2 normal = wide_edge_normal(vertices[i], vertices[i + 1], true);
        lanes score = lanes_select(wide_is_zero(normal), lanes_set(-FLT_MAX), wide_facing_score(normal, *direction));
        best = (wide_best){lanes_max(score, best.score),
                           lanes_int_select(lanes_less(best.score, score), lanes_int_set(i), best.index)};
        highest = lanes_max(highest, lanes2_dot(*direction, lanes2_sub(vertices[i], *origin)));
    }
    *edge = wide_pick_edge(&p->polygon, best.index, 8);
    edge->from = lanes2_sub(edge->from, *origin);
    edge->to = lanes2_sub(edge->to, *origin);
    edge->radius = p->radius;
    *top = lanes_add(highest, p->radius);
}

/* The depth keeps its sign, and with it the outcome. Pieces that are near may overlap as seen along another normal, but
 * their gap is still the way that they can go. */
GRAZE_INLINE lanes wide_realigned_depth(lanes before, lanes gap)
{
    return lanes_select(lanes_less(lanes_zero(), before), lanes_max(lanes_negate(gap), lanes_set(FLT_MIN)), before);
}

GRAZE_INLINE void wide_realign(const contact_piece *pieces, const piece_record *records, const realign_batch *batch,
                               int32_t first, pair_result *results)
{
    const uint32_t *places = batch->places + first;
    uint32_t items[LANE_COUNT];
    lanes_int_store(items, lanes_int_select(lanes_below(batch->count - first), lanes_counting_from((uint32_t)first),
                                            lanes_int_set((uint32_t)batch->count - 1)));
    lanes item[4], head[4], point[4];
    lanes_gather4(item, batch->items, items, sizeof *batch->items);
    lanes_gather4(head, &results->normal, places, sizeof *results);
    lanes_gather4(point, results->points, places, sizeof *results);
    wide_any_piece a, b;
    wide_load_any_piece(&a, pieces, records, batch->pieces[0] + first);
    wide_load_any_piece(&b, pieces, records, batch->pieces[1] + first);

    wide_manifold m;
    m.normal = (lanes2){item[0], item[1]};
    m.meet = lanes_int_set(UINT32_MAX);
    /* The pieces' own point is in both, so what is near it keeps its precision. */
    const lanes2 origin = {point[0], point[1]}, back = lanes2_negate(m.normal);
    wide_edge edge_a, edge_b;
    lanes top, bottom;
    wide_face_along(&a, &origin, &m.normal, &edge_a, &top);
    wide_face_along(&b, &origin, &back, &edge_b, &bottom);
    lanes gap =
        lanes_select(lanes_equal(item[2], lanes_set(GAP_OF_PIECES)), lanes_negate(lanes_add(top, bottom)), item[2]);
    m.depth = wide_realigned_depth(head[2], gap);

    /* Two faces that touch do so at both ends, however their heights round. */
    lanes size = lanes_max(lanes_max(lanes2_magnitude(edge_a.from), lanes2_magnitude(edge_a.to)),
                           lanes_max(lanes2_magnitude(edge_b.from), lanes2_magnitude(edge_b.to)));
    lanes slack = lanes_scale(lanes_add(size, lanes2_magnitude(origin)), FEW_STEPS / 2);
    const wide_pairs pairs = {.margin = lanes_add(item[3], slack)};
    wide_clip(&m, &pairs, origin, &edge_a, &edge_b, lanes_zero(), LANES_ROUNDED);

    lanes_int is_round = lanes_or(lanes_int_equal(a.polygon.count, lanes_int_set(1)),
                                  lanes_int_equal(b.polygon.count, lanes_int_set(1)));
    lanes_int coincide = wide_is_zero(lanes2_sub(m.points[0].point, m.points[1].point));
    /* Pieces that overlap further along the axis than the contact is deep have no surfaces to be midway between. */
    lanes_int is_sunk =
        lanes_less(lanes_add(lanes_max(m.depth, lanes_zero()), lanes_scale(slack, 4)), lanes_add(top, bottom));
    m.two_points = lanes_and_not(m.two_points, lanes_or(lanes_or(is_round, coincide), is_sunk));
    m.points[1].depth = lanes_min(lanes_max(m.points[1].depth, lanes_negate(item[3])), m.depth);
    m.points[1] = wide_select_point(m.two_points, m.points[1], wide_no_point());
    /* Along an axis that is not their own, the pieces' leading corners may lie far from where they meet. */
    m.points[0].point = lanes2_select(m.two_points, m.points[0].point, origin);
    m.points[0].id = lanes_int_select(is_round, lanes_as_int(point[3]), m.points[0].id);

    lanes words[3][4];
    wide_result_words(&m, lanes_int_set(0), false, words);
    wide_store_results(words, results, places);
}

void LANES_EXPORT(graze_realign_batch)(const contact_piece *pieces, const piece_record *records, realign_batch *batch,
                                       pair_result *results)
{
    lanes_pad(batch->pieces[0], batch->count);
    lanes_pad(batch->pieces[1], batch->count);
    lanes_pad(batch->places, batch->count);
    for (int32_t first = 0; first < batch->count; first += LANE_COUNT)
        wide_realign(pieces, records, batch, first, results);
    batch->count = 0;
}
