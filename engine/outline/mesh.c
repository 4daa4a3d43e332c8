/* Triangulates the cover during the sweep.
 *
 * The line cuts the cover in stretches, each between a floor and a ceiling. Behind a stretch lies an open
 * face: its ceiling, a front that bulges toward the line, and its floor. The ceiling has no previous edge
 * yet and the floor no next. Each stop takes a triangle from every edge of the front that faces it, which
 * leaves the front bulging again. No triangle is flat, so no diagonal runs through a vertex. */
#include "outline/mesh.h"

typedef struct outline_front {
    int32_t edge; /* the segment's own: a floor or a ceiling */
    int32_t tip;  /* of a floor: the edge out of the front's latest vertex, which every stop in it can see */
} outline_front;

/* Where the open faces meet the stop: the edge out of it in the face below, and into it in the one above. */
typedef struct outline_corner {
    int32_t out, in;
} outline_corner;

static inline graze_status outline_reserve_edges(outline_mesh *mesh, int32_t more)
{
    if (array_count(mesh->edges) + more <= array_capacity(mesh->edges))
        return GRAZE_OK;
    GRAZE_TRY(array_reserve_more(mesh->heap, mesh->edges, more));
    GRAZE_TRY(array_reserve(mesh->heap, mesh->kinds, array_capacity(mesh->edges)));
    return array_reserve(mesh->heap, mesh->diagonals, array_capacity(mesh->edges) / 2);
}

static int32_t outline_add_edge(outline_mesh *mesh, graze_vec2 from, outline_edge_kind kind)
{
    array_push(mesh->kinds, (uint8_t)kind);
    array_push(mesh->edges, ((outline_edge){from, OUTLINE_NO_EDGE, OUTLINE_NO_EDGE}));
    return array_count(mesh->edges) - 1;
}

/* Gives the side that runs from `from` to `to`. The next edge is the other side. */
static graze_status outline_add_diagonal(outline_mesh *mesh, graze_vec2 from, graze_vec2 to, int32_t *edge)
{
    GRAZE_TRY(outline_reserve_edges(mesh, 2));
    *edge = outline_add_edge(mesh, from, OUTLINE_FIRST_SIDE);
    outline_add_edge(mesh, to, OUTLINE_SECOND_SIDE);
    array_push(mesh->diagonals, *edge);
    return GRAZE_OK;
}

/* Makes a triangle of `first` and the next edge, which ends at `end`. Gives the edge that takes their place. */
static graze_status outline_cut_ear(outline_mesh *mesh, int32_t first, graze_vec2 end, int32_t *shortcut)
{
    GRAZE_TRY(outline_add_diagonal(mesh, mesh->edges[first].from, end, shortcut));
    int32_t second = mesh->edges[first].next;
    outline_mesh_link(mesh, mesh->edges[first].previous, *shortcut);
    outline_mesh_link(mesh, *shortcut, mesh->edges[second].next);
    outline_mesh_link(mesh, second, *shortcut + 1);
    outline_mesh_link(mesh, *shortcut + 1, first);
    return GRAZE_OK;
}

/* Cuts ears down the front from the edge out of the stop. */
static graze_status outline_cut_ears_down(outline_mesh *mesh, graze_vec2 stop, int32_t *out)
{
    for (;;) {
        outline_edge front = mesh->edges[mesh->edges[*out].next];
        if (front.next == OUTLINE_NO_EDGE || orient(stop, front.from, mesh->edges[front.next].from) <= 0)
            return GRAZE_OK;
        GRAZE_TRY(outline_cut_ear(mesh, *out, mesh->edges[front.next].from, out));
    }
}

/* Cuts ears up the front from the edge into the stop. */
static graze_status outline_cut_ears_up(outline_mesh *mesh, graze_vec2 stop, int32_t *in)
{
    for (;;) {
        outline_edge last = mesh->edges[*in], front = mesh->edges[last.previous];
        if (front.previous == OUTLINE_NO_EDGE || orient(stop, front.from, last.from) <= 0)
            return GRAZE_OK;
        GRAZE_TRY(outline_cut_ear(mesh, last.previous, stop, in));
    }
}

