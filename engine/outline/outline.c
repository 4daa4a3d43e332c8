/* The cutter, from the top: check each ring alone, triangulate what they cover together, flip the triangles
 * toward Delaunay, and merge them. Each step takes O(n log n) time at most. */
#include "outline/outline.h"

#include "base/check.h"
#include "outline/contours.h"
#include "outline/mesh.h"

static graze_status outline_check_input(const graze_vec2 *points, const int32_t *ring_sizes, int32_t ring_count,
                                        graze_fault *fault)
{
    GRAZE_REQUIRE(points && ring_sizes && ring_count > 0);
    int32_t count = 0;
    for (int32_t contour = 0; contour < ring_count; contour++) {
        GRAZE_REQUIRE(ring_sizes[contour] >= 0);
        if (ring_sizes[contour] > GRAZE_MAX_OUTLINE_POINTS - count)
            return GRAZE_ERROR_OUT_OF_RANGE;
        count += ring_sizes[contour];
    }
    for (int32_t i = 0; i < count; i++)
        GRAZE_TRY(blame(check_point(points[i]), fault, i, points[i]));
    return GRAZE_OK;
}

static graze_status outline_read_contours(const int32_t *ring_sizes, int32_t ring_count, outline_sweep *sweep,
                                          outline_contours *contours)
{
    for (int32_t contour = 0, first = 0; contour < ring_count; first += ring_sizes[contour++]) {
        GRAZE_TRY(graze_outline_contours_add(contours, sweep, first, ring_sizes[contour]));
        GRAZE_REQUIRE(array_count(contours->starts) > 0); /* the outer ring has area */
    }
    return GRAZE_OK;
}

static graze_status outline_triangulate(const outline_contours *contours, outline_sweep *sweep, outline_mesh *mesh)
{
    const outline_segment *boundary = contours->boundary.items;
    array_resize(sweep->segments.items, 0);
    GRAZE_TRY(graze_outline_segments_append(&sweep->segments, sweep->heap, boundary, array_count(boundary), 1));
    if (!contours->is_lone)
        GRAZE_TRY(graze_outline_segments_cancel(&sweep->segments, sweep->heap));
    GRAZE_REQUIRE(array_count(sweep->segments.items) > 0); /* the holes leave some of it */

    int32_t wrong;
    graze_status status = graze_outline_mesh_triangulate(mesh, sweep, &wrong);
    return wrong == OUTLINE_NO_SEGMENT ? status : graze_outline_contours_blame(contours, sweep, wrong);
}

/* Most outlines are one ring whose edges do not overlap, and looking for overlaps would take a third of their
 * time. SELF_CROSSING if this ring needs a closer look. */
static graze_status outline_triangulate_simple(const graze_vec2 *points, int32_t count, outline_sweep *sweep,
                                               outline_mesh *mesh)
{
    GRAZE_TRY(graze_outline_segments_of_contour(&sweep->segments, sweep->heap, points, 0, count));
    outline_segment *segments = sweep->segments.items;
    GRAZE_REQUIRE(array_count(segments) > 0);
    int32_t winding = graze_outline_segments_winding(segments), wrong;
    for (int32_t i = 0; i < array_count(segments); i++)
        segments[i].weight *= winding;
    return graze_outline_mesh_triangulate(mesh, sweep, &wrong);
}

static graze_status outline_triangulate_rings(const graze_vec2 *points, const int32_t *ring_sizes, int32_t ring_count,
                                              outline_sweep *sweep, outline_mesh *mesh)
{
    outline_contours contours = {.points = points, .is_lone = ring_count == 1};
    graze_status status = outline_read_contours(ring_sizes, ring_count, sweep, &contours);
    if (status == GRAZE_OK)
        status = outline_triangulate(&contours, sweep, mesh);
    graze_outline_contours_release(&contours, sweep->heap);
    return status;
}

graze_status graze_outline_cut(const graze_vec2 *points, const int32_t *ring_sizes, int32_t ring_count, memory *heap,
                               outline_pieces *out, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(heap && out);
    GRAZE_TRY(outline_check_input(points, ring_sizes, ring_count, fault));

    outline_sweep sweep = {.heap = heap};
    outline_mesh mesh = {.heap = heap};
    graze_status status = GRAZE_ERROR_SELF_CROSSING;
    if (ring_count == 1)
        status = outline_triangulate_simple(points, ring_sizes[0], &sweep, &mesh);
    if (status == GRAZE_ERROR_SELF_CROSSING) {
        sweep.fault = fault;
        status = outline_triangulate_rings(points, ring_sizes, ring_count, &sweep, &mesh);
    }
    graze_outline_sweep_release(&sweep);

    if (status == GRAZE_OK)
        status = graze_outline_mesh_to_pieces(&mesh, out);
    graze_outline_mesh_release(&mesh);
    return status;
}
