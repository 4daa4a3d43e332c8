/* Lists the mesh's faces as pieces, and slices those that have too many vertices. */
#include "outline/mesh.h"

/* Appends a piece of `count` vertices, and takes the edges out of them from the mesh. */
static graze_status outline_take_piece(outline_mesh *mesh, int32_t edge, int32_t count, outline_pieces *out)
{
    GRAZE_TRY(array_reserve_more(mesh->heap, out->points, count));
    GRAZE_TRY(array_reserve_more(mesh->heap, out->exposed, count));
    GRAZE_TRY(array_reserve_more(mesh->heap, out->starts, 1));
    for (int32_t i = 0; i < count; i++) {
        outline_edge *taken = &mesh->edges[edge];
        array_push(out->points, taken->from);
        array_push(out->exposed, mesh->kinds[edge] == OUTLINE_BOUNDARY);
        edge = taken->next;
        taken->next = OUTLINE_NO_EDGE;
    }
    array_push(out->starts, array_count(out->points));
    return GRAZE_OK;
}

/* How many vertices, from the start of `first` on, can be cut off a face that is too big: as many as
 * leave area on both sides of the cut, which may be none. Also gives the edge out of the last. */
static int32_t outline_slice_size(const outline_mesh *mesh, int32_t first, int32_t *last)
{
    const outline_edge *edges = mesh->edges;
    graze_vec2 behind = edges[edges[first].previous].from, start = edges[first].from;
    int32_t count = 2;
    *last = edges[first].next;
    if (orient(start, edges[*last].from, outline_mesh_end(mesh, *last)) == 0)
        return 0;
    for (; count < GRAZE_MAX_POLYGON_VERTICES && orient(behind, start, outline_mesh_end(mesh, *last)) > 0; count++)
        *last = edges[*last].next;
    return count > 2 ? count : 0;
}

/* Appends a face as one piece, or as slices if it has too many vertices. */
static graze_status outline_take_face(outline_mesh *mesh, int32_t first, outline_pieces *out)
{
    outline_edge *edges = mesh->edges;
    int32_t count = outline_mesh_face_size(mesh, first);
    while (count > GRAZE_MAX_POLYGON_VERTICES) {
        int32_t last, size = outline_slice_size(mesh, first, &last);
        if (size == 0) {
            first = edges[first].next;
            continue;
        }
        int32_t after = edges[last].next;
        GRAZE_TRY(outline_take_piece(mesh, first, size, out));
        /* The cut is the slice's last edge, and takes the place of `first` in what is left. */
        out->exposed[array_count(out->exposed) - 1] = 0;
        mesh->kinds[first] = OUTLINE_FIRST_SIDE;
        outline_mesh_link(mesh, first, last);
        outline_mesh_link(mesh, last, after);
        count -= size - 2;

        /* Going on round the face leaves no fan, but a straight side can only be sliced from its start. */
        int32_t next_last;
        if (outline_slice_size(mesh, last, &next_last) > 0)
            first = last;
    }
    return outline_take_piece(mesh, first, count, out);
}

static graze_status outline_take_faces(outline_mesh *mesh, outline_pieces *out)
{
    /* Each merge took 2 edges out. Each slice adds 2, and nearly all slices are full. */
    int32_t triangle_count = (array_count(mesh->edges) - 1) / 3;
    int32_t point_count = triangle_count + 2 * mesh->face_count;
    int32_t slice_count = point_count / (GRAZE_MAX_POLYGON_VERTICES - 2);
    GRAZE_TRY(array_reserve(mesh->heap, out->points, point_count + 2 * slice_count));
    GRAZE_TRY(array_reserve(mesh->heap, out->exposed, point_count + 2 * slice_count));
    GRAZE_TRY(array_reserve(mesh->heap, out->starts, mesh->face_count + slice_count + 1));
    array_push(out->starts, 0);
    for (int32_t edge = OUTLINE_NO_EDGE + 1; edge < array_count(mesh->edges); edge++)
        if (mesh->edges[edge].next != OUTLINE_NO_EDGE)
            GRAZE_TRY(outline_take_face(mesh, edge, out));
    return GRAZE_OK;
}

graze_status graze_outline_mesh_to_pieces(outline_mesh *mesh, outline_pieces *out)
{
    GRAZE_TRY(graze_outline_mesh_flip(mesh));
    GRAZE_TRY(graze_outline_mesh_merge(mesh));
    outline_pieces pieces = {0};
    graze_status status = outline_take_faces(mesh, &pieces);
    if (status == GRAZE_OK)
        *out = pieces;
    else
        outline_pieces_release(&pieces, mesh->heap);
    return status;
}
