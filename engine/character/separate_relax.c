/* Gauss-Seidel passes over a crowd's links, several at a time.
 *
 * The links are in order of their slots, so each mostly shares a body with the one before, and would wait for it. The
 * list is therefore cut into runs that take turns. Links that are that far apart rarely share a body, and a bundle of
 * them goes through the lanes at once. One that does share a body goes link by link, so the width of the lanes changes
 * no bit.
 */
#include "character/separate.h"
#include "simd/lanes.h"

enum { BUNDLES_IN_FLIGHT = 4 }; /* so many follow each other before a run has its next turn */

_Static_assert(BUNDLE_LINKS % LANE_COUNT == 0, "a bundle is whole vectors");

/* Each of its slots equals itself, and should equal no other. */
GRAZE_INLINE bool shares_a_body(const link_bundle *bundle)
{
    lanes_int is_alone = lanes_int_set(UINT32_MAX);
    for (int32_t i = 0; i < BUNDLE_LINKS; i += LANE_COUNT) {
        const lanes_int a = lanes_int_load(bundle->a + i), b = lanes_int_load(bundle->b + i);
        lanes_int matches = lanes_int_set(0);
        GRAZE_UNROLL
        for (int32_t k = 0; k < BUNDLE_LINKS; k++) {
            const lanes_int other_a = lanes_int_set(bundle->a[k]), other_b = lanes_int_set(bundle->b[k]);
            matches = lanes_int_sub(matches, lanes_or(lanes_int_equal(a, other_a), lanes_int_equal(b, other_b)));
            matches = lanes_int_sub(matches, lanes_int_equal(a, other_b));
        }
        is_alone = lanes_and(is_alone, lanes_int_equal(matches, lanes_int_set(1)));
    }
    return !lanes_all(is_alone);
}

GRAZE_INLINE void fill_bundle(link_bundle *out, const crowd_link *links, const uint32_t places[BUNDLE_LINKS])
{
    GRAZE_UNROLL
    for (int32_t k = 0; k < BUNDLE_LINKS; k++) {
        out->a[k] = pair_first(links[places[k]].pair);
        out->b[k] = pair_second(links[places[k]].pair);
    }
    for (int32_t i = 0; i < BUNDLE_LINKS; i += LANE_COUNT) {
        lanes words[4];
        lanes_gather4(words, (const char *)links + offsetof(crowd_link, normal), places + i, sizeof *links);
        lanes_store(out->normal_x + i, words[0]);
        lanes_store(out->normal_y + i, words[1]);
        lanes_store(out->lack + i, words[2]);
        lanes_store(out->share + i, lanes_abs(words[3]));
    }
    out->shares_a_body = shares_a_body(out);
}

void graze_crowd_bundle_links(const crowd_link *links, const uint32_t *chosen, link_bundle *out)
{
    const int32_t link_count = array_count(chosen), count = bundles_for(link_count);
    const int32_t run = (count + BUNDLES_IN_FLIGHT - 1) / BUNDLES_IN_FLIGHT;
    array_resize(out, count);
    for (int32_t turn = 0; turn < run; turn++) {
        for (int32_t first = turn; first < count; first += run) {
            /* Spare lanes relax the last link again, which does no harm. */
            uint32_t places[BUNDLE_LINKS];
            GRAZE_UNROLL
            for (int32_t k = 0; k < BUNDLE_LINKS; k++)
                places[k] = chosen[min_int(first + k * count, link_count - 1)];
            fill_bundle(out++, links, places);
        }
    }
}

/* Works on a vector of links from `first` on, and stores the moves of the lanes in `kept`. */
GRAZE_INLINE void relax_lanes(const link_bundle *bundle, int32_t first, index_range kept, graze_vec2 *moves)
{
    uint32_t slots_a[LANE_COUNT], slots_b[LANE_COUNT];
    GRAZE_UNROLL
    for (int32_t k = 0; k < LANE_COUNT; k++) {
        slots_a[k] = bundle->a[first + k];
        slots_b[k] = bundle->b[first + k];
    }
    const lanes2 normal = {lanes_load(bundle->normal_x + first), lanes_load(bundle->normal_y + first)};
    lanes2 a = lanes2_gather(moves, slots_a), b = lanes2_gather(moves, slots_b);
    const lanes gained = lanes2_dot(normal, lanes2_sub(b, a));
    const lanes lack = lanes_max(lanes_sub(lanes_load(bundle->lack + first), gained), lanes_zero());
    const lanes of_a = lanes_mul(lack, lanes_load(bundle->share + first));
    a = lanes2_sub(a, lanes2_scale(normal, of_a));
    b = lanes2_along(b, normal, lanes_sub(lack, of_a));

    graze_vec2 moves_a[LANE_COUNT], moves_b[LANE_COUNT];
    lanes_store_points(moves_a, a.x, a.y);
    lanes_store_points(moves_b, b.x, b.y);
    GRAZE_UNROLL
    for (int32_t k = kept.begin; k < kept.end; k++) {
        memcpy(&moves[slots_a[k]], &moves_a[k], sizeof *moves);
        memcpy(&moves[slots_b[k]], &moves_b[k], sizeof *moves);
    }
}

static GRAZE_NOINLINE void relax_one_by_one(const link_bundle *bundle, graze_vec2 *moves)
{
    for (int32_t i = 0; i < BUNDLE_LINKS; i += LANE_COUNT)
        for (int32_t k = 0; k < LANE_COUNT; k++)
            relax_lanes(bundle, i, (index_range){k, k + 1}, moves);
}

void graze_crowd_relax(const link_bundle *bundles, graze_vec2 *moves)
{
    for (int32_t at = 0, count = array_count(bundles); at < count; at++) {
        if (GRAZE_UNLIKELY(bundles[at].shares_a_body)) {
            relax_one_by_one(&bundles[at], moves);
            continue;
        }
        for (int32_t i = 0; i < BUNDLE_LINKS; i += LANE_COUNT)
            relax_lanes(&bundles[at], i, (index_range){0, LANE_COUNT}, moves);
    }
}
