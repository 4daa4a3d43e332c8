/* Simplifies traced contours by dropping one vertex at a time, which swaps its two edges for a shortcut.
 *
 * Distance. Every traced corner between the shortcut's ends must lie within the tolerance of it. Then so does the
 * whole traced stretch. That stretch also passes abreast of each point of the shortcut, so the bound holds both ways.
 *
 * Topology. The triangle of the two edges and the shortcut must hold no other vertex, and the shortcut must not be
 * an edge already. An edge could only get into that triangle by crossing the shortcut twice, so the contour moves
 * over nothing. Twins stay, which keeps touching pixels touching, and so do corners on the mask's border.
 *
 * Order. The tolerance is raised by doubling, so that small details go before true corners are tried. At each
 * level the work goes in rounds: a round tries the neighbours of what the last one dropped, and changes no edge
 * twice. So it reads each traced corner and each row that an edge spans at most twice, and rounds are limited. */
#include "math/exact.h"
#include "outline/trace.h"

/* A round leaves at most two thirds of a flight of steps, so this is enough for the longest. */
enum { OUTLINE_MOST_ROUNDS = 32 };
/* With fewer, a lone pixel would become a triangle. */
enum { OUTLINE_LEAST_VERTICES = 4 };
/* Just under the height of a pixel's corner above its diagonal. No traced corner is flatter than that. */
#define OUTLINE_FINEST_LEVEL 0.7f
/* Further than any two points of a mask are apart. */
#define OUTLINE_COARSEST_LEVEL (2.0f * GRAZE_MAX_MASK_SIDE)

typedef struct outline_vertex_state {
    int32_t traced_next;
    int32_t skip;  /* itself, or once it is dropped a later vertex, with only dropped ones between */
    int32_t round; /* the last in which one of its edges changed */
} outline_vertex_state;

/* Three arrays. `states` has an extra item at its end, where skipping stops. */
typedef struct outline_simplifier {
    outline_vertex *vertices;
    const int32_t *row_starts;
    outline_vertex_state *states;
    int32_t *due, *due_next; /* the vertices to try in this round and in the next */
    int32_t round;
    graze_vec2 size; /* of the mask */
} outline_simplifier;

/* Gives the vertex itself if it has none. */
static int32_t outline_twin(const outline_vertex *vertices, int32_t vertex)
{
    graze_vec2 point = vertices[vertex].point;
    if (vertex > 0 && point_equal(vertices[vertex - 1].point, point))
        return vertex - 1;
    if (vertex + 1 < array_count(vertices) && point_equal(vertices[vertex + 1].point, point))
        return vertex + 1;
    return vertex;
}

static bool outline_is_near_segment(graze_vec2 point, graze_vec2 from, graze_vec2 to, reach limit)
{
    vec along = vec_between(from, to);
    /* Exact, since the coordinates are small whole numbers. */
    if (vec_dot(along, vec_between(from, point)) <= 0)
        return length_sign(span_of(from, point), limit) <= 0;
    if (vec_dot(along, vec_between(to, point)) >= 0)
        return length_sign(span_of(to, point), limit) <= 0;
    return height_sign(span_of(from, to), span_of(from, point), limit) <= 0;
}

static bool outline_shortcut_is_near(const outline_simplifier *work, int32_t vertex, float tolerance)
{
    const outline_vertex *vertices = work->vertices;
    int32_t first = vertices[vertex].previous, last = vertices[vertex].next;
    graze_vec2 from = vertices[first].point, to = vertices[last].point;
    reach limit = {tolerance, 0, 0};
    /* The likeliest to be too far. */
    if (!outline_is_near_segment(vertices[vertex].point, from, to, limit))
        return false;
    for (int32_t i = work->states[first].traced_next; i != last; i = work->states[i].traced_next)
        if (i != vertex && !outline_is_near_segment(vertices[i].point, from, to, limit))
            return false;
    return true;
}

/* The first vertex from this one on that has not been dropped. It halves the path as it goes. */
static int32_t outline_skip_dropped(outline_vertex_state *states, int32_t vertex)
{
    while (states[vertex].skip != vertex) {
        states[vertex].skip = states[states[vertex].skip].skip;
        vertex = states[vertex].skip;
    }
    return vertex;
}