/* A floor and a ceiling meet at the stop, which then sees their whole front. */
static graze_status outline_close_face(outline_mesh *mesh, graze_vec2 stop, int32_t in, int32_t out)
{
    while (mesh->edges[in].previous != mesh->edges[out].next)
        GRAZE_TRY(outline_cut_ear(mesh, mesh->edges[in].previous, stop, &in));
    outline_mesh_link(mesh, in, out);
    return GRAZE_OK;
}

/* A stop in the midst of a stretch parts it in two. */
static graze_status outline_split_face(outline_mesh *mesh, const outline_sweep *sweep, outline_corner *corner)
{
    int32_t tip = mesh->fronts[sweep->below].tip;
    GRAZE_TRY(outline_add_diagonal(mesh, sweep->point, mesh->edges[tip].from, &corner->out));
    corner->in = corner->out + 1;
    outline_mesh_link(mesh, mesh->edges[tip].previous, corner->in);
    outline_mesh_link(mesh, corner->out, tip);
    return GRAZE_OK;
}

static bool outline_is_floor(const outline_sweep *sweep, int32_t segment)
{
    return sweep->segments.items[segment].weight > 0;
}

static graze_status outline_end_edges(outline_mesh *mesh, const outline_sweep *sweep, outline_corner *corner)
{
    for (int32_t i = 0; i < array_count(sweep->arriving); i++) {
        int32_t edge = mesh->fronts[sweep->arriving[i]].edge;
        if (outline_is_floor(sweep, sweep->arriving[i])) {
            corner->in = edge;
            continue;
        }
        mesh->edges[edge].from = sweep->point;
        if (corner->in == OUTLINE_NO_EDGE)
            corner->out = edge;
        else
            GRAZE_TRY(outline_close_face(mesh, sweep->point, corner->in, edge));
        corner->in = OUTLINE_NO_EDGE;
    }
    return GRAZE_OK;
}

/* Going up, each stretch that leaves the stop has an edge out of it and then one into it. */
static graze_status outline_begin_edges(outline_mesh *mesh, const outline_sweep *sweep, outline_corner corner)
{
    GRAZE_TRY(outline_reserve_edges(mesh, array_count(sweep->leaving)));
    if (corner.out != OUTLINE_NO_EDGE)
        mesh->fronts[sweep->below].tip = corner.out;
    for (int32_t i = 0; i < array_count(sweep->leaving); i++) {
        int32_t edge = outline_add_edge(mesh, sweep->point, OUTLINE_BOUNDARY);
        mesh->fronts[sweep->leaving[i]] = (outline_front){edge, edge};
        if (outline_is_floor(sweep, sweep->leaving[i]))
            corner.out = edge;
        else
            outline_mesh_link(mesh, edge, corner.out);
    }
    if (corner.in != OUTLINE_NO_EDGE)
        outline_mesh_link(mesh, corner.in, corner.out);
    return GRAZE_OK;
}

/* Whether the boundary goes straight on, and nothing else meets it here. */
static bool outline_runs_straight(const outline_sweep *sweep)
{
    const outline_segment *segments = sweep->segments.items;
    return array_count(sweep->arriving) == 1 && array_count(sweep->leaving) == 1 &&
           outline_side(&segments[sweep->arriving[0]], segments[sweep->leaving[0]].right) == 0;
}

/* Fetches the fronts of the segments that end next, a link further each time. */
GRAZE_INLINE void outline_prefetch_fronts(const outline_mesh *mesh, const outline_sweep *sweep)
{
    int32_t last = outline_sweep_ending(sweep, 12), later = outline_sweep_ending(sweep, 8);
    int32_t soon = outline_sweep_ending(sweep, 4);
    GRAZE_PREFETCH(&mesh->fronts[max_int(last, 0)]);
    if (later != OUTLINE_NO_SEGMENT)
        GRAZE_PREFETCH(&mesh->edges[mesh->fronts[later].edge]);
    if (soon != OUTLINE_NO_SEGMENT) {
        const outline_edge *edge = &mesh->edges[mesh->fronts[soon].edge];
        GRAZE_PREFETCH(&mesh->edges[max_int(edge->previous, edge->next)]); /* one is still open */
    }
}

