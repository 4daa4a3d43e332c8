/* The world: its life, its update, and saving it for a rollback. */
#ifndef GRAZE_WORLD_H
#define GRAZE_WORLD_H

#include "collide.h"

typedef struct graze_world graze_world;

/* A handle. All zero is never a live body. */
typedef struct graze_body {
    uint32_t index;      /* reused, so small enough to index the game's arrays; 0, 1, 2... until a destroy */
    uint32_t generation; /* tells apart the bodies that have had this index */
} graze_body;

/* Every backend gives the same bits. */
typedef enum graze_backend {
    GRAZE_BACKEND_AUTO = 0, /* the fastest that this processor has */
    GRAZE_BACKEND_SCALAR,
    GRAZE_BACKEND_SSE2,
    GRAZE_BACKEND_AVX2,
    GRAZE_BACKEND_NEON,
    GRAZE_BACKEND_WASM /* WebAssembly SIMD */
} graze_backend;

typedef void graze_task(void *context, int32_t index);

/* The game's own job system, in place of the world's threads. */
typedef struct graze_jobs {
    /* Must call task(context, i) once for each i in [0, count), in any order and on any threads, and
     * return when all are done. Tasks never wait for each other. */
    void (*parallel_for)(void *user, graze_task *task, void *context, int32_t count);
    void *user; /* passed to parallel_for */
} graze_jobs;

/* Start from graze_default_world. */
typedef struct graze_world_def {
    graze_allocator allocator; /* must outlive the world */
    float cell_size;           /* of the finest grid; 0: chosen, and kept right, by the engine */
    graze_backend backend;
    int32_t thread_count; /* the caller's included; 1 by default, and 0 is 1: no thread is started */
    graze_jobs jobs;      /* if set, no thread is started; give its workers as thread_count */
    int32_t max_contacts; /* an update past it is refused; 0: 8 a body, and at least 1,048,576 */
    bool track_events;    /* true by default */
    bool skip_touching;   /* leaves merely touching pairs out of contacts and events, unless they have a margin */
    bool relative_sweeps; /* two fast bodies meet as they both move, and not at each other's new pose */
} graze_world_def;

/* The most that a world will hold at once. */
typedef struct graze_capacity {
    int32_t bodies;
    /* Of polygons. Room is kept apart for those of up to 4, 8, 16... vertices: add up the most of each. */
    int32_t vertices;
    int32_t contacts;
    int32_t movers; /* bodies that are fast, or that move and slide */
    int32_t sweeps;
    int32_t compounds; /* bodies whose shape is one */
    int32_t crowd;     /* bodies for graze_world_separate: room for 8 near pairs each, besides `contacts` */
} graze_capacity;

/* What the world holds now, and what its last update did. */
typedef struct graze_counters {
    int32_t bodies;        /* now, disabled ones included */
    int32_t static_bodies; /* of those */
    int32_t grid_levels;   /* uniform grids in use */
    int32_t contacts;
    int64_t candidate_pairs; /* pairs whose bounds met and whose filters let them through */
    int64_t exact_fallbacks; /* of those, the ones that it tested and that were too close for float32 to call */
    size_t bytes;            /* now, all that it has from its allocator, but for the compounds of a load */
    int32_t awake_bodies;    /* had changed, or were at a tile that had */
    int32_t kept_contacts;   /* were not worked out again; when many bodies are awake, none are kept */
} graze_counters;

GRAZE_API graze_world_def graze_default_world(void);

/* `def` may be NULL. The caller owns the world. Allocates. UNSUPPORTED for a backend that is not
 * available, or for threads that cannot be started. */
GRAZE_API graze_status graze_world_create(const graze_world_def *def, graze_world **out);
/* Frees the world and its bodies. NULL is ignored. */
GRAZE_API void graze_world_destroy(graze_world *world);

/* Finds the contacts, events and sweeps of contact.h. Allocates while their lists grow.
 * OUT_OF_RANGE past max_contacts. If it fails, the last lists stay as they were. */
GRAZE_API graze_status graze_world_update(graze_world *world);

/* Allocates now, so that nothing within `capacity` allocates later, except for tile maps, saving and loading. Fetch
 * the lists of contact.h again afterwards: they may have moved. */
GRAZE_API graze_status graze_world_reserve(graze_world *world, const graze_capacity *capacity);

/* Saves or rolls back: `to` becomes `from`, and handles, contacts and events go on as they would there.
 * `to` keeps its own allocator, backend, threads and reserve. It costs what differs between the two, and their
 * lists. Allocates until `to` has grown to fit. */
GRAZE_API graze_status graze_world_copy(graze_world *to, const graze_world *from);

/* A hash of the bodies, tiles and contacts, the same on every platform, to detect a desync. It leaves
 * out user data, which may hold pointers, and costs what has changed since it was last asked for, and
 * a little for each fast body and character. Worlds with the same options and hash go on alike. 0 for NULL. */
GRAZE_API uint64_t graze_world_hash(const graze_world *world);

/* The part of that hash that is one body's own: to find which one went out of step. */
GRAZE_API graze_status graze_body_get_hash(const graze_world *world, graze_body body, uint64_t *out);

/* Makes `origin` the new (0, 0), by subtracting it from every position. Nothing is swept or carried.
 * The lists of contact.h keep the old coordinates until the next update. */
GRAZE_API graze_status graze_world_shift_origin(graze_world *world, graze_vec2 origin);

/* All zero for NULL. */
GRAZE_API graze_counters graze_world_counters(const graze_world *world);
/* The backend in use; AUTO only for NULL. */
GRAZE_API graze_backend graze_world_backend(const graze_world *world);
/* Whether this build can run `backend` on this processor. */
GRAZE_API bool graze_backend_available(graze_backend backend);
/* "auto", "scalar", "sse2", "avx2", "neon", "wasm" or "unknown". The text is static. */
GRAZE_API const char *graze_backend_name(graze_backend backend);

#endif
