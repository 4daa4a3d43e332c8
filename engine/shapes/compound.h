/* A compound: its pieces, their exposed edges, and a tree to find them by. */
#ifndef GRAZE_SHAPES_COMPOUND_H
#define GRAZE_SHAPES_COMPOUND_H

#include "base/atomic.h"
#include "shapes/piece_tree.h"

#include <graze/compound.h>

/* What its pieces were made from, which says how their seams are found. */
typedef enum compound_origin { ORIGIN_SHAPES, ORIGIN_OUTLINE, ORIGIN_CHAIN } compound_origin;

enum { RUN_EDGES = 8 };

/* Edges that follow each other, along a chain or with an outline's solid on their left. */
typedef struct edge_run {
    float x[RUN_EDGES + 1], y[RUN_EDGES + 1];
    float thickness[RUN_EDGES]; /* in an outline, the least of all the pieces at either end of each */
    int32_t pieces[RUN_EDGES], first_points[RUN_EDGES];
    int32_t count;
} edge_run;

struct graze_compound {
    memory heap;
    shared_int users;
    compound_origin origin;
    piece_table table;
    piece_tree tree;
    edge_run *runs; /* for rays; only a long chain has them, or an outline of long pieces */
    piece_tree run_tree;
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

/* An exposed edge's place in an outline's contour. */
typedef struct edge_link {
    int32_t next; /* one that starts where it ends; else itself */
    float thickness;
    bool is_taken;
} edge_link;

/* Whether rays are faster by its runs than by its pieces. For an outline or a chain whose exposed edges are known. */
bool graze_compound_needs_runs(const graze_compound *compound);
/* An outline has a link for each exposed edge, and a chain has none. */
graze_status graze_compound_find_runs(graze_compound *compound, edge_link *links);

#endif
