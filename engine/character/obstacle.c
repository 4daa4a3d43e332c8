/* The geometry of one obstacle: a convex core, and a radius around it. */
#include "character/obstacle.h"

/* A side of the character and an edge that were meant to be parallel are one face, or it would stand on a corner. That
 * is if their angle is below this, and the corner between them sticks out by at most so many skins. */
#define FLAT_TANGENT 0x1p-6
#define FLAT_SKINS 0.25

void graze_obstacle_start(obstacle *o, const piece *p, uint32_t slot, const silhouette *shape, obstacle_face *room)
{
    const graze_aabb *own = &shape->hull.bounds;
    graze_aabb met = {box_nearest_point(shape->range, p->bounds.min), box_nearest_point(shape->range, p->bounds.max)};
    o->piece = *p;
    o->slot = slot;
    o->skin = skin_at(shape, box_magnitude(met)) + SKIN_OF_PIECE * box_magnitude(p->bounds);
    o->padding = shape->thickness < THIN_CHARACTER * o->skin ? THIN_PADDING * o->skin : 0;
    o->radius = (double)p->radius + shape->hull.radius + o->padding;
    double margin = o->padding + CLEAR_SKINS * o->skin;
    o->low = vec_sub(vec_between(own->max, p->bounds.min), (vec){margin, margin});
    o->high = vec_add(vec_between(own->min, p->bounds.max), (vec){margin, margin});
    o->face_count = -1;
    o->last_position.x = DBL_MAX;
    o->faces = room;
}

GRAZE_INLINE vec outward_normal(vec edge)
{
    if (edge.x == 0)
        return (vec){edge.y > 0 ? 1 : -1, 0};
    if (edge.y == 0)
        return (vec){0, edge.x > 0 ? -1 : 1};
    return vec_scale(vec_right(edge), 1 / vec_length(edge));
}

/* From the first vertex in point order, edges first go on in that order and then come back. */
GRAZE_INLINE bool goes_on(vec edge)
{
    return edge.x > 0 || (edge.x == 0 && edge.y > 0);
}

/* A side of the character and an edge of the piece that are parallel, but for rounding, make one face. */
static GRAZE_NOINLINE void join_flat_faces(obstacle *o)
{
    obstacle_face *faces = o->faces;
    const double most = FLAT_SKINS * o->skin;
    int32_t kept = 0;
    for (int32_t k = 0; k < o->face_count; k++) {
        obstacle_face face = faces[k];
        if (k + 1 < o->face_count && face.is_edge != faces[k + 1].is_edge) {
            vec before = vec_sub(faces[k + 1].corner, face.corner);
            vec after = vec_sub(faces[next_vertex(k + 1, o->face_count)].corner, faces[k + 1].corner),
                both = vec_add(before, after);
            double bend = fabs(vec_cross(before, after));
            if (bend < FLAT_TANGENT * vec_dot(before, after) && bend <= most * vec_length(both)) {
                face.normal = outward_normal(both);
                face.is_edge = true;
                k++;
            }
        }
        faces[kept++] = face;
    }
    o->face_count = kept;
}

/* Going round a polygon, an edge at a time. */
typedef struct edge_cursor {
    const piece *piece;
    int32_t vertex, left;
    vec from, edge;
} edge_cursor;

GRAZE_INLINE edge_cursor cursor_at(const piece *p, int32_t vertex)
{
    return (edge_cursor){p, vertex, piece_edge_count(p), vec_of(piece_point(p, vertex)), piece_edge(p, vertex)};
}

GRAZE_INLINE void cursor_advance(edge_cursor *c)
{
    const int32_t left = c->left - 1;
    *c = cursor_at(c->piece, next_vertex(c->vertex, c->piece->count));
    c->left = left;
}

/* It merges the edges of the piece and of the mirrored hull by their angle. The two in hand are at most half a turn
 * apart. */
