/* The cutter, from the top: check each ring alone, triangulate what they cover together, and merge the
 * triangles. Each step takes O(n log n) time at most. */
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

    GRAZE_TRY(graze_outline_sweep_start(sweep));
    GRAZE_TRY(graze_outline_mesh_start(mesh, array_count(sweep->segments.items)));
    while (!outline_sweep_done(sweep)) {
        GRAZE_TRY(graze_outline_sweep_step(sweep));
        for (int32_t i = 0; i < array_count(sweep->leaving); i++) {
            int32_t winding = outline_sweep_winding(sweep, sweep->leaving[i]);
            if (winding != 0 && winding != 1)
                return graze_outline_contours_blame(contours, sweep, sweep->leaving[i]);
        }
        GRAZE_TRY(graze_outline_mesh_extend(mesh, sweep));
    }
    return GRAZE_OK;
}

graze_status graze_outline_cut(const graze_vec2 *points, const int32_t *ring_sizes, int32_t ring_count, memory *heap,
                               outline_pieces *out, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(heap && out);
    GRAZE_TRY(outline_check_input(points, ring_sizes, ring_count, fault));

    outline_sweep sweep = {.heap = heap, .fault = fault};
    outline_contours contours = {.points = points, .is_lone = ring_count == 1};
    outline_mesh mesh = {.heap = heap};
    graze_status status = outline_read_contours(ring_sizes, ring_count, &sweep, &contours);
    if (status == GRAZE_OK)
        status = outline_triangulate(&contours, &sweep, &mesh);
    graze_outline_sweep_release(&sweep);
    graze_outline_contours_release(&contours, heap);

    outline_pieces pieces = {NULL, NULL};
    if (status == GRAZE_OK)
        status = graze_outline_mesh_merge(&mesh, &pieces);
    graze_outline_mesh_release(&mesh);

    if (status == GRAZE_OK) {
        *out = pieces;
    } else {
        array_release(heap, pieces.points);
        array_release(heap, pieces.starts);
    }
    return status;
}
