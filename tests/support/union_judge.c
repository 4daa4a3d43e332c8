/* Each promise about the contacts of compounds and tile maps, as a check against the reference. */
#include "support/union_judge.h"

#include <math.h>
#include <stdio.h>

enum { LENGTH_STEPS = 8, POINT_STEPS = 16, SAMPLES_ALONG_AN_EDGE = 97 };

#define REQUIRE(fact)                                                                                                  \
    do {                                                                                                               \
        if (!(fact))                                                                                                   \
            return #fact;                                                                                              \
    } while (0)

static double union_extent(const piece_union *u)
{
    double largest = 0;
    for (const union_piece *p = u->pieces; p < u->pieces + u->count; p++)
        largest =
            fmax(largest, fmaxf(fmaxf(-p->bounds.min.x, p->bounds.max.x), fmaxf(-p->bounds.min.y, p->bounds.max.y)));
    return largest;
}

union_case union_case_of(const piece_union *a, const piece_union *b)
{
    return (union_case){a, b, union_relation(a, b), .step = float_step(fmax(union_extent(a), union_extent(b)))};
}

static double distance_to_union(graze_vec2 point, const piece_union *u)
{
    union_piece dot = {0, {point, point}, solid_point(point)};
    return union_distance(&(piece_union){&dot, 1}, u);
}

static const char *judge_manifold(const graze_manifold *m)
{
    REQUIRE(fabs(hypot((double)m->normal.x, m->normal.y) - 1) <= 0x1p-21);
    REQUIRE((m->depth > 0) - (m->depth < 0) == (int)m->relation - GRAZE_TOUCHING);
    REQUIRE(m->point_count == 1 || m->point_count == 2);
    REQUIRE(m->point_count == 1 || (m->points[0].id != m->points[1].id && m->points[0].depth >= m->points[1].depth));
    return NULL;
}

const char *judge_union_pair(const union_case *c, placed a, placed b)
{
    graze_relation relation;
    graze_manifold manifold;
    graze_gap gap;
    REQUIRE(graze_relate(a.shape, a.at, b.shape, b.at, &relation) == GRAZE_OK && relation == c->relation);
    REQUIRE(graze_collide(a.shape, a.at, b.shape, b.at, &manifold) == GRAZE_OK && manifold.relation == c->relation);
    REQUIRE(graze_distance(a.shape, a.at, b.shape, b.at, &gap) == GRAZE_OK && gap.relation == c->relation);
    REQUIRE((gap.distance > 0) == (c->relation == GRAZE_SEPARATE));
    if (c->relation != GRAZE_SEPARATE)
        return judge_manifold(&manifold);
    REQUIRE(manifold.point_count == 0 && manifold.depth == 0);
    REQUIRE(fabs(gap.distance - union_distance(c->a, c->b)) <= LENGTH_STEPS * c->step);
    REQUIRE(distance_to_union(gap.point_a, c->a) <= LENGTH_STEPS * c->step);
    REQUIRE(distance_to_union(gap.point_b, c->b) <= LENGTH_STEPS * c->step);
    return NULL;
}

/* In double, which will do for a point that is well off the surface. */
static bool is_inside(const piece_union *u, double x, double y)
{
    for (const union_piece *p = u->pieces; p < u->pieces + u->count; p++) {
        bool inside = p->body.count > 2 && x >= p->bounds.min.x && x <= p->bounds.max.x;
        for (int32_t i = 0; inside && i < p->body.count; i++) {
            graze_vec2 from = p->body.points[i], to = p->body.points[(i + 1) % p->body.count];
            inside = ((double)to.x - from.x) * (y - from.y) >= ((double)to.y - from.y) * (x - from.x);
        }
        if (inside)
            return true;
    }
    return false;
}

/* Whether there is open space along `normal` from somewhere between two points. */
static bool is_exposed(const union_case *c, graze_vec2 from, graze_vec2 to, graze_vec2 normal)
{
    for (int32_t i = 0; i < SAMPLES_ALONG_AN_EDGE; i++) {
        double along = (i + 0.5) / SAMPLES_ALONG_AN_EDGE;
        if (!is_inside(c->a, from.x + along * ((double)to.x - from.x) + c->surface_probe * normal.x,
                       from.y + along * ((double)to.y - from.y) + c->surface_probe * normal.y))
            return true;
    }
    return false;
}

static graze_vec2 edge_normal(graze_vec2 from, graze_vec2 to)
{
    float length = hypotf(to.x - from.x, to.y - from.y);
    return (graze_vec2){(to.y - from.y) / length, (from.x - to.x) / length};
}