void graze_obstacle_build(obstacle *o, const silhouette *shape)
{
    const piece p = o->piece, hull = shape->hull;
    edge_cursor a = cursor_at(&p, hull.count > 1 ? end_vertex(&p, false) : 0), b = cursor_at(&hull, shape->last_vertex);
    obstacle_face *face = o->faces;
    *face = (obstacle_face){vec_sub(a.from, b.from), {0, 0}, 0, 0, false};
    bool may_be_flat = false;
    for (; a.left + b.left > 0; face++) {
        bool takes_a = a.left > 0, takes_b = b.left > 0;
        if (takes_a && takes_b) {
            const double bend = vec_cross(b.edge, a.edge), along = -vec_dot(a.edge, b.edge);
            if (bend != 0) {
                may_be_flat |= fabs(bend) < FLAT_TANGENT * along;
                takes_a = bend > 0;
                takes_b = !takes_a;
            } else if (along < 0) {
                takes_a = goes_on(a.edge);
                takes_b = !takes_a;
            }
        }
        face->corner = vec_sub(a.from, b.from);
        face->normal = outward_normal(takes_a ? a.edge : vec_negate(b.edge));
        face->piece_vertex = (uint8_t)a.vertex;
        face->hull_vertex = (uint8_t)b.vertex;
        face->is_edge = takes_a;
        if (takes_a)
            cursor_advance(&a);
        if (takes_b)
            cursor_advance(&b);
    }
    o->face_count = (int32_t)(face - o->faces);
    if (may_be_flat)
        join_flat_faces(o);
}

GRAZE_INLINE double height_over(const obstacle_face *face, vec position)
{
    return vec_dot(face->normal, vec_sub(position, face->corner));
}

/* How far along a face a position is, from a corner. */
GRAZE_INLINE double place_along(const obstacle_face *face, vec corner, vec position)
{
    return vec_cross(face->normal, vec_sub(position, corner));
}

GRAZE_INLINE void measure_from_corner(obstacle *o, int32_t face, vec position)
{
    obstacle_gap *out = &o->last_gap;
    vec arm = vec_sub(position, o->faces[face].corner);
    double distance = vec_length(arm);
    out->gap = distance - o->radius;
    out->face = face;
    out->is_round = true;
    /* A point on the very corner leaves it between the two faces, so that it does not take a seam for a way out. */
    if (distance > 0)
        out->normal = vec_scale(arm, 1 / distance);
    else
        out->normal =
            vec_unit(vec_add(o->faces[previous_vertex(face, obstacle_corner_count(o))].normal, o->faces[face].normal));
}

void graze_obstacle_measure(obstacle *o)
{
    const vec position = o->last_position;
    int32_t best = 0, corner = o->face_count == 0 ? 0 : -1;
    double most = -DBL_MAX;
    for (int32_t k = 0; k < o->face_count; k++) {
        double height = height_over(&o->faces[k], position);
        best = height > most ? k : best;
        most = max_double(height, most);
    }
    const obstacle_face *face = &o->faces[best];
    if (o->radius > 0 && (most >= 0 || o->face_count == 2)) {
        int32_t next = next_vertex(best, o->face_count);
        double from_start = place_along(face, face->corner, position);
        double from_end = place_along(face, o->faces[next].corner, position);
        if (from_start < 0 || (from_start == 0 && most == 0))
            corner = best;
        else if (from_end > 0 || (from_end == 0 && most == 0))
            corner = next;
    }
    if (corner >= 0)
        measure_from_corner(o, corner, position);
    else
        o->last_gap = (obstacle_gap){face->normal, most - o->radius, best, false};
}

static contact_plane plane_of_face(const obstacle_face *face)
{
    return (contact_plane){face->normal, PARALLEL_SINE, face->is_edge, false, true, false};
}

static contact_plane plane_of_arc(const obstacle *o, const obstacle_gap *nearest)
{
    double passing = o->radius - GRAZING_SKINS * o->skin, distance = o->radius + nearest->gap;
    double leeway =
        passing > 0 && distance > passing ? sqrt((distance - passing) * (distance + passing)) / distance : 0;
    return (contact_plane){nearest->normal, max_double(leeway, PARALLEL_SINE), false, true, true, false};
}

