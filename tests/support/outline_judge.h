/* Runs the outline cutter, and judges its answer against the exact reference. Needs no cmocka. */
#ifndef GRAZE_TEST_OUTLINE_JUDGE_H
#define GRAZE_TEST_OUTLINE_JUDGE_H

#include "support/outline_exact.h"

struct outline_pieces;

typedef struct outline_answer {
    graze_status status;
    graze_fault fault;
    loops pieces;     /* none unless the status is OK */
    uint8_t *exposed; /* for each of their edges */
} outline_answer;

/* `allocator` may be NULL. The answer holds none of its memory. */
outline_answer outline_answer_of(loops rings, const graze_allocator *allocator);
/* Copies the engine's pieces into an answer. */
void outline_answer_fill(outline_answer *answer, const struct outline_pieces *cut);
void outline_answer_release(outline_answer *answer);

/* Each gives what is wrong, or NULL. The first checks everything, for finite points, in quadratic time
 * or worse. The second checks how the pieces fit together, but not what they cover. The third checks only that
 * each piece is convex, has area and is not too big. */
const char *outline_judge(loops rings, const outline_answer *answer);
const char *outline_judge_pieces(loops rings, const outline_answer *answer);
const char *outline_judge_convexity(loops pieces);

#endif
