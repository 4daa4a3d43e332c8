/* Finds the faces part by part, breadth first across the diagonals, and counts each part's reflex corners. */
#include "outline/faces.h"

enum { OUTLINE_NO_FACE = -1 };

/* A body that is near a part with so few corners is near all its pieces, so the fewer of them the better. */
enum { OUTLINE_SMALL_PART_CORNERS = 8 };

static int32_t outline_edge_across(const outline_mesh *mesh, int32_t edge)
{
    return mesh->kinds[edge] == OUTLINE_FIRST_SIDE ? edge + 1 : edge - 1;
}

/* Whether the boundary turns away from the cover at the end of one of its edges. */
static bool outline_ends_reflex(const outline_mesh *mesh, int32_t edge)
{
    int32_t onward = mesh->edges[edge].next;
    if (mesh->kinds[onward] == OUTLINE_BOUNDARY)
        return false;
    while (mesh->kinds[onward] != OUTLINE_BOUNDARY)
        onward = mesh->edges[outline_edge_across(mesh, onward)].next;
    return orient(mesh->edges[edge].from, mesh->edges[onward].from, outline_mesh_end(mesh, onward)) < 0;
}

/* Until the search comes to it, a face's `parent` is one of its edges. */
static void outline_add_face(outline_faces *faces, const outline_mesh *mesh, int32_t first)
{
    graze_vec2 start = mesh->edges[first].from;
    outline_face face = {box_at(start), 0, first, array_count(faces->excess)};
    int32_t edge = first;
    do {
        graze_vec2 from = mesh->edges[edge].from;
        face.box = box_union(face.box, box_at(from));
        face.area += vec_cross(vec_between(start, from), vec_between(start, outline_mesh_end(mesh, edge))) / 2;
        faces->of_edge[edge] = array_count(faces->items);
        edge = mesh->edges[edge].next;
    } while (edge != first);
    array_push(faces->items, face);
}

/* Adds the faces of the part that an edge belongs to, and gives its excess. */
static int32_t outline_add_part(outline_faces *faces, const outline_mesh *mesh, int32_t seed)
{
    int32_t first_face = array_count(faces->items), corners = 0, reflex_corners = 0;
    outline_add_face(faces, mesh, seed);
    for (int32_t face = first_face; face < array_count(faces->items); face++) {
        int32_t first = faces->items[face].parent, edge = first;
        faces->items[face].parent = face;
        do {
            if (mesh->kinds[edge] == OUTLINE_BOUNDARY) {
                corners++;
                reflex_corners += outline_ends_reflex(mesh, edge);
            } else if (faces->of_edge[outline_edge_across(mesh, edge)] == OUTLINE_NO_FACE) {
                outline_add_face(faces, mesh, outline_edge_across(mesh, edge));
            }
            edge = mesh->edges[edge].next;
        } while (edge != first);
    }
    int32_t allowed = corners <= OUTLINE_SMALL_PART_CORNERS ? 1 : 2 * reflex_corners + 1;
    return array_count(faces->items) - first_face - allowed;
}

graze_status graze_outline_faces_find(outline_faces *faces, const outline_mesh *mesh)
{
    int32_t edge_count = array_count(mesh->edges);
    GRAZE_TRY(array_reserve(mesh->heap, faces->of_edge, edge_count));
    GRAZE_TRY(array_reserve(mesh->heap, faces->items, mesh->face_count));
    for (int32_t edge = 0; edge < edge_count; edge++)
        faces->of_edge[edge] = OUTLINE_NO_FACE;
    for (int32_t edge = OUTLINE_NO_EDGE + 1; edge < edge_count; edge++) {
        if (mesh->edges[edge].next == OUTLINE_NO_EDGE || faces->of_edge[edge] != OUTLINE_NO_FACE)
            continue;
        GRAZE_TRY(array_reserve_more(mesh->heap, faces->excess, 1));
        int32_t excess = outline_add_part(faces, mesh, edge);
        array_push(faces->excess, excess);
    }
    return GRAZE_OK;
}

/* Path halving alone keeps this to O(log n), over all calls. */
outline_face *graze_outline_face_of(outline_faces *faces, int32_t edge)
{
    outline_face *items = faces->items;
    int32_t face = faces->of_edge[edge];
    while (items[face].parent != face) {
        items[face].parent = items[items[face].parent].parent;
        face = items[face].parent;
    }
    return &items[face];
}

void graze_outline_faces_join(outline_faces *faces, outline_face *kept, outline_face *gone)
{
    kept->box = box_union(kept->box, gone->box);
    kept->area += gone->area;
    gone->parent = kept->parent;
    faces->excess[kept->part]--;
}

void graze_outline_faces_release(outline_faces *faces, memory *heap)
{
    array_release(heap, faces->items);
    array_release(heap, faces->of_edge);
    array_release(heap, faces->excess);
}
