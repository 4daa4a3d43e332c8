/* A compound's pieces, and a packed tree of their boxes. */
#ifndef GRAZE_GEOMETRY_COMPOUND_H
#define GRAZE_GEOMETRY_COMPOUND_H

#include "base/array.h"
#include "base/atomic.h"
#include "math/swept_box.h"
#include "shapes/piece.h"

#include <graze/compound.h>

enum { TREE_FAN = 4, TREE_MAX_LEVELS = 17 };

/* Level 0 has the pieces' boxes along a Hilbert curve. Each box above covers TREE_FAN of the level below. */
typedef struct box_tree {
    graze_aabb *boxes;
    int32_t *pieces; /* of level 0 */
    int32_t level_starts[TREE_MAX_LEVELS + 1];
    int32_t level_count;
} box_tree;

struct graze_compound {
    memory heap;
    shared_int users;
    graze_vec2 *points;
    int32_t *starts; /* piece i is points[starts[i]] up to points[starts[i + 1]] */
    float *radii;    /* NULL if none has one */
    bool one_sided;
    graze_aabb cores; /* around all points */
    float radius;     /* the largest */
    uint64_t hash;
    box_tree tree;
};

graze_compound *graze_compound_retain(const graze_compound *compound);
void graze_compound_local(const graze_compound *compound, int32_t index, piece *local);

/* Fills in the tree from the points and radii. */
graze_status graze_compound_build_tree(graze_compound *compound);
/* Visits the pieces whose boxes the swept box meets. False if the visitor stopped it. */
bool graze_compound_search(const graze_compound *compound, const local_swept_box *where, index_visitor *visit,
                           void *context);

#endif
