/* Version, limits, statuses and memory.
 *
 * These rules hold for every function, unless its own comment says otherwise.
 *
 * Units      Lengths are in the game's own unit and y may point up or down. Angles are radians.
 * Ownership  Pointers are borrowed for the length of the call, and results go to the caller's memory.
 * Errors     A call that fails changes nothing, its outputs included (but for a graze_fault). Any
 *            call with a status gives ARGUMENT for a null pointer, NOT_FINITE for NaN or infinity,
 *            OUT_OF_RANGE past a limit below, and STALE_BODY for a handle that is not a live body.
 *            Only calls marked "Allocates" can give OUT_OF_MEMORY.
 * Threads    Calls that take no world are safe on any thread. Calls that take a const world may run
 *            side by side. Calls that take a plain world need it to themselves; queries and
 *            graze_body_get_contacts say when they do not. Separate worlds share nothing.
 */
#ifndef GRAZE_BASE_H
#define GRAZE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GRAZE_VERSION_MAJOR 1
#define GRAZE_VERSION_MINOR 1
#define GRAZE_VERSION_PATCH 0

/* The size of a position, of a translation, and of a shape's own coordinates and radius, before
 * and after scaling. */
#define GRAZE_MAX_COORDINATE 1e9f
#define GRAZE_MAX_POLYGON_VERTICES 256   /* of one convex polygon, besides a repeated closing point */
#define GRAZE_MAX_OUTLINE_POINTS 4000000 /* of an outline, a chain or a hull; parts of a compound */
#define GRAZE_MAX_BODIES 16777216        /* in one world */
#define GRAZE_MAX_CONTACTS 536870912     /* whatever a world's own cap */
#define GRAZE_MAX_TILE_SIDE 16384        /* columns, and rows, of a tile map */
#define GRAZE_MAX_TILE_KINDS 65535       /* entries in a tile map's table */
#define GRAZE_MAX_MASK_SIDE 16384        /* columns, and rows, of a mask */
#define GRAZE_MAX_THREADS 64             /* of one world */
#define GRAZE_MAX_TURN 100.0f            /* radians in one graze_motion */

#if defined(_WIN32) && defined(GRAZE_SHARED) && defined(GRAZE_BUILDING)
#define GRAZE_EXPORT __declspec(dllexport)
#elif defined(_WIN32) && defined(GRAZE_SHARED)
#define GRAZE_EXPORT __declspec(dllimport)
#elif defined(__GNUC__) && defined(GRAZE_SHARED)
#define GRAZE_EXPORT __attribute__((visibility("default")))
#else
#define GRAZE_EXPORT
#endif

#ifdef __cplusplus
#define GRAZE_API extern "C" GRAZE_EXPORT
#else
#define GRAZE_API GRAZE_EXPORT
#endif

typedef enum graze_status {
    GRAZE_OK = 0,
    GRAZE_ERROR_ARGUMENT,      /* null pointer, negative size, zero scale, |cos^2 + sin^2 - 1| > 1e-3 */
    GRAZE_ERROR_NOT_FINITE,    /* NaN or infinity */
    GRAZE_ERROR_OUT_OF_RANGE,  /* past a GRAZE_MAX_ limit, a cap on contacts or a capacity; off a tile map */
    GRAZE_ERROR_CONCAVE,       /* a polygon with a dent deeper than rounding */
    GRAZE_ERROR_SELF_CROSSING, /* edges that cross */
    GRAZE_ERROR_UNEVEN_SCALE,  /* a shape with a radius, scaled unevenly */
    GRAZE_ERROR_STALE_BODY,    /* destroyed, or never created */
    GRAZE_ERROR_UNSUPPORTED,   /* a backend or threads that this build or processor lacks */
    GRAZE_ERROR_OUT_OF_MEMORY,
    GRAZE_ERROR_STRAY_HOLE,      /* a hole outside the outer ring, or inside another hole */
    GRAZE_ERROR_EMPTY_MASK,      /* a mask without a solid pixel */
    GRAZE_ERROR_ARITHMETIC,      /* Graze was compiled with fast maths or fused multiply-adds: docs/install.md */
    GRAZE_ERROR_NOT_SAVED_WORLD, /* bytes that do not start as a saved world does */
    GRAZE_ERROR_TRUNCATED,       /* a saved world whose end is missing */
    GRAZE_ERROR_DAMAGED,         /* a saved world that fails its checksum, or has bytes after its end */
    GRAZE_ERROR_NEWER_FORMAT,    /* a saved world that needs a later release */
    GRAZE_ERROR_INCONSISTENT     /* a saved world that passes its checksum, but breaks a rule of the format */
} graze_status;

typedef struct graze_vec2 {
    float x, y;
} graze_vec2;

/* An axis-aligned box, edges included. */
typedef struct graze_aabb {
    graze_vec2 min, max;
} graze_aabb;

/* Which element of a refused call was at fault, and where. The pointer to it may always be NULL. */
typedef struct graze_fault {
    int32_t index;    /* into the call's array; -1 when no one element was at fault */
    graze_vec2 point; /* the offending point or position, if there is one */
} graze_fault;

/* All zero is the C library's. Called only on the thread that called Graze. */
typedef struct graze_allocator {
    void *(*allocate)(void *user, size_t size, size_t alignment); /* NULL on failure; alignment <= 64 */
    void (*release)(void *user, void *block, size_t size);        /* `size` as it was allocated */
    void *user;                                                   /* passed to both */
} graze_allocator;

/* The cause, and what to do about it. The text is static. */
GRAZE_API const char *graze_status_text(graze_status status);

/* The version of the linked library, such as "1.1.0". The text is static. */
GRAZE_API const char *graze_version(void);

#endif
