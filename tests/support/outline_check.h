/* Cutting a sketch, and failing the test unless the exact reference accepts the answer. */
#ifndef GRAZE_OUTLINE_CHECK_H
#define GRAZE_OUTLINE_CHECK_H

#include "support/outline_judge.h"
#include "support/outline_shapes.h"
#include "support/outline_survey.h"

#define SQUARE "0,0 8,0 8,8 0,8"

/* The symmetries of a square. Each shows the sweep another side of an outline, and some make -0. */
extern const double symmetries[8][4];

void print_sketch(const sketch *outline);
outline_answer judged_answer(const sketch *outline);
graze_status judged_status(const sketch *outline);

#endif
