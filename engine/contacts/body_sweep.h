/* The sweeps of some fast bodies, as one task writes them. */
#ifndef GRAZE_BODY_SWEEP_H
#define GRAZE_BODY_SWEEP_H

#include "base/collect.h"
#include "query/body_cast.h"

/* A fast body's cast from where it was, with all that it borrows. */
typedef struct body_sweep {
    uint32_t slot;
    body_filter filter;
    local_shape local;
    body_cast cast;
    list_writer *out;
} body_sweep;

void graze_start_sweep(body_sweep *sweep, const body_view *bodies, uint32_t slot, list_writer *out);

/* All of these return false once the list is too long. A body's sweeps are adjacent, but in no order. */

/* A hit_visitor of a body_sweep. */
bool graze_write_sweep(void *context, const graze_hit *hit);

/* Up to BLOCK_PATHS bodies, in their order. The circles among them go together. */
bool graze_sweep_block(const body_view *bodies, const uint32_t *slots, int32_t count, list_writer *out);

#endif
