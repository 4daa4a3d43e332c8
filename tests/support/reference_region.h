/* Convex hulls of points with whole coordinates. Every float is a whole multiple of 2^-149, so the reference
 * counts in that unit, and needs fractions only for distances. */
#ifndef GRAZE_TEST_REFERENCE_REGION_H
#define GRAZE_TEST_REFERENCE_REGION_H

#include <graze/base.h>

#include <gmp.h>

typedef struct whole_point {
    mpz_t x, y;
} whole_point;

typedef struct region {
    whole_point *points;
    int32_t count;
    whole_point **corners; /* set by region_wrap; they turn from +x toward +y */
    int32_t corner_count;
} region;

/* The distance from a point to a region's boundary. */
typedef struct clearance {
    mpq_t squared;
    bool is_inside; /* and not on the boundary */
} clearance;

void whole_add_float(mpz_t sum, float value);

/* `count` points, all at the origin. */
region region_create(int32_t count);
void region_destroy(region *r);
void region_wrap(region *r);

/* The caller clears out->squared. */
void region_clearance(const region *r, const whole_point *point, clearance *out);
/* The sign of the signed distance minus `radius`, which may be negative. */
int clearance_compare(const clearance *c, const mpz_t radius);
/* That difference itself, in the floats' own unit. */
double clearance_beyond(const clearance *c, const mpz_t radius);

#endif
