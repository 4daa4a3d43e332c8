/* Hashes of the slots, summed in a tree. They are brought up to date when they are asked for, at the cost of what has
 * changed. The root is the world's hash, and a copy goes down only where two trees differ. */
#ifndef GRAZE_DIGEST_H
#define GRAZE_DIGEST_H

#include "bodies/store.h"

typedef struct digest {
    uint64_t state; /* of what every platform has alike */
    uint64_t whole; /* of that, and of user data and all else that a copy must carry */
} digest;

/* A node sums WORD_SLOTS of the level below. Level 0 is the slots. What is past them is zero. */
enum { DIGEST_LEVELS = 3 };

typedef struct digest_tree {
    digest *levels[DIGEST_LEVELS];
} digest_tree;

graze_status graze_digests_reserve(digest_tree *tree, memory *heap, int32_t slot_count);
void graze_digests_release(digest_tree *tree, memory *heap);
void graze_digests_refresh(digest_tree *tree, body_store *store);

/* These two need fresh digests. They add the extras and the pushes, which are few and mostly change anyway. */
uint64_t graze_hash_of_body(const digest_tree *tree, const body_store *store, uint32_t slot);
uint64_t graze_hash_of_bodies(const digest_tree *tree, const body_store *store);

/* Lists the slots that differ, and those that only one tree has. Returns how many. */
int32_t graze_digests_compare(const digest_tree *a, const digest_tree *b, uint32_t *out);
/* Takes those slots' digests over. */
void graze_digests_copy(digest_tree *to, const digest_tree *from, const uint32_t *slots, int32_t count);

#endif
