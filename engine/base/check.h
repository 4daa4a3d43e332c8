/* Checks on the numbers that come in through the public interface. */
#ifndef GRAZE_CHECK_H
#define GRAZE_CHECK_H

#include "base/number.h"

static inline graze_status check_finite(float value)
{
    return fabsf(value) <= FLT_MAX ? GRAZE_OK : GRAZE_ERROR_NOT_FINITE;
}

static inline graze_status check_coordinate(float value)
{
    if (fabsf(value) <= GRAZE_MAX_COORDINATE)
        return GRAZE_OK;
    return fabsf(value) <= FLT_MAX ? GRAZE_ERROR_OUT_OF_RANGE : GRAZE_ERROR_NOT_FINITE;
}

static inline graze_status check_direction(graze_vec2 direction)
{
    GRAZE_TRY(check_finite(direction.x));
    return check_finite(direction.y);
}

static inline graze_status check_point(graze_vec2 point)
{
    if (fabsf(point.x) <= GRAZE_MAX_COORDINATE && fabsf(point.y) <= GRAZE_MAX_COORDINATE)
        return GRAZE_OK;
    GRAZE_TRY(check_direction(point));
    return GRAZE_ERROR_OUT_OF_RANGE;
}

static inline graze_status check_length(float length)
{
    GRAZE_TRY(check_finite(length));
    GRAZE_REQUIRE(length >= 0);
    return check_coordinate(length);
}

/* A distance to search within, which may be infinite. */
static inline graze_status check_range(float distance)
{
    if (isnan(distance))
        return GRAZE_ERROR_NOT_FINITE;
    return distance >= 0 ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

/* An array of the caller's, which may be NULL when it is empty. */
static inline graze_status check_buffer(const void *items, int32_t count)
{
    return count == 0 || (count > 0 && items) ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

/* Passes `status` on, and fills in the fault if it is an error. */
static inline graze_status blame(graze_status status, graze_fault *fault, int32_t index, graze_vec2 point)
{
    if (status != GRAZE_OK && fault)
        *fault = (graze_fault){index, point};
    return status;
}

/* Calls that take a fault start with this, so that it is defined whatever goes wrong. */
static inline void blame_nothing(graze_fault *fault)
{
    if (fault)
        *fault = (graze_fault){-1, {0, 0}};
}

#endif
