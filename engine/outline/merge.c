/* Merges triangles into convex pieces by taking out every diagonal that neither of its ends needs. A
 * reflex vertex needs at most two, and no other needs any (Hertel and Mehlhorn, 1983). */
#include "outline/merge_sort.h"
#include "outline/mesh.h"

/* The turn that a face would take at the start of `edge`, were it merged with the one across. */
static int outline_merged_turn(const outline_mesh *mesh, int32_t edge, int32_t across)
{
    const outline_edge *edges = mesh->edges;
    return orient(edges[edges[edge].previous].from, edges[edge].from, outline_mesh_end(mesh, edges[across].next));
}

/* Diagonals in order of length lie all over memory. Fetches those after `index`, a link further each time. */
GRAZE_INLINE void outline_prefetch_diagonals(const outline_mesh *mesh, int32_t index)
{
    const outline_edge *edges = mesh->edges;
    if (index + 12 >= array_count(mesh->diagonals))
        return;
    for (int side = 0; side < 2; side++) {
        const outline_edge *later = &edges[mesh->diagonals[index + 8].edge + side];
        const outline_edge *soon = &edges[mesh->diagonals[index + 4].edge + side];
        GRAZE_PREFETCH(&edges[mesh->diagonals[index + 12].edge + side]);
        GRAZE_PREFETCH(&edges[later->previous]);
        GRAZE_PREFETCH(&edges[later->next]);
        GRAZE_PREFETCH(&edges[edges[soon->next].next]);
    }
}

/* Takes out each diagonal that leaves a turn of at least `least_turn` at both ends. */
static void outline_remove_diagonals(outline_mesh *mesh, int least_turn)
{
    outline_edge *edges = mesh->edges;
    int32_t kept = 0;
    for (int32_t i = 0; i < array_count(mesh->diagonals); i++) {
        outline_prefetch_diagonals(mesh, i);
        int32_t edge = mesh->diagonals[i].edge, across = edge + 1;
        if (outline_merged_turn(mesh, edge, across) < least_turn ||
            outline_merged_turn(mesh, across, edge) < least_turn) {
            mesh->diagonals[kept++] = mesh->diagonals[i];
            continue;
        }
        outline_mesh_link(mesh, edges[edge].previous, edges[across].next);
        outline_mesh_link(mesh, edges[across].previous, edges[edge].next);
        edges[edge].next = edges[across].next = OUTLINE_NO_EDGE;
    }
    array_resize(mesh->diagonals, kept);
}

/* Appends a piece of `count` vertices, and takes the edges out of them from the mesh. */
static graze_status outline_take_piece(outline_mesh *mesh, int32_t edge, int32_t count, outline_pieces *out)
{
    GRAZE_TRY(array_reserve_more(mesh->heap, out->points, count));
    GRAZE_TRY(array_reserve_more(mesh->heap, out->starts, 1));
    for (int32_t i = 0; i < count; i++) {
        outline_edge *taken = &mesh->edges[edge];
        array_push(out->points, taken->from);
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
    int32_t count = 1;
    for (int32_t edge = edges[first].next; edge != first; edge = edges[edge].next)
        count++;

    while (count > GRAZE_MAX_POLYGON_VERTICES) {
        int32_t last, size = outline_slice_size(mesh, first, &last);
        if (size == 0) {
            first = edges[first].next;
            continue;
        }
        int32_t after = edges[last].next;
        GRAZE_TRY(outline_take_piece(mesh, first, size, out));
        outline_mesh_link(mesh, first, last);
        outline_mesh_link(mesh, last, after);
        count -= size - 2;
    }
    return outline_take_piece(mesh, first, count, out);
}

static inline bool outline_diagonal_longer(const void *a, const void *b)
{
    return ((const outline_diagonal *)a)->length > ((const outline_diagonal *)b)->length;
}

graze_status graze_outline_mesh_merge(outline_mesh *mesh, outline_pieces *out)
{
    /* The longest go first, so that the cuts that stay are short and the pieces compact. */
    int32_t count = array_count(mesh->diagonals);
    GRAZE_TRY(array_reserve_more(mesh->heap, mesh->diagonals, count));
    outline_sort(mesh->diagonals, mesh->diagonals + count, count, sizeof *mesh->diagonals, outline_diagonal_longer);
    /* A straight angle slows a piece down, so one is made only where nothing else saves that piece. */
    outline_remove_diagonals(mesh, 1);
    outline_remove_diagonals(mesh, 0);

    GRAZE_TRY(array_reserve(mesh->heap, out->starts, 1));
    array_push(out->starts, 0);
    for (int32_t edge = OUTLINE_NO_EDGE + 1; edge < array_count(mesh->edges); edge++)
        if (mesh->edges[edge].next != OUTLINE_NO_EDGE)
            GRAZE_TRY(outline_take_face(mesh, edge, out));
    return GRAZE_OK;
}