/* The first vertex of a row, from `low` up to `end`, that is not left of x. */
static int32_t outline_search_row(const outline_vertex *vertices, int32_t low, int32_t end, double x)
{
    while (low < end) {
        int32_t middle = low + (end - low) / 2;
        if (vertices[middle].point.x < x)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

/* Where an edge that is not level crosses y. That is exact if it is a whole number, and otherwise far from one. */
static double outline_edge_x(graze_vec2 from, graze_vec2 to, double y)
{
    vec along = vec_between(from, to);
    return from.x + (y - from.y) * along.x / along.y;
}

/* Whether a triangle with area, edges included, holds vertices only at its corners. They are in order of y. */
static bool outline_triangle_is_empty(outline_simplifier *work, graze_vec2 a, graze_vec2 b, graze_vec2 c)
{
    for (int32_t y = (int32_t)a.y; y <= (int32_t)c.y; y++) {
        int32_t start = work->row_starts[y], end = work->row_starts[y + 1];
        if (start == end)
            continue;
        bool is_past_b = y > (int32_t)b.y || a.y == b.y;
        double one_side = outline_edge_x(a, c, y);
        double other_side = is_past_b ? outline_edge_x(b, c, y) : outline_edge_x(a, b, y);
        double left = min_double(one_side, other_side), right = max_double(one_side, other_side);

        int32_t i = outline_skip_dropped(work->states, outline_search_row(work->vertices, start, end, left));
        for (; i < end && work->vertices[i].point.x <= right; i = outline_skip_dropped(work->states, i + 1)) {
            graze_vec2 point = work->vertices[i].point;
            if (!point_equal(point, a) && !point_equal(point, b) && !point_equal(point, c))
                return false;
        }
    }
    return true;
}

static void outline_order_by_y(graze_vec2 *low, graze_vec2 *high)
{
    if (high->y < low->y) {
        graze_vec2 held = *low;
        *low = *high;
        *high = held;
    }
}

static bool outline_shortcut_is_clear(outline_simplifier *work, int32_t vertex)
{
    const outline_vertex *vertices = work->vertices;
    int32_t first = vertices[vertex].previous;
    graze_vec2 a = vertices[first].point, b = vertices[vertex].point, c = vertices[vertices[vertex].next].point;
    if (vec_cross(vec_between(a, b), vec_between(a, c)) == 0)
        return true;
    /* An edge along the shortcut would face it, and so run the other way. */
    if (point_equal(vertices[vertices[first].previous].point, c) ||
        point_equal(vertices[vertices[outline_twin(vertices, first)].previous].point, c))
        return false;
    outline_order_by_y(&a, &b);
    outline_order_by_y(&b, &c);
    outline_order_by_y(&a, &b);
    return outline_triangle_is_empty(work, a, b, c);
}

static bool outline_contour_has_spare(const outline_vertex *vertices, int32_t vertex)
{
    int32_t onward = vertex;
    for (int i = 0; i < OUTLINE_LEAST_VERTICES; i++)
        onward = vertices[onward].next;
    return onward != vertex;
}

static bool outline_is_pinned(const outline_simplifier *work, int32_t vertex)
{
    graze_vec2 point = work->vertices[vertex].point;
    bool is_on_border = point.x == 0 || point.y == 0 || point.x == work->size.x || point.y == work->size.y;
    return is_on_border || outline_twin(work->vertices, vertex) != vertex;
}

static bool outline_may_drop(outline_simplifier *work, int32_t vertex, float tolerance)
{
    return !outline_is_pinned(work, vertex) && outline_contour_has_spare(work->vertices, vertex) &&
           outline_shortcut_is_near(work, vertex, tolerance) && outline_shortcut_is_clear(work, vertex);
}

static void outline_try_next_round(outline_simplifier *work, int32_t vertex)
{
    if (work->states[vertex].round != work->round)
        array_push(work->due_next, vertex);
    work->states[vertex].round = work->round;
}

static void outline_drop_vertex(outline_simplifier *work, int32_t vertex)
{
    outline_vertex *dropped = &work->vertices[vertex];
    work->vertices[dropped->previous].next = dropped->next;
    work->vertices[dropped->next].previous = dropped->previous;
    outline_try_next_round(work, dropped->previous);
    outline_try_next_round(work, dropped->next);
    dropped->next = OUTLINE_NO_VERTEX;
    work->states[vertex].skip = vertex + 1;
}

static void outline_simplify_level(outline_simplifier *work, float tolerance)
{
    array_resize(work->due, 0);
    for (int32_t i = 0; i < array_count(work->vertices); i++)
        if (work->vertices[i].next != OUTLINE_NO_VERTEX)
            array_push(work->due, i);

    for (int rounds = 0; rounds < OUTLINE_MOST_ROUNDS && array_count(work->due) > 0; rounds++) {
        int32_t *due = work->due;
        work->round++;
        array_resize(work->due_next, 0);
        for (int32_t i = 0; i < array_count(due); i++)
            if (work->states[due[i]].round != work->round && outline_may_drop(work, due[i], tolerance))
                outline_drop_vertex(work, due[i]);
        work->due = work->due_next;
        work->due_next = due;
    }
}

static graze_status outline_simplify_all(outline_simplifier *work, memory *heap, float tolerance)
{
    int32_t count = array_count(work->vertices);
    GRAZE_TRY(array_reserve(heap, work->states, count + 1));
    GRAZE_TRY(array_reserve(heap, work->due, count));
    GRAZE_TRY(array_reserve(heap, work->due_next, count));
    for (int32_t i = 0; i < count; i++)
        work->states[i] = (outline_vertex_state){work->vertices[i].next, i, 0};
    work->states[count] = (outline_vertex_state){OUTLINE_NO_VERTEX, count, 0};

    float level = tolerance;
    while (level / 2 >= OUTLINE_FINEST_LEVEL)
        level /= 2;
    while (level <= tolerance) {
        outline_simplify_level(work, level);
        level *= 2;
    }
    return GRAZE_OK;
}

graze_status graze_outline_trace_simplify(outline_trace *trace, float tolerance)
{
    if (tolerance < OUTLINE_FINEST_LEVEL)
        return GRAZE_OK;
    outline_simplifier work = {.vertices = trace->vertices, .row_starts = trace->row_starts, .size = trace->size};
    graze_status status = outline_simplify_all(&work, trace->heap, min_float(tolerance, OUTLINE_COARSEST_LEVEL));
    array_release(trace->heap, work.states);
    array_release(trace->heap, work.due);
    array_release(trace->heap, work.due_next);
    return status;
}
