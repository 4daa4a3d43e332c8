/* Holds the engine's answers on convex shapes against the reference. Each judge returns whether all was well,
 * and otherwise prints what was not, with the input to the last bit. */
#ifndef GRAZE_TEST_PAIR_JUDGE_H
#define GRAZE_TEST_PAIR_JUDGE_H

#include "support/reference.h"

typedef enum measured_error {
    ERROR_OF_DEPTH,
    ERROR_AFTER_PUSH,
    ERROR_OF_CONTACT_POINT,
    ERROR_OF_DISTANCE,
    ERROR_OF_CLOSEST_POINT,
    ERROR_SHORT_OF_HIT,
    ERROR_PAST_HIT,
    ERROR_OF_HIT_POINT,
    ERROR_OF_HIT_NORMAL,
    MEASURED_ERRORS
} measured_error;

typedef struct scorecard {
    int32_t relations[3];          /* how often each graze_relation came up */
    int32_t verdicts[3];           /* and each cast_verdict */
    int32_t contained;             /* how often one shape held the other */
    double worst[MEASURED_ERRORS]; /* in float steps of the largest coordinate */
} scorecard;

/* graze_collide, graze_relate and graze_distance. */
bool judge_pair(placed a, placed b, scorecard *card);
bool judge_contains(placed outer, placed inner, scorecard *card);
bool judge_ray(graze_vec2 origin, graze_vec2 translation, placed target, scorecard *card);
bool judge_cast(placed moving, graze_vec2 translation, placed target, scorecard *card);

void print_placed(const char *name, placed convex);
void print_worst_errors(const scorecard *card);

/* Where a cast puts the shape after `fraction`. */
placed advanced(placed moving, graze_vec2 translation, float fraction);

#endif