/* Adds the triangles that end at the sweep's stop. */
static graze_status outline_extend_mesh(outline_mesh *mesh, const outline_sweep *sweep)
{
    if (outline_runs_straight(sweep)) {
        mesh->fronts[sweep->leaving[0]] = mesh->fronts[sweep->arriving[0]];
        return GRAZE_OK;
    }
    outline_corner corner = {OUTLINE_NO_EDGE, OUTLINE_NO_EDGE};
    if (array_count(sweep->arriving) == 0 && outline_sweep_winding(sweep, sweep->below) > 0)
        GRAZE_TRY(outline_split_face(mesh, sweep, &corner));
    else
        GRAZE_TRY(outline_end_edges(mesh, sweep, &corner));
    if (corner.out != OUTLINE_NO_EDGE)
        GRAZE_TRY(outline_cut_ears_down(mesh, sweep->point, &corner.out));
    if (corner.in != OUTLINE_NO_EDGE)
        GRAZE_TRY(outline_cut_ears_up(mesh, sweep->point, &corner.in));
    GRAZE_TRY(outline_begin_edges(mesh, sweep, corner));
    outline_prefetch_fronts(mesh, sweep);
    return GRAZE_OK;
}

static graze_status outline_start_mesh(outline_mesh *mesh, int32_t segment_count)
{
    array_resize(mesh->edges, 0);
    array_resize(mesh->kinds, 0);
    array_resize(mesh->diagonals, 0);
    /* Enough unless there are holes, each of which takes two more triangles. */
    GRAZE_TRY(outline_reserve_edges(mesh, 3 * segment_count + 1));
    GRAZE_TRY(array_reserve(mesh->heap, mesh->fronts, segment_count));
    outline_add_edge(mesh, (graze_vec2){0, 0}, OUTLINE_BOUNDARY);
    return GRAZE_OK;
}

/* The lowest segment that leaves the stop with a wrong winding number above it, or on top of the next. */
static int32_t outline_find_wrong_segment(const outline_sweep *sweep)
{
    const outline_segment *segments = sweep->segments.items;
    for (int32_t i = 0; i < array_count(sweep->leaving); i++) {
        int32_t segment = sweep->leaving[i], winding = outline_sweep_winding(sweep, segment);
        if (winding != 0 && winding != 1)
            return segment;
        if (i + 1 < array_count(sweep->leaving) &&
            outline_side(&segments[segment], segments[sweep->leaving[i + 1]].right) == 0)
            return segment;
    }
    return OUTLINE_NO_SEGMENT;
}

graze_status graze_outline_mesh_triangulate(outline_mesh *mesh, outline_sweep *sweep, int32_t *wrong)
{
    *wrong = OUTLINE_NO_SEGMENT;
    GRAZE_TRY(graze_outline_sweep_start(sweep));
    GRAZE_TRY(outline_start_mesh(mesh, array_count(sweep->segments.items)));
    while (!outline_sweep_done(sweep)) {
        GRAZE_TRY(graze_outline_sweep_step(sweep));
        *wrong = outline_find_wrong_segment(sweep);
        if (*wrong != OUTLINE_NO_SEGMENT)
            return GRAZE_ERROR_SELF_CROSSING;
        GRAZE_TRY(outline_extend_mesh(mesh, sweep));
    }
    return GRAZE_OK;
}

void graze_outline_mesh_release(outline_mesh *mesh)
{
    array_release(mesh->heap, mesh->edges);
    array_release(mesh->heap, mesh->kinds);
    array_release(mesh->heap, mesh->diagonals);
    array_release(mesh->heap, mesh->fronts);
}
