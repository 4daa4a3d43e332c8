/* Other bodies that give way to a character: those that ride with it, and those that it shoves. Each is slid in turn by
 * the same mover, and goes on its list of displaced bodies. So the mover must be loaded again after either call. */
#ifndef GRAZE_DISPLACE_H
#define GRAZE_DISPLACE_H

#include "character/mover.h"

/* Finds where the characters near it will be after their own rides on its floor. Those behind it are left unplaced, for
 * the time of its own ride. `travel` is how far it goes after that. False, with the mover as it was, if there are none.
 */
bool graze_displace_riders(mover *m, floor_rule riding, double travel);

/* Shoves what is in the way of a translation from the mover's position, and fills in the result's part on that. */
void graze_displace_crates(mover *m, vec translation, const graze_filter *filter, uint64_t categories,
                           graze_move_result *result);

/* ---- What those two share. ---- */

/* NULL if it is not listed. */
displaced_body *graze_find_displaced(mover *m, uint32_t slot);
/* The same, but it adds one that is not. NULL if there is no room. */
displaced_body *graze_add_displaced(mover *m, uint32_t slot);
/* Makes the mover that body, where the list has it. */
void graze_load_displaced(mover *m, const displaced_body *body, const graze_filter *filter);
/* Where the body that is loaded gets to. `result` may be NULL. */
graze_vec2 graze_slide_displaced(mover *m, vec translation, graze_move_result *result);

#endif
