/* A box against the slabs of a node's children, one a lane. Follows math/slab_kernel.h. */
#include "shapes/piece_tree.h"

/* How far its centre is from their middles, and how far it may be. */
typedef struct wide_slab_distance {
    lanes2 normal;
    lanes offset, reach;
} wide_slab_distance;

GRAZE_INLINE wide_slab_distance wide_distance_to_slabs(const tree_slabs *slabs, int32_t first, lanes2 center,
                                                       lanes2 half_size)
{
    lanes2 normal = {lanes_load(slabs->normal_x + first), lanes_load(slabs->normal_y + first)};
    return (wide_slab_distance){
        normal, lanes_sub(lanes2_dot(normal, center), lanes_load(slabs->middle + first)),
        lanes_add(lanes2_dot(lanes2_abs(normal), half_size), lanes_load(slabs->half_width + first))};
}

/* Whether it is within them at some time `during` its step. It looks at both ends, and so needs no division. */
GRAZE_INLINE lanes_int wide_passes_slabs(const tree_slabs *slabs, int32_t first, lanes2 center, lanes2 half_size,
                                         lanes2 step, wide_interval during)
{
    wide_slab_distance d = wide_distance_to_slabs(slabs, first, center, half_size);
    lanes rate = lanes2_dot(d.normal, step);
    lanes early = lanes_add(d.offset, lanes_mul(rate, during.from)),
          late = lanes_add(d.offset, lanes_mul(rate, during.to));
    return lanes_and(lanes_at_most(lanes_min(early, late), d.reach),
                     lanes_at_most(lanes_negate(d.reach), lanes_max(early, late)));
}
