/* What the merger knows of the mesh's faces, and of the connected parts that they make up. */
#ifndef GRAZE_OUTLINE_FACES_H
#define GRAZE_OUTLINE_FACES_H

#include "outline/mesh.h"

/* A node of a disjoint-set forest. Only a root's box and area are kept up. */
typedef struct outline_face {
    graze_aabb box;
    double area;
    int32_t parent, part;
} outline_face;

/* Three arrays. Start from all zero. */
typedef struct outline_faces {
    outline_face *items;
    int32_t *of_edge;
    int32_t *excess; /* for each part: how many more faces it has than it may */
} outline_faces;

/* Finds the faces of a mesh, all of them convex. */
graze_status graze_outline_faces_find(outline_faces *faces, const outline_mesh *mesh);
/* The face that an edge now belongs to. */
outline_face *graze_outline_face_of(outline_faces *faces, int32_t edge);
/* Notes that two faces of one part have become one. */
void graze_outline_faces_join(outline_faces *faces, outline_face *kept, outline_face *gone);
void graze_outline_faces_release(outline_faces *faces, memory *heap);

#endif
