/* What the last update found.
 *
 * The world owns these lists. They stay valid until its next successful update, or any reserve or copy into
 * it, also while the game creates, moves and destroys bodies. A NULL world gives empty lists.
 * The same calls give the same lists in the same order everywhere; queries do not affect them.
 */
#ifndef GRAZE_CONTACT_H
#define GRAZE_CONTACT_H

#include "cast.h"

typedef enum graze_contact_flag {
    GRAZE_CONTACT_SENSOR = 1,  /* one of the bodies is a sensor */
    GRAZE_CONTACT_ONE_WAY = 2, /* one of the pieces is one-way, and the normal is its facing */
    GRAZE_CONTACT_BURIED = 4   /* no exposed edge is near: the manifold is that of the two pieces alone */
} graze_contact_flag;

typedef struct graze_contact {
    graze_body a, b;          /* a.index < b.index */
    int32_t piece_a, piece_b; /* in a compound; row * columns + column in a tile map; else 0 */
    uint32_t flags;           /* a sum of graze_contact_flag */
    graze_manifold manifold;  /* never separate */
} graze_contact;

typedef struct graze_contacts {
    const graze_contact *items;
    int32_t count;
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

/* Each pair of pieces that meet, once. The contacts of one pair of bodies are adjacent. */
GRAZE_API graze_contacts graze_world_contacts(const graze_world *world);

/* The pairs of bodies that began or ceased to meet between the last two updates. Every begin gets
 * exactly one end. Empty with track_events off. */
GRAZE_API graze_events graze_world_events(const graze_world *world);

/* What each fast body ran into as it moved, and turned the short way, to its new pose. The other bodies
 * count at their new poses; sensors are included, and filters apply as for contacts. The sweeps of one
 * fast body are adjacent, nearest first. They give no events. */
GRAZE_API graze_sweeps graze_world_sweeps(const graze_world *world);

/* Writes up to `capacity` of one body's contacts, in list order, and their full count. Each is turned so
 * that `a` is `body`, and the normal points away from it. Costs what that body's contacts cost.
 * With track_events on it writes nothing to the world, and may run beside queries. With it off, the
 * first call after an update indexes the contacts, and allocates. */
GRAZE_API graze_status graze_body_get_contacts(graze_world *world, graze_body body, graze_contact *out,
                                               int32_t capacity, int32_t *count);

#endif