static bool edge_faces(const solid *s, int32_t edge, graze_vec2 normal)
{
    graze_vec2 own = edge_normal(s->points[edge], s->points[(edge + 1) % s->count]);
    return hypotf(own.x - normal.x, own.y - normal.y) < 1e-3f;
}

static bool has_edge_facing(const solid *s, graze_vec2 normal)
{
    for (int32_t i = 0; i < s->count; i++)
        if (edge_faces(s, i, normal))
            return true;
    return false;
}

/* Loosely, since the engine may take an edge that a radius or a margin all but reaches. */
static bool reaches_edge(const union_case *c, const solid *s, graze_vec2 from, graze_vec2 to)
{
    solid edge = {.points = {from, to}, .count = 2};
    return reference_gap(s, &edge).distance <= s->radius / 2 + 1.5 * c->margin + c->surface_probe;
}

/* One with this normal, that this solid reaches. Either may be NULL for any. */
static bool has_exposed_edge(const union_case *c, const solid *s, const graze_vec2 *normal, const solid *reached_by)
{
    for (int32_t i = 0; i < s->count && s->count > 1; i++) {
        graze_vec2 from = s->points[i], to = s->points[(i + 1) % s->count];
        if ((!normal || edge_faces(s, i, *normal)) && is_exposed(c, from, to, edge_normal(from, to)) &&
            (!reached_by || reaches_edge(c, reached_by, from, to)))
            return true;
    }
    return false;
}

static double height_along(graze_vec2 normal, graze_vec2 point)
{
    return (double)normal.x * point.x + (double)normal.y * point.y;
}

static graze_vec2 leading_corner(const solid *s, graze_vec2 normal)
{
    graze_vec2 best = s->points[0];
    for (int32_t i = 1; i < s->count; i++)
        if (height_along(normal, s->points[i]) > height_along(normal, best))
            best = s->points[i];
    return best;
}

static bool is_own_normal(const union_case *c, const solid *a, const solid *b, graze_vec2 normal, true_gap truth)
{
    double overlap = height_along(normal, leading_corner(a, normal)) + a->radius + b->radius -
                     height_along(normal, leading_corner(b, (graze_vec2){-normal.x, -normal.y}));
    return fabs(overlap + truth.distance) <= 2 * LENGTH_STEPS * c->step;
}

/* Whether an edge runs through the corner, and goes on from there exposed and rising along the normal. */
static bool surface_rises_from(const union_case *c, const solid *s, graze_vec2 corner, graze_vec2 normal)
{
    for (int32_t i = 0; i < 2 * s->count; i++) {
        solid edge = {.points = {s->points[i / 2], s->points[(i / 2 + 1) % s->count]}, .count = 2};
        graze_vec2 end = edge.points[i % 2];
        float length = hypotf(end.x - corner.x, end.y - corner.y), step = 16 * (float)c->surface_probe;
        if (length < step || height_along(normal, end) - height_along(normal, corner) < 1e-3 * length ||
            reference_height(corner, &edge) > LENGTH_STEPS * c->step)
            continue;
        graze_vec2 on = {corner.x + (end.x - corner.x) * step / length, corner.y + (end.y - corner.y) * step / length};
        if (is_exposed(c, on, on, edge_normal(edge.points[0], edge.points[1])))
            return true;
    }
    return false;
}

/* It is the normal of an exposed edge, the piece's or one that b reaches, or else the pieces' own at a corner where the
 * surface is highest. */
static bool leads_out(const union_case *c, const union_piece *a, const union_piece *b, graze_vec2 normal, bool is_own)
{
    graze_vec2 corner = leading_corner(&a->body, normal);
    bool is_peak = is_own && !has_edge_facing(&a->body, normal);
    for (const union_piece *near = c->a->pieces; near < c->a->pieces + c->a->count; near++) {
        if (has_exposed_edge(c, &near->body, &normal, near == a ? NULL : &b->body))
            return true;
        is_peak = is_peak && (union_bounds_gap(a, near) > 0 || !surface_rises_from(c, &near->body, corner, normal));
    }
    return is_peak;
}