void graze_obstacle_planes(const obstacle *o, vec position, const obstacle_gap *nearest, plane_set *out)
{
    out->items[0] = nearest->is_round ? plane_of_arc(o, nearest) : plane_of_face(&o->faces[nearest->face]);
    out->count = 1;
    int32_t left = o->face_count - !nearest->is_round;
    double least = o->radius - o->skin;
    int32_t face = nearest->is_round ? nearest->face : next_vertex(nearest->face, o->face_count);
    for (int32_t i = 0; i < PLANES_A_SIDE && left > 0 && height_over(&o->faces[face], position) >= least; i++) {
        out->items[out->count++] = plane_of_face(&o->faces[face]);
        face = next_vertex(face, o->face_count);
        left--;
    }
    face = previous_vertex(nearest->face, o->face_count);
    for (int32_t i = 0; i < PLANES_A_SIDE && left > 0 && height_over(&o->faces[face], position) >= least; i++) {
        out->items[out->count++] = plane_of_face(&o->faces[face]);
        face = previous_vertex(face, o->face_count);
        left--;
    }
}

/* For a line that crosses no flat side. */
static obstacle_entry entry_on_arcs(const obstacle *o, vec from, vec direction)
{
    obstacle_entry first = {DBL_MAX, -1};
    for (int32_t k = 0; k < obstacle_corner_count(o); k++) {
        vec arm = vec_sub(o->faces[k].corner, from);
        double aside = vec_cross(direction, arm), squared = (o->radius - aside) * (o->radius + aside);
        if (squared >= 0)
            first.distance = min_double(first.distance, vec_dot(direction, arm) - sqrt(squared));
    }
    return first;
}

obstacle_entry graze_obstacle_entry(const obstacle *o, vec from, vec direction)
{
    double first_side = vec_cross(direction, vec_sub(o->faces[0].corner, from));
    double side = first_side, leftmost = side, rightmost = side;
    int32_t crossed = -1;
    /* The faces that look toward the line's start go from its left to its right. */
    for (int32_t k = 0; k < o->face_count; k++) {
        double next = k + 1 < o->face_count ? vec_cross(direction, vec_sub(o->faces[k + 1].corner, from)) : first_side;
        double shift = o->radius * vec_cross(direction, o->faces[k].normal);
        if (side + shift >= 0 && next + shift < 0 && vec_dot(direction, o->faces[k].normal) < 0)
            crossed = k;
        leftmost = max_double(leftmost, next);
        rightmost = min_double(rightmost, next);
        side = next;
    }
    if (min_double(leftmost, -rightmost) + o->radius <= GRAZING_SKINS * o->skin)
        return (obstacle_entry){DBL_MAX, -1};
    if (crossed < 0)
        return entry_on_arcs(o, from, direction);
    const obstacle_face *face = &o->faces[crossed];
    return (obstacle_entry){(o->radius - height_over(face, from)) / vec_dot(direction, face->normal), crossed};
}

vec graze_obstacle_point(const obstacle *o, const silhouette *shape, vec position, const obstacle_gap *nearest,
                         double *width)
{
    const obstacle_face *face = &o->faces[nearest->face];
    vec point = vec_of(piece_point(&o->piece, face->piece_vertex));
    *width = 0;
    if (!nearest->is_round && face->is_edge) {
        const obstacle_face *next = &o->faces[next_vertex(nearest->face, o->face_count)];
        double length = place_along(face, point, vec_of(piece_point(&o->piece, next->piece_vertex)));
        double to = place_along(face, point, vec_add(position, vec_of(piece_point(&shape->hull, face->hull_vertex))));
        double from = place_along(face, point, vec_add(position, vec_of(piece_point(&shape->hull, next->hull_vertex))));
        from = clamp_double(from, 0, length);
        to = clamp_double(to, 0, length);
        *width = to - from;
        point = vec_along(point, vec_right(face->normal), -(from + to) / 2);
    }
    return vec_along(point, nearest->normal, o->piece.radius);
}
