/* Masks, from the top: trace the pixels, simplify the contours, and then cut them into pieces or hand them out. */
#include "base/check.h"
#include "outline/mesh.h"
#include "outline/trace.h"

static graze_status outline_read_mask(const graze_mask *mask, float tolerance, outline_trace *trace)
{
    GRAZE_REQUIRE(mask && mask->pixels && mask->width >= 0 && mask->height >= 0 && mask->pixel_stride >= 0);
    GRAZE_TRY(check_length(tolerance));
    if (mask->width > GRAZE_MAX_MASK_SIDE || mask->height > GRAZE_MAX_MASK_SIDE)
        return GRAZE_ERROR_OUT_OF_RANGE;
    GRAZE_TRY(graze_outline_trace_mask(trace, mask));
    return graze_outline_trace_simplify(trace, tolerance);
}

static int32_t outline_kept_count(const outline_vertex *vertices)
{
    int32_t count = 0;
    for (int32_t i = 0; i < array_count(vertices); i++)
        count += vertices[i].next != OUTLINE_NO_VERTEX;
    return count;
}

/* Traced edges never overlap or cross, and wind the right way, so they go straight to the sweep. */
static graze_status outline_load_trace(const outline_trace *trace, outline_segments *list)
{
    const outline_vertex *vertices = trace->vertices;
    GRAZE_TRY(array_reserve(trace->heap, list->items, outline_kept_count(vertices)));
    for (int32_t i = 0; i < array_count(vertices); i++)
        if (vertices[i].next != OUTLINE_NO_VERTEX)
            array_push(list->items, outline_segment_of(vertices[i].point, vertices[vertices[i].next].point, i));
    return GRAZE_OK;
}

graze_status graze_outline_cut_mask(const graze_mask *mask, float tolerance, memory *heap, outline_pieces *out)
{
    outline_trace trace = {.heap = heap};
    outline_sweep sweep = {.heap = heap};
    outline_mesh mesh = {.heap = heap};
    graze_status status = outline_read_mask(mask, tolerance, &trace);
    if (status == GRAZE_OK)
        status = outline_load_trace(&trace, &sweep.segments);
    graze_outline_trace_release(&trace);

    int32_t wrong;
    if (status == GRAZE_OK)
        status = graze_outline_mesh_triangulate(&mesh, &sweep, &wrong);
    graze_outline_sweep_release(&sweep);

    if (status == GRAZE_OK)
        status = graze_outline_mesh_to_pieces(&mesh, out);
    graze_outline_mesh_release(&mesh);
    return status;
}

/* What a graze_contours is the start of. */
typedef struct outline_rings {
    graze_contours view;
    memory heap;
    graze_vec2 *points; /* an array */
    int32_t *sizes;     /* an array */
} outline_rings;

/* Uses the trace up. */
static graze_status outline_list_rings(outline_trace *trace, outline_rings *rings)
{
    outline_vertex *vertices = trace->vertices;
    GRAZE_TRY(array_reserve(&rings->heap, rings->points, outline_kept_count(vertices)));
    for (int32_t first = 0; first < array_count(vertices); first++) {
        if (vertices[first].next == OUTLINE_NO_VERTEX)
            continue;
        GRAZE_TRY(array_reserve_more(&rings->heap, rings->sizes, 1));
        int32_t size = 0;
        for (outline_vertex *vertex = &vertices[first]; vertex->next != OUTLINE_NO_VERTEX; size++) {
            int32_t next = vertex->next;
            array_push(rings->points, vertex->point);
            vertex->next = OUTLINE_NO_VERTEX;
            vertex = &vertices[next];
        }
        array_push(rings->sizes, size);
    }
    rings->view = (graze_contours){rings->points, rings->sizes, array_count(rings->points), array_count(rings->sizes)};
    return GRAZE_OK;
}

graze_status graze_contours_from_mask(const graze_mask *mask, float tolerance, const graze_allocator *allocator,
                                      graze_contours **out)
{
    GRAZE_REQUIRE(out);
    memory heap;
    GRAZE_TRY(graze_memory_init(&heap, allocator));
    outline_rings *rings = graze_memory_allocate(&heap, sizeof *rings);
    if (!rings)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    *rings = (outline_rings){.heap = heap};

    outline_trace trace = {.heap = &rings->heap};
    graze_status status = outline_read_mask(mask, tolerance, &trace);
    if (status == GRAZE_OK)
        status = outline_list_rings(&trace, rings);
    graze_outline_trace_release(&trace);
    if (status == GRAZE_OK)
        *out = &rings->view;
    else
        graze_contours_release(&rings->view);
    return status;
}

void graze_contours_release(graze_contours *contours)
{
    outline_rings *rings = (outline_rings *)contours;
    if (!rings)
        return;
    array_release(&rings->heap, rings->points);
    array_release(&rings->heap, rings->sizes);
    graze_memory_release(&rings->heap, rings, sizeof *rings);
}
