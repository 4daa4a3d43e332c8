/* Moving a character: a convex body that slides along what it runs into. docs/characters.md is the manual.
 *
 * A body is blocked by the bodies that it could have contacts with by category, mask and group, but
 * not by sensors; a filter narrows that further. Against a slope it may keep a clearance of a few float
 * steps. Every call gives ARGUMENT for a compound or a tile map, and a disabled body meets nothing.
 */
#ifndef GRAZE_MOVE_H
#define GRAZE_MOVE_H

#include "query.h"

#define GRAZE_MAX_MOVE_HITS 8
#define GRAZE_MAX_MOVE_PATH 24

/* All zero is the default. Without `up`, the three fields after it do not count. */
typedef struct graze_move_def {
    graze_vec2 up;       /* any length; zero: seen from above, no floors */
    float max_slope;     /* the steepest floor, in radians below pi / 2; 0: 45 degrees */
    float step_height;   /* from a floor, it steps up ledges this high */
    float snap_distance; /* from a floor, and unless it moves up, it stays on ground this far below */
    bool drop_through;   /* one-way pieces do not block this move */
    graze_filter filter;
    float corner_slip; /* it goes this far aside to get past a corner that it would clip, unless it is falling */
    uint64_t shove;    /* it moves bodies of these categories out of its way, if they are convex and not static */
} graze_move_def;

typedef struct graze_move_result {
    graze_vec2 position;      /* where the body is now */
    graze_vec2 carried;       /* the part of its move that came from its floor */
    bool on_floor;            /* it ends on a floor */
    bool on_wall, on_ceiling; /* it ran into one; seen from above, everything is a wall */
    bool stuck;               /* it is squeezed or buried, and stayed; hits[0] is what it is in */
    graze_vec2 floor_normal;  /* unit; zero off the floor */
    graze_body floor_body;    /* zero off the floor; of several, the one under its centre */
    int32_t hit_count;
    graze_hit hits[GRAZE_MAX_MOVE_HITS]; /* in order, floors too; fractions are of the whole move */
    int32_t floor_piece;                 /* of floor_body, numbered as in a hit */
    graze_vec2 pushed;                   /* the part of its move that came from moving solids and overlaps */
    int32_t shoved_count;                /* how many bodies it moved */
    graze_body shoved_body;              /* the first of those that it ran into; else zero */
    int32_t path_count;
    graze_vec2 path[GRAZE_MAX_MOVE_PATH]; /* its positions, from the old to the new; it went straight between them */
} graze_move_result;

typedef struct graze_push_result {
    bool is_free;      /* it overlaps nothing now; if false, it has not moved */
    graze_vec2 offset; /* how far it moved */
} graze_push_result;

/* One move of a batch. */
typedef struct graze_move {
    graze_body body;
    graze_vec2 translation;
    const graze_move_def *def; /* may be NULL */
} graze_move;

typedef enum graze_surface_kind { GRAZE_SURFACE_FLOOR, GRAZE_SURFACE_WALL, GRAZE_SURFACE_CEILING } graze_surface_kind;

/* A piece that a character touches, or nearly. */
typedef struct graze_surface {
    graze_surface_kind kind;
    graze_body body;
    int32_t piece;     /* in a compound; row * columns + column in a tile map; else 0 */
    uint16_t tile;     /* its id in a tile map; else 0 */
    graze_vec2 point;  /* on it: the middle of where the two would touch */
    graze_vec2 normal; /* unit, out of it */
    float distance;    /* how far the character would go to touch it */
    float width;       /* how long a stretch they would touch along; 0 at a corner or a curve */
} graze_surface;

/* Seen from above. */
GRAZE_API graze_move_def graze_default_move(void);

/* Moves the body by `translation`, sliding along surfaces. It never tunnels, and from a free start it
 * never ends overlapping, one-way pieces aside. On a floor it keeps its speed across `up`, and does not
 * slide down.
 *
 * First it is carried as far as its floor has moved since its last move. Other characters on that floor count as
 * carried already, so it may overlap one until that one's own move. Then it is pushed ahead of the solids that have
 * moved into it, and out of anything else that it overlaps, by at most 4 times the depth. No push goes through a
 * wall: without room it is stuck.
 *
 * `def` may be NULL. Allocates on a body's first move with an `up`. */
GRAZE_API graze_status graze_body_move_and_slide(graze_world *world, graze_body body, graze_vec2 translation,
                                                 const graze_move_def *def, graze_move_result *out);

/* The same for `count` different bodies, on the world's threads, with the results of moving them in this order.
 * Only characters that are out of each other's reach, or ignore each other, gain from the threads. All or nothing:
 * every move is checked before the first is made, the fault names the one that was refused, and a body listed twice is
 * ARGUMENT. Allocates as those moves would. */
GRAZE_API graze_status graze_bodies_move_and_slide(graze_world *world, const graze_move *moves, int32_t count,
                                                   graze_move_result *out, graze_fault *fault);

/* Moves the body the shortest way out of everything that it overlaps, if it finds one no longer than
 * `max_distance` (which may be INFINITY). One-way pieces do not push. */
GRAZE_API graze_status graze_body_push_out(graze_world *world, graze_body body, float max_distance,
                                           const graze_filter *filter, graze_push_result *out);

/* ---- Questions. Like those of query.h, they change nothing and never allocate. ---- */

/* A dry run: what graze_body_move_and_slide would give. If `from` is not NULL the body starts there instead, where
 * nothing has carried or pushed it. */
GRAZE_API graze_status graze_body_preview_move(graze_world *world, graze_body body, const graze_transform *from,
                                               graze_vec2 translation, const graze_move_def *def,
                                               graze_move_result *out);

/* Whether the body would overlap nothing that blocks it, if it had this convex shape, and were at `at` unless that
 * is NULL. One-way pieces do not count, nor does an overlap of a few float steps that its next move would undo. */
GRAZE_API graze_status graze_body_fits(graze_world *world, graze_body body, graze_shape shape,
                                       const graze_transform *at, const graze_filter *filter, bool *out);

/* The pieces that would stop the body first within `range` down, up, and to either side; seen from above, along the
 * axes. A range of 0 gives those that it touches. Each comes once: floors, walls, then ceilings, and of one kind
 * the nearest and then the widest first. `count` is the full count. */
GRAZE_API graze_status graze_body_get_surfaces(graze_world *world, graze_body body, float range,
                                               const graze_move_def *def, graze_surface *out, int32_t capacity,
                                               int32_t *count);

/* Each piece or tile that the body's shape goes into along 1 or more positions, such as a move's, once and in order.
 * Sensors and one-way pieces count, but not what it only slides along. Fractions are of the path's whole length.
 * `count` is the full count. */
GRAZE_API graze_status graze_body_sweep_path(graze_world *world, graze_body body, const graze_vec2 *path,
                                             int32_t path_count, const graze_filter *filter, graze_hit *out,
                                             int32_t capacity, int32_t *count);

#endif
