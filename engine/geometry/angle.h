/* Sine, cosine and arctangent from + - * / alone, so that their bits are the same everywhere. */
#ifndef GRAZE_ANGLE_H
#define GRAZE_ANGLE_H

#include "geometry/vector.h"

#define HALF_TURN 3.14159265358979323846

/* (cosine, sine), to about 1e-12, for angles up to 1e5 in size. */
vec graze_turn_of(double radians);
/* The angle of any vector, in [-pi, pi]. */
double graze_angle_of(vec direction);

#endif