static const char *judge_contact(const union_case *c, const graze_contact *contact, const union_piece *a,
                                 const union_piece *b, true_gap truth)
{
    const graze_manifold *m = &contact->manifold;
    /* The reference says whether the shapes overlap, but not which pieces are caught. The strongest is checked below.
     */
    bool may_be_caught = truth.relation == GRAZE_TOUCHING && c->relation == GRAZE_OVERLAPPING;
    REQUIRE(m->relation == truth.relation || (may_be_caught && m->relation == GRAZE_OVERLAPPING));
    REQUIRE(!(contact->flags & GRAZE_CONTACT_NEAR) == (truth.relation != GRAZE_SEPARATE));
    REQUIRE(truth.relation != GRAZE_SEPARATE || fabs(m->depth + truth.distance) <= LENGTH_STEPS * c->step);
    double reach = fmax(fabs(truth.distance), fabsf(m->depth)) + c->margin + POINT_STEPS * c->step;
    bool is_own = is_own_normal(c, &a->body, &b->body, m->normal, truth) &&
                  fabs(m->depth + truth.distance) <= LENGTH_STEPS * c->step;
    if (is_own && fabs(truth.distance) > LENGTH_STEPS * c->step) {
        REQUIRE(reference_height(m->points[0].point, &a->body) <= reach);
        REQUIRE(reference_height(m->points[0].point, &b->body) <= reach);
    }
    if (contact->flags & GRAZE_CONTACT_BURIED) {
        REQUIRE(is_own);
        REQUIRE(c->surface_probe == 0 || !has_exposed_edge(c, &a->body, NULL, NULL));
    } else {
        REQUIRE(c->surface_probe == 0 || leads_out(c, a, b, m->normal, is_own));
    }
    return judge_manifold(m);
}

typedef struct contact_reader {
    const graze_contact *next, *end;
    graze_relation strongest;
} contact_reader;

static const char *judge_pieces(const union_case *c, contact_reader *list, const union_piece *a, const union_piece *b)
{
    if (union_bounds_gap(a, b) > c->margin)
        return NULL;
    true_gap truth = reference_gap(&a->body, &b->body);
    if (truth.relation == GRAZE_SEPARATE && (c->margin == 0 || truth.distance > c->margin))
        return NULL;
    bool is_listed = list->next < list->end && list->next->piece_a == a->index && list->next->piece_b == b->index;
    REQUIRE(is_listed);
    const graze_contact *contact = list->next++;
    if (contact->manifold.relation > list->strongest)
        list->strongest = contact->manifold.relation;
    const char *wrong = judge_contact(c, contact, a, b, truth);
    if (wrong)
        (void)fprintf(stderr,
                      "pieces %d and %d: flags %u, relation %d, normal {%.9g, %.9g}, depth %.9g at {%.9g, %.9g}\n",
                      a->index, b->index, contact->flags, (int)contact->manifold.relation, contact->manifold.normal.x,
                      contact->manifold.normal.y, contact->manifold.depth, contact->manifold.points[0].point.x,
                      contact->manifold.points[0].point.y);
    return wrong;
}

/* The pieces from `first` on that share its index. */
static int32_t part_count(const piece_union *u, int32_t first)
{
    int32_t count = 1;
    while (first + count < u->count && u->pieces[first + count].index == u->pieces[first].index)
        count++;
    return count;
}

const char *judge_union_contacts(const union_case *c, const graze_contact *contacts, int32_t count)
{
    contact_reader list = {contacts, count > 0 ? contacts + count : contacts, GRAZE_SEPARATE};
    const char *wrong = NULL;
    for (int32_t a = 0; a < c->a->count; a += part_count(c->a, a)) {
        for (int32_t b = 0; b < c->b->count; b += part_count(c->b, b)) {
            int32_t parts_a = part_count(c->a, a), parts_b = part_count(c->b, b);
            for (int32_t i = 0; !wrong && i < parts_a * parts_b; i++)
                wrong = judge_pieces(c, &list, &c->a->pieces[a + i / parts_b], &c->b->pieces[b + i % parts_b]);
        }
    }
    if (wrong)
        return wrong;
    REQUIRE(list.next == list.end);
    REQUIRE(list.strongest == c->relation);
    return NULL;
}

static void print_near_pieces(const char *name, const piece_union *own, const piece_union *other, double range)
{
    for (const union_piece *p = own->pieces; p < own->pieces + own->count; p++) {
        bool is_near = false;
        for (const union_piece *q = other->pieces; q < other->pieces + other->count; q++)
            is_near |= union_bounds_gap(p, q) <= range;
        if (!is_near)
            continue;
        (void)fprintf(stderr, "%s, piece %d: radius %.9g", name, p->index, p->body.radius);
        for (int32_t i = 0; i < p->body.count; i++)
            (void)fprintf(stderr, ", {%.9g, %.9g}", p->body.points[i].x, p->body.points[i].y);
        (void)fputc('\n', stderr);
    }
}

void print_union_case(const union_case *c)
{
    double range = union_distance(c->a, c->b) + c->margin;
    (void)fprintf(stderr, "relation %d, margin %.9g\n", (int)c->relation, c->margin);
    print_near_pieces("a", c->a, c->b, range);
    print_near_pieces("b", c->b, c->a, range);
}
