/* Flips a triangulation toward the constrained Delaunay one (Lawson, 1977), which undoes the sweep's fans.
 *
 * A queue starts with every diagonal. One whose two opposite angles add up to more than a half turn is
 * swapped for the other diagonal of its quadrilateral, and the four sides go back in the queue. That test
 * only guides, so it may round; that both new triangles have area is decided exactly.
 *
 * Reaching Delaunay can take a quadratic number of flips, so the work has a linear budget. The queue is
 * first in, first out, so that every part of the outline has had its share by the time that runs out. */
#include "outline/mesh.h"

/* For each diagonal. Smooth hills take about 7 flips, and few tests are wasted. Where many are, edges are
 * only creeping across a wide interior, which does nothing for a body at the boundary. */
enum { OUTLINE_FLIP_BUDGET = 12, OUTLINE_WASTED_TEST_BUDGET = 3 };

/* Far above the test's rounding, so that four points on a circle do not flip back and forth. */
#define OUTLINE_FLIP_MARGIN 0x1p-30

/* A circular buffer. A diagonal is in it at most once. */
typedef struct outline_flip_queue {
    int32_t *items;
    uint8_t *holds; /* for each edge */
    int32_t size, head, count;
} outline_flip_queue;

static inline void outline_queue_push(outline_flip_queue *queue, int32_t diagonal)
{
    if (queue->holds[diagonal])
        return;
    int32_t tail = queue->head + queue->count++;
    queue->items[tail < queue->size ? tail : tail - queue->size] = diagonal;
    queue->holds[diagonal] = 1;
}

static inline int32_t outline_queue_pop(outline_flip_queue *queue)
{
    int32_t diagonal = queue->items[queue->head];
    queue->head = next_vertex(queue->head, queue->size);
    queue->count--;
    queue->holds[diagonal] = 0;
    return diagonal;
}

/* For the triangles a b c and b a d. */
static inline bool outline_should_flip(graze_vec2 a, graze_vec2 b, graze_vec2 c, graze_vec2 d)
{
    /* The two terms of the sine of the angles' sum. */
    vec ca = vec_between(c, a), cb = vec_between(c, b), da = vec_between(d, a), db = vec_between(d, b);
    double first = vec_cross(ca, cb) * vec_dot(db, da);
    double second = vec_dot(ca, cb) * vec_cross(db, da);
    if (first + second >= -OUTLINE_FLIP_MARGIN * (fabs(first) + fabs(second)))
        return false;
    return orient(c, a, d) > 0 && orient(d, b, c) > 0;
}

static inline void outline_make_triangle(outline_mesh *mesh, int32_t first, int32_t second, int32_t third)
{
    outline_mesh_link(mesh, first, second);
    outline_mesh_link(mesh, second, third);
    outline_mesh_link(mesh, third, first);
}

static inline bool outline_try_flip(outline_mesh *mesh, int32_t diagonal, outline_flip_queue *queue)
{
    outline_edge *edges = mesh->edges;
    outline_edge ab = edges[diagonal], ba = edges[diagonal + 1];
    graze_vec2 c = edges[ab.previous].from, d = edges[ba.previous].from;
    if (!outline_should_flip(ab.from, ba.from, c, d))
        return false;
    edges[diagonal].from = d;
    edges[diagonal + 1].from = c;
    outline_make_triangle(mesh, diagonal, ab.previous, ba.next);
    outline_make_triangle(mesh, diagonal + 1, ba.previous, ab.next);

    const int32_t sides[4] = {ab.next, ab.previous, ba.next, ba.previous};
    for (int i = 0; i < 4; i++)
        if (mesh->kinds[sides[i]] != OUTLINE_BOUNDARY)
            outline_queue_push(queue, outline_mesh_diagonal(mesh, sides[i]));
    return true;
}

/* Fetches the triangles of the diagonals that come next, a link further each time. */
GRAZE_INLINE void outline_prefetch_queue(const outline_mesh *mesh, const outline_flip_queue *queue)
{
    if (queue->count <= 16 || queue->head + 16 >= queue->size)
        return;
    const outline_edge *edges = mesh->edges;
    for (int side = 0; side < 2; side++) {
        const outline_edge *soon = &edges[queue->items[queue->head + 8] + side];
        GRAZE_PREFETCH(&edges[queue->items[queue->head + 16] + side]);
        GRAZE_PREFETCH(&edges[soon->previous]);
        GRAZE_PREFETCH(&edges[soon->next]);
    }
}

/* Every other diagonal first, and so on: that halves a fan, where taking them in turn would only move its tip.
 * It goes block by block, to stay in the cache. */
static void outline_fill_queue(const outline_mesh *mesh, outline_flip_queue *queue)
{
    enum { BLOCK = 256 };
    memset(queue->holds, 0, (size_t)array_count(mesh->edges));
    for (int32_t block = 0; block < queue->size; block += BLOCK) {
        int32_t size = min_int(queue->size - block, BLOCK);
        for (int32_t step = 1; step <= size; step *= 2)
            for (int32_t i = step - 1; i < size; i += 2 * step)
                outline_queue_push(queue, mesh->diagonals[block + i]);
    }
}

static void outline_flip_all(outline_mesh *mesh, outline_flip_queue *queue)
{
    outline_fill_queue(mesh, queue);
    int64_t flips_left = (int64_t)OUTLINE_FLIP_BUDGET * queue->size;
    int64_t waste_left = (int64_t)OUTLINE_WASTED_TEST_BUDGET * queue->size;
    while (queue->count > 0 && flips_left > 0 && waste_left > 0) {
        outline_prefetch_queue(mesh, queue);
        if (outline_try_flip(mesh, outline_queue_pop(queue), queue))
            flips_left--;
        else
            waste_left--;
    }
}

graze_status graze_outline_mesh_flip(outline_mesh *mesh)
{
    outline_flip_queue queue = {.size = array_count(mesh->diagonals)};
    GRAZE_TRY(array_reserve(mesh->heap, queue.holds, array_count(mesh->edges)));
    graze_status status = array_reserve(mesh->heap, queue.items, queue.size);
    if (status == GRAZE_OK)
        outline_flip_all(mesh, &queue);
    array_release(mesh->heap, queue.items);
    array_release(mesh->heap, queue.holds);
    return status;
}
