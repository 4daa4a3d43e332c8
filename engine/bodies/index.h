/* Where the bodies are. Each enabled body is in one of two grids:
 *
 *   settled  static bodies at rest. It is rebuilt rarely; a body that changes is struck out of it.
 *   active   all others. It is rebuilt by each update that follows a change.
 *
 * Between updates, changed bodies also go on a short loose list that overrides the active grid, so that a
 * query after one change need not rebuild anything. Queries touch only the active grid and that list, and
 * the active grid depends on the bodies alone, so they cannot change the order of any later contacts.
 */
#ifndef GRAZE_INDEX_H
#define GRAZE_INDEX_H

#include "bodies/store.h"

typedef struct body_index {
    grid settled, active, loose;
    grid_scratch scratch;
    uint64_t *active_bits;  /* by slot */
    uint32_t *members;      /* those slots in order, if members_known */
    uint16_t *loose_places; /* by slot; true only if that entry of the list says so too */
    bool members_known;
    bool stale;         /* the active grid and the loose list are both void */
    int64_t loose_debt; /* what queries have spent on the loose list */
    struct index_totals {
        int32_t moved_statics; /* static bodies in the active grid */
        int32_t struck_out;    /* entries of the settled grid */
        int64_t settle_debt;   /* what updates have spent on those two */
    } totals;
} body_index;

/* What the index works on and with. */
typedef struct index_setting {
    body_store *store;
    const kernel_set *kernels;
    const job_system *jobs;
    float cell_size;
} index_setting;

graze_status graze_index_reserve(body_index *index, memory *heap, int32_t slot_count);
void graze_index_release(body_index *index, memory *heap);
/* `to` has room for the slots and for the settled grid. */
void graze_index_copy(body_index *to, const body_index *from);

/* A word for each slot, of no set value, to use while no grid is being built. */
static inline uint32_t *index_slot_scratch(const body_index *index)
{
    return index->scratch.x;
}

/* Call these around any change to one body: its making and its end too. */
void graze_index_before_change(body_index *index, body_store *store, uint32_t slot);
void graze_index_after_change(body_index *index, const body_store *store, uint32_t slot);
/* For a body that has only moved, and was not settled. */
void graze_index_note_move(body_index *index, const body_store *store, uint32_t slot);

/* Brings both grids up to date, for finding pairs. The settled grid has room for all static bodies. */
void graze_index_refresh(body_index *index, const index_setting *setting);
/* Counts an update that succeeded. */
void graze_index_age(body_index *index);
/* Makes the index fit to search. It writes nothing if nothing has changed since the last refresh. */
void graze_index_prepare(body_index *index, const index_setting *setting);

/* Visits each body whose bounds the swept box meets, once. False if the visitor stopped it. */
bool graze_index_search(const body_index *index, const kernel_set *kernels, const swept_box *where,
                        entry_visitor *visit, void *context);
/* Around all bodies, loosely; GRID_EMPTY_BOX if there are none. */
graze_aabb graze_index_bounds(const body_index *index);
/* About how far apart the bodies are, or else `most`. */
float graze_index_spacing(const body_index *index, float most);

#endif
