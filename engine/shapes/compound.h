/* A compound: its pieces, their exposed edges, and a tree to find them by. */
#ifndef GRAZE_SHAPES_COMPOUND_H
#define GRAZE_SHAPES_COMPOUND_H

#include "base/atomic.h"
#include "shapes/piece_tree.h"

#include <graze/compound.h>

/* What its pieces were made from, which says how their seams are found. */
typedef enum compound_origin { ORIGIN_SHAPES, ORIGIN_OUTLINE, ORIGIN_CHAIN } compound_origin;

struct graze_compound {
    memory heap;
    shared_int users;
    compound_origin origin;
    piece_table table;
    piece_tree tree;
    graze_aabb cores; /* around all points */
    float farthest;   /* of those from the origin */
    float radius;     /* the largest */
    uint64_t hash;
};

graze_compound *graze_compound_retain(const graze_compound *compound);

/* Fills in the origin and the pieces, and for an outline their exposed edges. */
typedef graze_status compound_filler(graze_compound *compound, const void *input, graze_fault *fault);
graze_status graze_compound_build(compound_filler *fill, const void *input, const graze_allocator *allocator,
                                  graze_compound **out, graze_fault *fault);

/* Finds the exposed edges that are still unknown, and those that are near each piece. The tree is built. */
graze_status graze_compound_find_surface(graze_compound *compound);

#endif
