/* What an outline's rings and pieces cover, found by cutting the whole plane into cells. */
#ifndef GRAZE_TEST_OUTLINE_SURVEY_H
#define GRAZE_TEST_OUTLINE_SURVEY_H

#include "support/outline_exact.h"

enum { SURVEY_MAX_RINGS = 32 };

typedef struct ring_survey {
    int32_t lowest, highest; /* of its winding numbers */
    uint32_t meets;          /* a bit for each ring that shares area with it, itself included */
    uint32_t leaves;         /* a bit for each ring that it has area outside of */
    bool retraces;           /* two of its edges share more than a point */
} ring_survey;

typedef struct outline_survey {
    ring_survey rings[SURVEY_MAX_RINGS];
    bool edges_cross;  /* not counting spikes and slits */
    bool has_area;     /* inside the outer ring and no hole */
    bool pieces_match; /* they cover each point of that area once, and no other */
    bool areas_match;
} outline_survey;

outline_survey outline_survey_of(loops rings, loops pieces);

#endif
