/* Merges triangles into convex faces by taking out diagonals (Hertel and Mehlhorn, 1983). The longest go first,
 * so that the cuts that stay are short. A diagonal goes if the merged face is convex, and:
 *
 * 1. that face is a fast one, with at most 8 vertices and no angle that is all but straight; or else
 * 2. it lies in a fan of slivers, whose boxes would all meet the same bodies; or else
 * 3. its part of the outline still has more than 2 r + 1 faces, for r reflex corners, or is very small.
 *
 * The last always reaches that bound: once no diagonal can go, a reflex corner needs at most two, and no other
 * corner needs any. */
#include "outline/faces.h"

enum { OUTLINE_FAST_VERTICES = 8 };

/* Times the outline's largest coordinate. Rounding could flatten a lower corner, so its piece would be fitted each time
 * that it is placed. */
#define OUTLINE_FLAT_CORNER (32 * FLOAT_ROUNDING)
/* A sliver fills less than this share of its box. In a fan, neighbours have this share of their boxes in common. */
#define OUTLINE_SLIVER_FILL 0.0625
#define OUTLINE_FAN_OVERLAP 0.5

/* Lengths are ranked in sixteenths of an octave, by the top bits of a float. */
enum { OUTLINE_RANK_SHIFT = 19, OUTLINE_RANKS = 1 << (31 - OUTLINE_RANK_SHIFT) };

/* A diagonal that may yet be taken out. Merging only widens angles, so one that is needed stays needed. */
typedef struct outline_candidate {
    int32_t edge;
    int32_t rank; /* lower for a longer one */
} outline_candidate;

/* The turn that a face would take at the start of `edge`, were it merged with the one across. */
GRAZE_INLINE int outline_merged_turn(const outline_mesh *mesh, int32_t edge, int32_t across)
{
    const outline_edge *edges = mesh->edges;
    return orient(edges[edges[edge].previous].from, edges[edge].from, outline_mesh_end(mesh, edges[across].next));
}

/* The lesser of the two turns that taking out a diagonal would leave. */
static int outline_least_turn(const outline_mesh *mesh, int32_t diagonal)
{
    int turn = outline_merged_turn(mesh, diagonal, diagonal + 1);
    return turn < 0 ? turn : min_int(turn, outline_merged_turn(mesh, diagonal + 1, diagonal));
}

/* Whether the corner that merging would leave at the start of `edge` stands at least `least` out of line. */
static bool outline_merged_corner_stands_out(const outline_mesh *mesh, int32_t edge, int32_t across, double least)
{
    graze_vec2 corner = mesh->edges[edge].from;
    vec before = vec_between(mesh->edges[mesh->edges[edge].previous].from, corner);
    vec after = vec_between(corner, outline_mesh_end(mesh, mesh->edges[across].next)), chord = vec_add(before, after);
    double area = vec_cross(before, after);
    return area * area >= least * least * vec_dot(chord, chord);
}

static void outline_remove_diagonal(outline_mesh *mesh, int32_t diagonal)
{
    outline_edge *edge = &mesh->edges[diagonal], *across = edge + 1;
    outline_mesh_link(mesh, edge->previous, across->next);
    outline_mesh_link(mesh, across->previous, edge->next);
    edge->next = across->next = OUTLINE_NO_EDGE;
    mesh->face_count--;
}

/* A counting sort. Within a rank they keep their order in memory, which spares the cache. */
static void outline_sort_candidates(const outline_candidate *from, int32_t count, outline_candidate *to)
{
    int32_t starts[OUTLINE_RANKS + 1], lowest = OUTLINE_RANKS, highest = 0;
    for (int32_t i = 0; i < count; i++) {
        lowest = min_int(lowest, from[i].rank);
        highest = max_int(highest, from[i].rank);
    }
    for (int32_t rank = lowest; rank <= highest + 1; rank++)
        starts[rank] = 0;
    for (int32_t i = 0; i < count; i++)
        starts[from[i].rank + 1]++;
    for (int32_t rank = lowest; rank < highest; rank++)
        starts[rank + 1] += starts[rank]; // NOLINT(clang-analyzer-core.uninitialized.Assign): cleared above
    for (int32_t i = 0; i < count; i++)
        to[starts[from[i].rank]++] = from[i];
}

static graze_status outline_list_candidates(const outline_mesh *mesh, outline_candidate **list)
{
    int32_t most = array_count(mesh->diagonals), count = 0;
    GRAZE_TRY(array_reserve(mesh->heap, *list, 2 * (size_t)most + 1));
    outline_candidate *unsorted = *list + most;
    for (int32_t i = 0; i < most; i++) {
        int32_t edge = mesh->diagonals[i];
        if (outline_least_turn(mesh, edge) < 0)
            continue;
        float length = (float)vec_length(vec_between(mesh->edges[edge].from, mesh->edges[edge + 1].from));
        int32_t rank = OUTLINE_RANKS - 1 - (int32_t)(float_bits(length) >> OUTLINE_RANK_SHIFT);
        unsorted[count++] = (outline_candidate){edge, rank};
    }
    outline_sort_candidates(unsorted, count, *list);
    array_resize(*list, count);
    return GRAZE_OK;
}

