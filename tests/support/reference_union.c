/* Whether a small move parts two shapes is found by making one, in every direction that could. */
#include "support/reference_union.h"

#include "support/reference_region.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PAIRS_AT_A_POINT = 256 };

static void *resized(void *block, size_t size)
{
    void *moved = realloc(block, size);
    if (!moved)
        abort();
    return moved;
}

static void add_piece(piece_union *u, int32_t index, placed convex)
{
    if ((u->count & (u->count - 1)) == 0)
        u->pieces = resized(u->pieces, (size_t)(2 * u->count + 1) * sizeof *u->pieces);
    union_piece *p = &u->pieces[u->count++];
    solid s = solid_of(convex);
    *p = (union_piece){index, {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, {.radius = s.radius}};
    p->body.count = reference_hull(s.points, s.count, p->body.points);
    float reach = p->body.radius + 4 * (float)float_step(solid_extent(&p->body));
    for (const graze_vec2 *v = p->body.points; v < p->body.points + p->body.count; v++) {
        p->bounds.min = (graze_vec2){fminf(p->bounds.min.x, v->x - reach), fminf(p->bounds.min.y, v->y - reach)};
        p->bounds.max = (graze_vec2){fmaxf(p->bounds.max.x, v->x + reach), fmaxf(p->bounds.max.y, v->y + reach)};
    }
}

/* False past the last. */
static bool part_of(graze_shape shape, int32_t index, graze_shape *out)
{
    *out = shape;
    if (shape.kind != GRAZE_SHAPE_COMPOUND)
        return index == 0;
    if (graze_compound_piece(shape.compound, index, out) != GRAZE_OK)
        return false;
    out->offset = shape.offset;
    out->radius += shape.radius;
    return true;
}

piece_union union_of_shape(placed any)
{
    piece_union u = {NULL, 0};
    graze_shape part;
    for (int32_t i = 0; part_of(any.shape, i, &part); i++)
        add_piece(&u, i, (placed){part, any.at});
    return u;
}

static void add_tile_part(piece_union *u, const graze_tiles_def *tiles, int32_t tile, placed part)
{
    solid s = solid_of((placed){part.shape, {{0, 0}, {1, 0}, {1, 1}}});
    int32_t flips = tiles->flips ? tiles->flips[tile] : 0, column = tile % tiles->columns, row = tile / tiles->columns;
    for (graze_vec2 *v = s.points; v < s.points + s.count; v++) {
        if (flips & GRAZE_TILE_FLIP_DIAGONAL)
            *v = (graze_vec2){v->y, v->x};
        v->x = ((float)column + (flips & GRAZE_TILE_FLIP_X ? 1 - v->x : v->x)) * tiles->tile_size.x;
        v->y = ((float)row + (flips & GRAZE_TILE_FLIP_Y ? 1 - v->y : v->y)) * tiles->tile_size.y;
    }
    part.shape = graze_rounded(graze_polygon(s.points, s.count), s.radius * tiles->tile_size.x);
    add_piece(u, tile, part);
}

piece_union union_of_tiles(const graze_tiles_def *tiles, graze_transform at)
{
    piece_union u = {NULL, 0};
    graze_shape part;
    for (int32_t tile = 0; tile < tiles->columns * tiles->rows; tile++)
        for (int32_t i = 0; tiles->ids[tile] != 0 && part_of(tiles->kinds[tiles->ids[tile] - 1].shape, i, &part); i++)
            add_tile_part(&u, tiles, tile, (placed){part, at});
    return u;
}

void union_release(piece_union *u)
{
    free(u->pieces);
    *u = (piece_union){NULL, 0};
}

double union_bounds_gap(const union_piece *a, const union_piece *b)
{
    double x = fmax((double)a->bounds.min.x - b->bounds.max.x, (double)b->bounds.min.x - a->bounds.max.x);
    double y = fmax((double)a->bounds.min.y - b->bounds.max.y, (double)b->bounds.min.y - a->bounds.max.y);
    return fmax(fmax(x, y), 0);
}

/* Two pieces that touch. */
typedef struct touch {
    const solid *a, *b;
    region differences; /* b - a, magnified */
    mpz_t radius;
} touch;

/* All coordinates are whole multiples of a unit, and below 2^bits of those. */
typedef struct number_range {
    int unit_exponent, bits;
} number_range;

static void widen_range(int *lowest, int *highest, float value)
{
    if (value == 0)
        return;
    int exponent = ilogbf(value);
    *highest = exponent > *highest ? exponent : *highest;
    while (fmod(value, ldexp(1, exponent)) != 0)
        exponent--;
    *lowest = exponent < *lowest ? exponent : *lowest;
}

static number_range range_of(const touch *touches, int32_t count)
{
    int lowest = 0, highest = 0;
    for (int32_t i = 0; i < 2 * count; i++) {
        const solid *s = i % 2 ? touches[i / 2].a : touches[i / 2].b;
        widen_range(&lowest, &highest, s->radius);
        for (int32_t k = 0; k < s->count; k++) {
            widen_range(&lowest, &highest, s->points[k].x);
            widen_range(&lowest, &highest, s->points[k].y);
        }
    }
    return (number_range){lowest, highest - lowest + 4};
}

/* A move of 2^-this of an edge is shorter than any distance that is not zero between numbers of that range. */
static mp_bitcnt_t instant_bits(number_range range)
{
    return 5 * (mp_bitcnt_t)range.bits;
}

static void set_magnified_difference(mpz_t out, float to, float from, number_range range)
{
    mpz_t other;
    mpz_init_set_d(other, ldexp(from, -range.unit_exponent));
    mpz_set_d(out, ldexp(to, -range.unit_exponent));
    mpz_sub(out, out, other);
    mpz_mul_2exp(out, out, 3 * instant_bits(range));
    mpz_clear(other);
}

static void magnify(touch *t, number_range range)
{
    t->differences = region_create(t->a->count * t->b->count);
    for (int32_t i = 0; i < t->differences.count; i++) {
        graze_vec2 from = t->a->points[i / t->b->count], to = t->b->points[i % t->b->count];
        set_magnified_difference(t->differences.points[i].x, to.x, from.x, range);
        set_magnified_difference(t->differences.points[i].y, to.y, from.y, range);
    }
    region_wrap(&t->differences);
    mpz_init(t->radius);
    set_magnified_difference(t->radius, t->a->radius, -t->b->radius, range);
}

static bool move_parts_all(const touch *touches, int32_t count, const whole_point *move)
{
    bool parts = true;
    for (int32_t i = 0; parts && i < count; i++) {
        clearance c;
        region_clearance(&touches[i].differences, move, &c);
        parts = clearance_compare(&c, touches[i].radius) > 0;
        mpq_clear(c.squared);
    }
    return parts;
}

/* Tries an instant along the direction and against it, each with far less than a curve would bend to either side. */
static bool is_way_out(const touch *touches, int32_t count, const whole_point *direction, number_range range)
{
    whole_point move, aside;
    mpz_inits(move.x, move.y, aside.x, aside.y, NULL);
    mpz_tdiv_q_2exp(aside.x, direction->y, 3 * instant_bits(range));
    mpz_tdiv_q_2exp(aside.y, direction->x, 3 * instant_bits(range));
    mpz_neg(aside.y, aside.y);
    bool found = false;
    for (int way = 0; !found && way < 4; way++) {
        mpz_tdiv_q_2exp(move.x, direction->x, instant_bits(range));
        mpz_tdiv_q_2exp(move.y, direction->y, instant_bits(range));
        (way & 1 ? mpz_add : mpz_sub)(move.x, move.x, aside.x);
        (way & 1 ? mpz_add : mpz_sub)(move.y, move.y, aside.y);
        mpz_mul_si(move.x, move.x, way & 2 ? -1 : 1);
        mpz_mul_si(move.y, move.y, way & 2 ? -1 : 1);
        found = move_parts_all(touches, count, &move);
    }
    mpz_clears(move.x, move.y, aside.x, aside.y, NULL);
    return found;
}

/* A way out, if there is one, runs beside an edge of some difference, or beside the tangent at a round corner. */
static bool has_way_out_beside(const touch *touches, int32_t count, const touch *t, number_range range)
{
    whole_point direction;
    mpz_inits(direction.x, direction.y, NULL);
    const region *r = &t->differences;
    bool found = false;
    for (int32_t i = 0; !found && i < r->corner_count; i++) {
        const whole_point *corner = r->corners[i], *next = r->corners[(i + 1) % r->corner_count];
        mpz_sub(direction.x, next->x, corner->x);
        mpz_sub(direction.y, next->y, corner->y);
        if (r->corner_count == 1)
            mpz_setbit(direction.x, 3 * instant_bits(range));
        found = is_way_out(touches, count, &direction, range);
        mpz_neg(direction.x, corner->y);
        mpz_set(direction.y, corner->x);
        found = found || (mpz_sgn(t->radius) > 0 && is_way_out(touches, count, &direction, range));
    }
    mpz_clears(direction.x, direction.y, NULL);
    return found;
}

static bool has_way_out(touch *touches, int32_t count)
{
    number_range range = range_of(touches, count);
    for (int32_t i = 0; i < count; i++)
        magnify(&touches[i], range);
    bool found = false;
    for (int32_t i = 0; !found && i < count; i++)
        found = has_way_out_beside(touches, count, &touches[i], range);
    for (int32_t i = 0; i < count; i++) {
        region_destroy(&touches[i].differences);
        mpz_clear(touches[i].radius);
    }
    return found;
}

static bool is_caught_at(const touch *touches, int32_t count, const solid *point)
{
    touch here[MOST_PAIRS_AT_A_POINT];
    int32_t found = 0;
    bool is_thin = false;
    for (const touch *t = touches; t < touches + count; t++) {
        if (!reference_contains(t->a, point) || !reference_contains(t->b, point))
            continue;
        if (found == MOST_PAIRS_AT_A_POINT)
            abort();
        here[found++] = *t;
        is_thin = is_thin || !hull_has_area(t->a) || !hull_has_area(t->b);
    }
    return found > 1 && is_thin && !has_way_out(here, found);
}

/* Two sharp pieces touch along a stretch that ends in vertices, and the most pieces come together at such ends. */
static bool is_caught_at_a_vertex(const touch *touches, int32_t count, const solid *own, const solid *other)
{
    const graze_vec2 aside[] = {{own->radius, 0}, {0, own->radius}, {-own->radius, 0}, {0, -own->radius}};
    for (int32_t i = 0; i < own->count; i++) {
        solid point = solid_point(own->points[i]);
        for (int32_t k = 0; k < (own->radius > 0 ? 4 : 1); k++) {
            point.shift = aside[k];
            if (reference_contains(other, &point) && is_caught_at(touches, count, &point))
                return true;
        }
    }
    return false;
}

static bool is_caught(const touch *touches, int32_t count)
{
    for (const touch *t = touches; count > 1 && t < touches + count; t++)
        if (is_caught_at_a_vertex(touches, count, t->a, t->b) || is_caught_at_a_vertex(touches, count, t->b, t->a))
            return true;
    return false;
}

graze_relation union_relation(const piece_union *a, const piece_union *b)
{
    touch *touches = NULL;
    int32_t count = 0;
    bool overlaps = false;
    for (const union_piece *p = a->pieces; !overlaps && p < a->pieces + a->count; p++) {
        for (const union_piece *q = b->pieces; !overlaps && q < b->pieces + b->count; q++) {
            graze_relation relation =
                union_bounds_gap(p, q) > 0 ? GRAZE_SEPARATE : reference_gap(&p->body, &q->body).relation;
            overlaps = relation == GRAZE_OVERLAPPING;
            if (relation != GRAZE_TOUCHING)
                continue;
            touches = resized(touches, (size_t)(count + 1) * sizeof *touches);
            touches[count++] = (touch){.a = &p->body, .b = &q->body};
        }
    }
    overlaps = overlaps || is_caught(touches, count);
    free(touches);
    if (overlaps)
        return GRAZE_OVERLAPPING;
    return count > 0 ? GRAZE_TOUCHING : GRAZE_SEPARATE;
}

double union_distance(const piece_union *a, const piece_union *b)
{
    double least = INFINITY;
    for (const union_piece *p = a->pieces; p < a->pieces + a->count; p++)
        for (const union_piece *q = b->pieces; q < b->pieces + b->count; q++)
            if (union_bounds_gap(p, q) < least)
                least = fmin(least, fmax(reference_gap(&p->body, &q->body).distance, 0));
    return least;
}
