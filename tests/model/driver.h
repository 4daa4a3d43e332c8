/* What the parts of a trial share: its state, the ways to call and to check, and the parts themselves. */
#ifndef GRAZE_MODEL_DRIVER_H
#define GRAZE_MODEL_DRIVER_H

#include "trial.h"

/* Counts what one world holds, and can refuse an allocation. */
typedef struct ledger {
    size_t bytes, peak;
    size_t compound_bytes; /* of those, at most: a load makes compounds, which no world counts as its own */
    int64_t allocations;
    int32_t countdown; /* to the allocation that fails; 0: none does */
} ledger;

typedef struct counted_world {
    graze_world *world;
    ledger *memory;
} counted_world;

/* A call that may allocate, on its way to success in a scene that starves it. */
typedef struct attempt {
    counted_world target;
    uint64_t state; /* of the target, before the call */
    size_t bytes;   /* that the target held before this try */
    int32_t failing;
    graze_status status;
} attempt;

struct trial {
    trial_def def;
    scenery scenery;
    generator changes, questions;
    model model, saved_model;
    counted_world live, saved;
    ledger ledgers[2];
    attempt attempt;
    bool has_loaded;
    trial_report report;
    int32_t most_vertices[7]; /* of the polygons with up to 4, 8, 16... */
    int64_t excused_allocations;
    bool is_as_updated; /* nothing has changed since an update that succeeded */
};

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void trial_fail(trial *t, const char *format, ...);

static inline bool trial_is_sound(const trial *t)
{
    return t->report.mismatch[0] == '\0';
}

/* Gives the condition back. The message is worked out only if that is false. */
#define EXPECT(t, condition, ...) ((t)->report.checks++, (condition) ? true : (trial_fail(t, __VA_ARGS__), false))

bool expect_status(trial *t, graze_status status, graze_status due, const char *call);
#define EXPECT_STATUS(t, due, call) expect_status(t, call, due, #call)
#define EXPECT_OK(t, call) expect_status(t, call, GRAZE_OK, #call)

void attempt_begin(trial *t, counted_world target);
bool attempt_must_repeat(trial *t, graze_status status);
/* Makes a call that may allocate, and leaves its status in t->attempt. */
#define ATTEMPT(t, target, call)                                                                                       \
    for (attempt_begin(t, target); attempt_must_repeat(t, call);)                                                      \
    continue

graze_allocator ledger_allocator(ledger *memory);

/* NULL if there is none. */
model_body *pick_body(const trial *t, generator *d);
/* Half the time on or beside a body, where answers are close calls. */
graze_vec2 pick_point(const trial *t, generator *d);
graze_vec2 pick_translation(const trial *t, generator *d, graze_vec2 from);
/* Fills in a shape to ask about, and gives its place. */
graze_transform pick_placement(const trial *t, generator *d, form *f);
/* None, or a slot's last handle, which may be stale. */
graze_body pick_handle(const trial *t, generator *d);
/* NULL, or `storage` filled in. */
const graze_filter *pick_filter(const trial *t, generator *d, graze_filter *storage);
/* The same with every field that a query or a cast obeys. */
const graze_filter *pick_question_filter(const trial *t, generator *d, graze_filter *storage);

/* ---- Each makes random calls, and checks what comes of them. ---- */

void create_body(trial *t);
void destroy_body(trial *t);
void change_body(trial *t);
void edit_a_map(trial *t);
void pose_bodies(trial *t, bool all);
void transform_bodies(trial *t);
void shift_origin(trial *t);
void move_character(trial *t);
void separate_crowd(trial *t);
void misuse_world(trial *t);
void maybe_save_and_load(trial *t);
void ask_query(trial *t);
void ask_for_nearest(trial *t);
void ask_for_pieces(trial *t);
void ask_cast(trial *t);
void ask_in_batches(trial *t);
void ask_about_body(trial *t);
void ask_about_character(trial *t);
void ask_for_contacts(trial *t);

/* ---- Each checks a part of the world. ---- */

void check_body(trial *t, const model_body *body);
/* The very same, or after a load an equal one. */
bool is_due_compound(const trial *t, const graze_compound *found, const graze_compound *due);
void check_census(trial *t);
/* Updates the world and the model. */
void check_update(trial *t);
/* `pairs` meet now, and are in order. */
void check_events(trial *t, const model_pair *pairs, int32_t count);
void check_sweeps(trial *t);
/* The same bodies at the same indices, with other generations and no past. The caller destroys it. */
graze_world *make_fresh_world(trial *t);
/* After an update. */
void check_against_fresh_world(trial *t);
/* Changes some bodies, and changes them back. */
void take_detour(trial *t, bool updates);

/* ---- The capacity that the trial takes, or has reserved. ---- */

void measure_bodies(trial *t);
void measure_lists(trial *t);
void check_no_allocation(trial *t, const char *action);
/* After a call that no reserve covers. */
void excuse_allocations(trial *t);

#endif