/* Diagonals in order of length lie all over memory. Fetches those after `index`, a link further each time. */
GRAZE_INLINE void outline_prefetch_candidates(const outline_mesh *mesh, const outline_candidate *candidates,
                                              int32_t index)
{
    const outline_edge *edges = mesh->edges;
    if (index + 12 >= array_count(candidates))
        return;
    for (int side = 0; side < 2; side++) {
        const outline_edge *later = &edges[candidates[index + 8].edge + side];
        const outline_edge *soon = &edges[candidates[index + 4].edge + side];
        GRAZE_PREFETCH(&edges[candidates[index + 12].edge + side]);
        GRAZE_PREFETCH(&edges[later->previous]);
        GRAZE_PREFETCH(&edges[later->next]);
        GRAZE_PREFETCH(&edges[edges[soon->next].next]);
    }
}

static void outline_merge_fast_faces(outline_mesh *mesh, outline_candidate *candidates)
{
    float magnitude = 0;
    for (int32_t i = 0; i < array_count(mesh->diagonals); i++)
        magnitude = max_float(magnitude, point_magnitude(mesh->edges[mesh->diagonals[i]].from));
    double least = magnitude * OUTLINE_FLAT_CORNER;
    int32_t kept = 0;
    for (int32_t i = 0; i < array_count(candidates); i++) {
        outline_prefetch_candidates(mesh, candidates, i);
        int32_t edge = candidates[i].edge;
        int turn = outline_least_turn(mesh, edge);
        if (turn > 0 && outline_merged_corner_stands_out(mesh, edge, edge + 1, least) &&
            outline_merged_corner_stands_out(mesh, edge + 1, edge, least) &&
            outline_mesh_face_size(mesh, edge) + outline_mesh_face_size(mesh, edge + 1) - 2 <= OUTLINE_FAST_VERTICES)
            outline_remove_diagonal(mesh, edge);
        else if (turn >= 0)
            candidates[kept++] = candidates[i];
    }
    array_resize(candidates, kept);
}

static double outline_box_area(graze_aabb box)
{
    vec size = vec_between(box.min, box.max);
    return size.x * size.y;
}

static bool outline_is_sliver(const outline_face *face)
{
    return face->area < OUTLINE_SLIVER_FILL * outline_box_area(face->box);
}

static bool outline_is_fan(const outline_face *a, const outline_face *b)
{
    double common = outline_box_area(box_intersection(a->box, b->box));
    return (outline_is_sliver(a) || outline_is_sliver(b)) &&
           common >= OUTLINE_FAN_OVERLAP * outline_box_area(box_union(a->box, b->box));
}

/* In order of preference. */
typedef enum outline_reason { OUTLINE_FOR_FANS, OUTLINE_FOR_COUNT, OUTLINE_FOR_COUNT_IF_STRAIGHT } outline_reason;

static void outline_merge_slow_faces(outline_mesh *mesh, outline_candidate *candidates, outline_faces *faces,
                                     outline_reason reason)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < array_count(candidates); i++) {
        int32_t edge = candidates[i].edge;
        outline_face *a = graze_outline_face_of(faces, edge), *b = graze_outline_face_of(faces, edge + 1);
        bool is_wanted = reason == OUTLINE_FOR_FANS ? outline_is_fan(a, b) : faces->excess[a->part] > 0;
        if (is_wanted && outline_least_turn(mesh, edge) >= (reason == OUTLINE_FOR_COUNT ? 1 : 0)) {
            outline_remove_diagonal(mesh, edge);
            graze_outline_faces_join(faces, a, b);
        } else {
            candidates[kept++] = candidates[i];
        }
    }
    array_resize(candidates, kept);
}

static graze_status outline_merge_candidates(outline_mesh *mesh, outline_candidate *candidates, outline_faces *faces)
{
    outline_merge_fast_faces(mesh, candidates);
    if (array_count(candidates) == 0)
        return GRAZE_OK;
    GRAZE_TRY(graze_outline_faces_find(faces, mesh));
    outline_merge_slow_faces(mesh, candidates, faces, OUTLINE_FOR_FANS);
    outline_merge_slow_faces(mesh, candidates, faces, OUTLINE_FOR_COUNT);
    outline_merge_slow_faces(mesh, candidates, faces, OUTLINE_FOR_COUNT_IF_STRAIGHT);
    return GRAZE_OK;
}

graze_status graze_outline_mesh_merge(outline_mesh *mesh)
{
    outline_candidate *candidates = NULL;
    outline_faces faces = {0};
    mesh->face_count = (array_count(mesh->edges) - 1) / 3;
    graze_status status = outline_list_candidates(mesh, &candidates);
    if (status == GRAZE_OK)
        status = outline_merge_candidates(mesh, candidates, &faces);
    graze_outline_faces_release(&faces, mesh->heap);
    array_release(mesh->heap, candidates);
    return status;
}
