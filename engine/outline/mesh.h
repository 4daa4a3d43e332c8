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

/* Two faces meet along a diagonal, whose sides are the edges i and i + 1. It is known by the first. */
typedef enum outline_edge_kind { OUTLINE_BOUNDARY, OUTLINE_FIRST_SIDE, OUTLINE_SECOND_SIDE } outline_edge_kind;

/* Four arrays. */
typedef struct outline_mesh {
    memory *heap;
    outline_edge *edges;
    uint8_t *kinds; /* an outline_edge_kind for each edge */
    int32_t *diagonals;
    struct outline_front *fronts; /* while triangulating: one for each segment */
    int32_t face_count;           /* from merging on */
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

static inline int32_t outline_mesh_face_size(const outline_mesh *mesh, int32_t first)
{
    int32_t count = 1;
    for (int32_t edge = mesh->edges[first].next; edge != first; edge = mesh->edges[edge].next)
        count++;
    return count;
}

/* The diagonal that an edge is a side of. The edge is not on the boundary. */
static inline int32_t outline_mesh_diagonal(const outline_mesh *mesh, int32_t edge)
{
    return edge - (mesh->kinds[edge] == OUTLINE_SECOND_SIDE);
}

/* Triangulates what the sweep's segments cover, in place of what the mesh held. SELF_CROSSING if two of them
 * cross. Also, with no fault, if two overlap or a winding number is neither 0 nor 1: the sweep then stays at that
 * stop, and `*wrong` is the segment that leaves it just below the place. */
graze_status graze_outline_mesh_triangulate(outline_mesh *mesh, outline_sweep *sweep, int32_t *wrong);
/* Flips the triangles toward Delaunay. */
graze_status graze_outline_mesh_flip(outline_mesh *mesh);
/* Merges the triangles into convex faces. */
graze_status graze_outline_mesh_merge(outline_mesh *mesh);
/* Flips and merges the triangles, and lists the faces as pieces, which uses the mesh up. `out` is written only
 * on success. */
graze_status graze_outline_mesh_to_pieces(outline_mesh *mesh, outline_pieces *out);
void graze_outline_mesh_release(outline_mesh *mesh);

#endif
