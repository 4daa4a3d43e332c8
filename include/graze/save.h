/* A world as bytes: for a player who joins late, a saved game or a bug report.
 *
 * The bytes are the same on every platform, backend and thread count, and every later release loads them.
 * docs/saving.md defines them.
 */
#ifndef GRAZE_SAVE_H
#define GRAZE_SAVE_H

#include "world.h"

/* Writes the whole world to `buffer`, and how many bytes that took to `size`. With `buffer` NULL it gives just
 * the size. OUT_OF_RANGE if that is more than `capacity`. Allocates, for the length of the call, only if more
 * than 1,024 bodies have a compound. */
GRAZE_API graze_status graze_world_save(const graze_world *world, void *buffer, size_t capacity, size_t *size);

/* Makes `world` the one that was saved, as graze_world_copy would. It keeps its own allocator, backend, threads
 * and reserve. Its compounds are new ones from that allocator, which must outlive any copy that shares them.
 *
 * The bytes need no alignment and no trust: the time and memory are in proportion to `size`. Allocates.
 * NOT_SAVED_WORLD, TRUNCATED, DAMAGED, NEWER_FORMAT or INCONSISTENT says what is wrong with them. */
GRAZE_API graze_status graze_world_load(graze_world *world, const void *bytes, size_t size);

#endif
