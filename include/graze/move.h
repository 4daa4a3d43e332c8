/* Moving a character: a convex body that slides along what it runs into.
 *
 * A body is blocked by the bodies that it could have contacts with by category, mask and group, but
 * not by sensors; a filter narrows that further. Against a slope it may keep a clearance of a few float
 * steps. Both calls give ARGUMENT for a compound or a tile map, and a disabled body meets nothing.
 */
#ifndef GRAZE_MOVE_H
#define GRAZE_MOVE_H

#include "query.h"

#define GRAZE_MAX_MOVE_HITS 8

/* All zero is the default. Without `up`, only the filter and drop_through count. */
typedef struct graze_move_def {
    graze_vec2 up;       /* any length; zero: seen from above, no floors */
    float max_slope;     /* the steepest floor, in radians below pi / 2; 0: 45 degrees */
    float step_height;   /* from a floor, it steps up ledges this high */
    float snap_distance; /* from a floor, and unless it moves up, it stays on ground this far below */
    bool drop_through;   /* one-way pieces do not block this move */
    graze_filter filter;
} graze_move_def;

typedef struct graze_move_result {
    graze_vec2 position;      /* where the body is now */
    graze_vec2 carried;       /* the part of its move that came from its floor */
    bool on_floor;            /* it ends on a floor */
    bool on_wall, on_ceiling; /* it ran into one; seen from above, everything is a wall */
    bool stuck;               /* it is squeezed or buried, and stayed; hits[0] is what it is in */
    graze_vec2 floor_normal;  /* unit; zero off the floor */
    graze_body floor_body;    /* zero off the floor */
    int32_t hit_count;
    graze_hit hits[GRAZE_MAX_MOVE_HITS]; /* in order, floors too; fractions are of the whole move */
} graze_move_result;

typedef struct graze_push_result {
    bool is_free;      /* it overlaps nothing now; if false, it has not moved */
    graze_vec2 offset; /* how far it moved */
} graze_push_result;

/* Seen from above. */
GRAZE_API graze_move_def graze_default_move(void);

/* Moves the body by `translation`, sliding along surfaces. It never tunnels, and from a free start it
 * never ends overlapping, one-way pieces aside. On a floor it keeps its speed across `up`, and does not
 * slide down.
 *
 * First it is carried as far as its floor has moved since its last move. A floor that has risen into it
 * lifts it into any body that stands on it, until that one's own move. Then it is pushed out of anything
 * that it overlaps, by at most 4 times the depth and through no wall; else it is stuck.
 *
 * `def` may be NULL. Allocates on a body's first move with an `up`. */
GRAZE_API graze_status graze_body_move_and_slide(graze_world *world, graze_body body, graze_vec2 translation,
                                                 const graze_move_def *def, graze_move_result *out);

/* Moves the body the shortest way out of everything that it overlaps, if it finds one no longer than
 * `max_distance` (which may be INFINITY). One-way pieces do not push. */
GRAZE_API graze_status graze_body_push_out(graze_world *world, graze_body body, float max_distance,
                                           const graze_filter *filter, graze_push_result *out);

#endif
