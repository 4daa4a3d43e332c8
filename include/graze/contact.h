/* What the last update found.
 *
 * The world owns these lists. They stay valid until its next successful update, or any reserve, copy or load
 * into it, also while the game creates, moves and destroys bodies. A NULL world gives empty lists.
 * Their order follows the bodies alone: it is the same everywhere, however the world got there.
 */
#ifndef GRAZE_CONTACT_H
#define GRAZE_CONTACT_H

#include "cast.h"

typedef enum graze_contact_flag {
    GRAZE_CONTACT_SENSOR = 1,  /* one of the bodies, or tiles, is a sensor */
    GRAZE_CONTACT_ONE_WAY = 2, /* one of the pieces is one-way, and the normal is its facing */
    GRAZE_CONTACT_BURIED = 4,  /* no exposed edge is near: the manifold is that of the two pieces alone */
    GRAZE_CONTACT_NEAR = 8     /* the pieces are separate, but within their bodies' margins */
} graze_contact_flag;

typedef struct graze_contact {
    graze_body a, b;          /* a.index < b.index */
    int32_t piece_a, piece_b; /* in a compound; row * columns + column in a tile map; else 0 */
    uint32_t flags;           /* a sum of graze_contact_flag */
    graze_manifold manifold;  /* separate only if it is flagged as near */
} graze_contact;

typedef struct graze_contacts {
    const graze_contact *items;
    int32_t count;
    /* For each, the place of the same two pieces in the list of the update before, or -1 if they are new.
     * A solver can carry its impulses over by it. NULL with track_events off. */
    const int32_t *previous;
} graze_contacts;

typedef struct graze_event {
    graze_body a, b;         /* a.index < b.index; in an end event they may be stale */
    uint64_t user_a, user_b; /* their user data, also if they have been destroyed */
} graze_event;

typedef struct graze_events {
    const graze_event *began, *ended;
    int32_t began_count, ended_count;
} graze_events;

/* A body that a fast body ran into on its way. */
typedef struct graze_sweep {
    graze_body body; /* the fast one */
    graze_hit hit;   /* the other; the fraction is of the move since the update before */
} graze_sweep;

typedef struct graze_sweeps {
    const graze_sweep *items;
    int32_t count;
} graze_sweeps;

/* Each pair of pieces that meet, once, in order of a, b and then their pieces. A tile whose kind has
 * several pieces has a contact for each. */
GRAZE_API graze_contacts graze_world_contacts(const graze_world *world);

/* The pairs of bodies that began or ceased to meet between the last two updates. Every begin gets
 * exactly one end. Empty with track_events off. */
GRAZE_API graze_events graze_world_events(const graze_world *world);

/* What each fast body ran into as it moved, and turned the short way, to its new pose. The other bodies
 * count at their new poses, but for the world's relative_sweeps. Sensors are included, and filters apply
 * as for contacts. It has its new shape and scale all the way, and what it overlapped from the start comes with
 * started_inside. They are in order of the fast body, then nearest first, and give no events. */
GRAZE_API graze_sweeps graze_world_sweeps(const graze_world *world);

/* Writes up to `capacity` of one body's contacts, in list order, and their full count. Each is turned so
 * that `a` is `body`, and the normal points away from it. Costs what that body's contacts cost,
 * though the first call after an update may index them all. With track_events on it may run beside
 * queries. With it off it needs the world to itself, and allocates. */
GRAZE_API graze_status graze_body_get_contacts(graze_world *world, graze_body body, graze_contact *out,
                                               int32_t capacity, int32_t *count);

#endif
