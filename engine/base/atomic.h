/* A counter that threads share. MSVC has no <stdatomic.h> by default. */
#ifndef GRAZE_ATOMIC_H
#define GRAZE_ATOMIC_H

#include "base/config.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

typedef volatile long shared_int;

/* Returns the value before. */
static inline int32_t shared_add(shared_int *counter, int32_t amount)
{
    return _InterlockedExchangeAdd(counter, amount);
}
static inline int32_t shared_read(shared_int *counter)
{
    return _InterlockedOr(counter, 0);
}
static inline void shared_write(shared_int *counter, int32_t value)
{
    _InterlockedExchange(counter, value);
}
#else
#include <stdatomic.h>

typedef _Atomic int32_t shared_int;

/* Returns the value before. */
static inline int32_t shared_add(shared_int *counter, int32_t amount)
{
    return atomic_fetch_add(counter, amount);
}
static inline int32_t shared_read(shared_int *counter)
{
    return atomic_load(counter);
}
static inline void shared_write(shared_int *counter, int32_t value)
{
    atomic_store(counter, value);
}
#endif

/* For a cache that calls on a const world fill in. They rarely meet there, so it spins. All zero is open. */
typedef struct spin_lock {
    shared_int tickets, served;
} spin_lock;

static inline void spin_lock_take(spin_lock *lock)
{
    int32_t ticket = shared_add(&lock->tickets, 1);
    while (shared_read(&lock->served) != ticket) {
    }
}
static inline void spin_lock_drop(spin_lock *lock)
{
    shared_add(&lock->served, 1);
}

#endif
