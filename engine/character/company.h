/* Other bodies that give way to a character: those that ride with it, and those that it shoves. Each is slid in turn by
 * the same mover, and goes on its list of displaced bodies. So the mover must be loaded again after either call. */
#ifndef GRAZE_COMPANY_H
#define GRAZE_COMPANY_H

#include "character/mover.h"

/* Finds where the characters near it will be after their own rides on its floor. Those behind it are left unplaced, for
 * the time of its own ride. `travel` is how far it goes after that. False, with the mover as it was, if there are none.
 */
bool graze_displace_riders(mover *m, footing riding, double travel);

/* Shoves what is in the way of a translation from the mover's position, and fills in the result's part on that. */
void graze_displace_crates(mover *m, vec translation, const graze_filter *filter, uint64_t categories,
                           graze_move_result *result);

#endif
