#include "bodies/store.h"
static inline void graze_forget_pushes_by(body_store *s, uint32_t slot)
{
    (void)s;
    (void)slot;
}
static inline void graze_world_push_characters(graze_world *s, uint32_t slot, shape_pose p)
{
    (void)s;
    (void)slot;
    (void)p;
}
