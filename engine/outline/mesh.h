/* The cover as a mesh of half-edges: first triangles, then convex pieces. */
#ifndef GRAZE_OUTLINE_MESH_H
#define GRAZE_OUTLINE_MESH_H

#include "outline/outline.h"
#include "outline/sweep.h"

/* Edge 0 is a dummy that stands for none, so links to it need no test. */
enum { OUTLINE_NO_EDGE = 0 };

/* One side of an edge. Following `next` goes round its face, turning from +x toward +y. */
typedef struct outline_edge {
    graze_vec2 from;
    int32_t next, previous;
} outline_edge;

/* Two faces meet along the sides `edge` and `edge + 1`. */
typedef struct outline_diagonal {
    int32_t edge;
    float length;
} outline_diagonal;

/* Three arrays. */
typedef struct outline_mesh {
    memory *heap;
    outline_edge *edges;
    outline_diagonal *diagonals;
    struct outline_front *fronts; /* while triangulating: one for each segment */
} outline_mesh;

static inline void outline_mesh_link(outline_mesh *mesh, int32_t edge, int32_t next)
{
    mesh->edges[edge].next = next;
    mesh->edges[next].previous = edge;
}

static inline graze_vec2 outline_mesh_end(const outline_mesh *mesh, int32_t edge)
{
    return mesh->edges[mesh->edges[edge].next].from;
}

/* Prepares an empty mesh for a sweep of that many segments. */
graze_status graze_outline_mesh_start(outline_mesh *mesh, int32_t segment_count);
/* Adds the triangles that end at the sweep's stop. Every winding number so far is 0 or 1. */
graze_status graze_outline_mesh_extend(outline_mesh *mesh, const outline_sweep *sweep);
/* Merges the triangles into convex pieces, which uses the mesh up. `out` starts empty, and is the
 * caller's to release whatever the status. */
graze_status graze_outline_mesh_merge(outline_mesh *mesh, outline_pieces *out);
void graze_outline_mesh_release(outline_mesh *mesh);

#endif
