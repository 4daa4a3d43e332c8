/* Threads, locks and signals, on POSIX and on Windows. */
#ifndef GRAZE_THREAD_H
#define GRAZE_THREAD_H

#include "base/config.h"

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <process.h>
#include <windows.h>

/* windows.h defines these away, and in the generated graze.c the rest of the engine follows it. */
#undef near
#undef far

typedef HANDLE os_thread;
typedef SRWLOCK os_lock;
typedef CONDITION_VARIABLE os_signal;
#define OS_THREAD_RESULT unsigned __stdcall

static inline bool os_thread_start(os_thread *thread, unsigned(__stdcall *run)(void *), void *argument)
{
    *thread = (HANDLE)_beginthreadex(NULL, 0, run, argument, 0, NULL);
    return *thread != NULL;
}

static inline void os_thread_join(os_thread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline bool os_lock_init(os_lock *lock, os_signal *signal)
{
    InitializeSRWLock(lock);
    InitializeConditionVariable(signal);
    return true;
}

static inline void os_lock_destroy(os_lock *lock, os_signal *signal)
{
    (void)lock;
    (void)signal;
}
static inline void os_lock_take(os_lock *lock)
{
    AcquireSRWLockExclusive(lock);
}
static inline void os_lock_drop(os_lock *lock)
{
    ReleaseSRWLockExclusive(lock);
}
static inline void os_signal_wait(os_signal *signal, os_lock *lock)
{
    SleepConditionVariableSRW(signal, lock, INFINITE, 0);
}
static inline void os_signal_all(os_signal *signal)
{
    WakeAllConditionVariable(signal);
}
#else
#include <pthread.h>

typedef pthread_t os_thread;
typedef pthread_mutex_t os_lock;
typedef pthread_cond_t os_signal;
#define OS_THREAD_RESULT void *

static inline bool os_thread_start(os_thread *thread, void *(*run)(void *), void *argument)
{
    return pthread_create(thread, NULL, run, argument) == 0;
}
static inline void os_thread_join(os_thread thread)
{
    pthread_join(thread, NULL);
}

/* A lock and the signal that goes with it. */
static inline bool os_lock_init(os_lock *lock, os_signal *signal)
{
    if (pthread_mutex_init(lock, NULL) != 0)
        return false;
    if (pthread_cond_init(signal, NULL) == 0)
        return true;
    pthread_mutex_destroy(lock);
    return false;
}

static inline void os_lock_destroy(os_lock *lock, os_signal *signal)
{
    pthread_cond_destroy(signal);
    pthread_mutex_destroy(lock);
}

static inline void os_lock_take(os_lock *lock)
{
    pthread_mutex_lock(lock);
}
static inline void os_lock_drop(os_lock *lock)
{
    pthread_mutex_unlock(lock);
}
static inline void os_signal_wait(os_signal *signal, os_lock *lock)
{
    pthread_cond_wait(signal, lock);
}
static inline void os_signal_all(os_signal *signal)
{
    pthread_cond_broadcast(signal);
}
#endif

#endif
