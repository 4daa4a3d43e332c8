/* Seeded shapes and pairs. No expression draws two numbers, as compilers would order them differently. */
#include "support/samples.h"

#include <math.h>
#include <stdlib.h>

#define FULL_TURN 6.283185307179586

float floats_away(float value, int32_t count)
{
    for (int32_t i = 0; i < abs(count); i++)
        value = nextafterf(value, count > 0 ? INFINITY : -INFINITY);
    return value;
}

static graze_rotation random_rotation(rng *random)
{
    double angle = FULL_TURN * rng_between(random, 0, 1);
    if (one_in(random, 6))
        angle = ldexp(angle, -rng_below(random, 30));
    double length = one_in(random, 6) ? rng_between(random, 0.9996f, 1.0004f) : 1;
    return (graze_rotation){(float)(length * cos(angle)), (float)(length * sin(angle))};
}

setting random_setting(rng *random)
{
    setting where = {.unit = 1, .frame = {1, 0}, .on_lattice = one_in(random, 2)};
    if (one_in(random, 3))
        where.unit = ldexpf(1, one_in(random, 4) ? -rng_below(random, 149) : rng_below(random, 41) - 20);
    if (where.on_lattice && one_in(random, 4))
        where.frame = random_rotation(random);
    if (one_in(random, 2)) {
        float far = one_in(random, 16) ? 8e8f : fminf(ldexpf(where.unit, rng_below(random, 27)), 8e8f);
        where.center.x = (float)(round((double)rng_between(random, -far, far) / where.unit) * where.unit);
        where.center.y = (float)(round((double)rng_between(random, -far, far) / where.unit) * where.unit);
    }
    return where;
}

static float random_length(rng *random, setting where, int32_t low, int32_t high)
{
    if (where.on_lattice)
        return where.unit * (float)(low + rng_below(random, high - low + 1));
    return where.unit * rng_between(random, (float)low, (float)high);
}

static graze_vec2 local_vector(rng *random, setting where, int32_t units)
{
    float x = random_length(random, where, -units, units);
    return xy(x, random_length(random, where, -units, units));
}

graze_vec2 random_vector(rng *random, setting where, int32_t units)
{
    return reference_vertex((graze_transform){{0, 0}, where.frame, {1, 1}}, local_vector(random, where, units));
}

static float random_factor(rng *random, setting where)
{
    return where.on_lattice ? ldexpf(1, rng_below(random, 3) - 1) : rng_between(random, 0.25f, 2);
}

graze_transform random_transform(rng *random, setting where, bool scale_evenly)
{
    graze_vec2 away = random_vector(random, where, 4);
    graze_transform at = {{where.center.x + away.x, where.center.y + away.y}, where.frame, {1, 1}};
    if (!where.on_lattice && !one_in(random, 4))
        at.rotation = random_rotation(random);
    for (int32_t quarters = one_in(random, 2) ? rng_below(random, 4) : 0; quarters > 0; quarters--)
        at.rotation = (graze_rotation){-at.rotation.sine, at.rotation.cosine};
    if (one_in(random, 3)) {
        at.scale.x = random_factor(random, where);
        at.scale.y = scale_evenly ? at.scale.x : random_factor(random, where);
    }
    at.scale.x *= one_in(random, 5) ? -1.0f : 1.0f;
    at.scale.y *= one_in(random, 5) ? -1.0f : 1.0f;
    return at;
}

static int32_t scattered_hull(rng *random, setting where, graze_vec2 *out)
{
    graze_vec2 scattered[24];
    int32_t count = 3 + rng_below(random, one_in(random, 3) ? 22 : 5);
    for (int32_t i = 0; i < count; i++)
        scattered[i] = local_vector(random, where, 3);
    return reference_hull(scattered, count, out);
}

/* Rounding may dent these, as it does a game's own. */
static int32_t points_on_ellipse(rng *random, setting where, int32_t count, double flatness, graze_vec2 *out)
{
    double tilt = one_in(random, 3) ? 0 : rng_between(random, 0, 7), radius = 3.0 * where.unit;
    for (int32_t i = 0; i < count; i++) {
        double angle = FULL_TURN * (i + (double)rng_between(random, 0, 1)) / count;
        double x = radius * cos(angle), y = radius * flatness * sin(angle);
        out[i] = xy((float)(x * cos(tilt) - y * sin(tilt)), (float)(x * sin(tilt) + y * cos(tilt)));
    }
    return count;
}

static int32_t untidy_hull(rng *random, setting where, graze_vec2 *out)
{
    graze_vec2 corners[24];
    int32_t corner_count = scattered_hull(random, where, corners), count = 0;
    if (one_in(random, 6) && corner_count > 2)
        corner_count = 1 + rng_below(random, 2);
    for (int32_t i = 0; i < corner_count; i++) {
        graze_vec2 here = corners[i], next = corners[(i + 1) % corner_count];
        out[count++] = here;
        if (one_in(random, 3))
            out[count++] = here;
        if (one_in(random, 2))
            out[count++] = xy((here.x + next.x) / 2, (here.y + next.y) / 2);
    }
    if (one_in(random, 2))
        out[count++] = corners[0];
    return count;
}

static graze_shape random_polygon(rng *random, setting where, sample_kind kind, graze_vec2 *points)
{
    int32_t count;
    if (kind == SAMPLE_SLIVER) {
        double flatness = ldexp(1, -4 - rng_below(random, 24));
        count = points_on_ellipse(random, where, 3 + rng_below(random, 8), flatness, points);
    } else if (kind == SAMPLE_MANY_SIDED) {
        /* The reference is slow on the largest, so they are rare. */
        int32_t most = one_in(random, 12) ? GRAZE_MAX_POLYGON_VERTICES : 24;
        count = one_in(random, 4) ? most : 9 + rng_below(random, most - 8);
        points_on_ellipse(random, where, count, rng_between(random, 0.1f, 1), points);
    } else {
        count = (kind == SAMPLE_UNTIDY_POLYGON ? untidy_hull : scattered_hull)(random, where, points);
    }
    for (int32_t i = 0, swaps = one_in(random, 2) ? count / 2 : 0; i < swaps; i++) {
        graze_vec2 first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
    return graze_polygon(points, count);
}

static graze_shape random_core(rng *random, setting where, sample_kind kind, point_store *store)
{
    graze_vec2 a = local_vector(random, where, 3), b = local_vector(random, where, 3);
    float width = random_length(random, where, 1, 3), height = random_length(random, where, 1, 3);
    switch (kind) {
    case SAMPLE_POINT:
    case SAMPLE_CIRCLE:
        return graze_circle(0);
    case SAMPLE_BOX:
    case SAMPLE_ROUNDED_BOX:
        return graze_box(width, one_in(random, 8) ? ldexpf(height, -rng_below(random, 26)) : height);
    case SAMPLE_FLAT_BOX:
        return one_in(random, 2) ? graze_box(width, 0) : graze_box(0, fabsf(a.x));
    case SAMPLE_SEGMENT:
    case SAMPLE_CAPSULE:
        return graze_segment(a, b);
    default:
        return random_polygon(random, where, kind, store->points);
    }
}

placed random_placed(rng *random, setting where, sample_kind kind, point_store *store)
{
    setting own = where;
    if (one_in(random, 10))
        own.unit = fminf(fmaxf(ldexpf(where.unit, rng_below(random, 41) - 20), 0x1p-149f), 0x1p22f);
    graze_shape shape = random_core(random, own, kind, store);
    bool always_round =
        kind == SAMPLE_CIRCLE || kind == SAMPLE_CAPSULE || kind == SAMPLE_ROUNDED_BOX || kind == SAMPLE_ROUNDED_POLYGON;
    if (always_round || (kind >= SAMPLE_SLIVER && one_in(random, 5))) {
        float radius = random_length(random, own, 1, 3);
        shape = graze_rounded(shape, one_in(random, 8) ? ldexpf(radius, -rng_below(random, 30)) : radius);
    }
    if (one_in(random, 4))
        shape = graze_offset(shape, local_vector(random, own, 3));
    return (placed){shape, random_transform(random, where, shape.radius > 0)};
}

void random_pair_in(rng *random, setting where, int32_t index, sample_pair *out)
{
    out->where = where;
    out->a = random_placed(random, where, (sample_kind)(index % SAMPLE_KINDS), &out->store_a);
    out->b = random_placed(random, where, (sample_kind)(index / SAMPLE_KINDS % SAMPLE_KINDS), &out->store_b);
}

void random_pair(rng *random, int32_t index, sample_pair *out)
{
    random_pair_in(random, random_setting(random), index, out);
}

void move_to_brink(rng *random, sample_pair *pair, graze_vec2 yes, graze_vec2 no, pair_question *ask,
                   const void *context)
{
    graze_vec2 *position = &pair->b.at.position;
    for (int halving = 0; halving < 64; halving++) {
        *position = xy((yes.x + no.x) / 2, (yes.y + no.y) / 2);
        if (ask(pair->a, pair->b, context))
            yes = *position;
        else
            no = *position;
    }
    *position = one_in(random, 3) ? no : yes;
    if (one_in(random, 2)) {
        position->x = floats_away(position->x, rng_below(random, 3) - 1);
        position->y = floats_away(position->y, rng_below(random, 3) - 1);
    }
}

static graze_vec2 middle_of(placed convex)
{
    solid s = solid_of(convex);
    double x = 0, y = 0;
    for (int32_t i = 0; i < s.count; i++) {
        x += s.points[i].x;
        y += s.points[i].y;
    }
    return xy((float)(x / s.count), (float)(y / s.count));
}

graze_vec2 centered_position(placed a, placed b)
{
    b.at.position = xy(0, 0);
    graze_vec2 target = middle_of(a), own = middle_of(b);
    return xy(target.x - own.x, target.y - own.y);
}

/* The engine only steers the search. Were it wrong, the search would end just where the reference shows that. */
static bool engine_says_they_meet(placed a, placed b, const void *context)
{
    (void)context;
    graze_relation relation = GRAZE_SEPARATE;
    return graze_relate(a.shape, a.at, b.shape, b.at, &relation) == GRAZE_OK && relation != GRAZE_SEPARATE;
}

static double reach_of(placed convex)
{
    convex.at.position = xy(0, 0);
    solid s = solid_of(convex);
    return solid_extent(&s);
}

static void put_corner_on_corner(rng *random, sample_pair *pair)
{
    pair->b.at.position = xy(0, 0);
    solid a = solid_of(pair->a), b = solid_of(pair->b);
    graze_vec2 target = a.points[rng_below(random, a.count)], own = b.points[rng_below(random, b.count)];
    float apart = one_in(random, 2) ? 0 : a.radius + b.radius;
    pair->b.at.position = xy(floats_away(target.x - own.x + apart, rng_below(random, 3) - 1), target.y - own.y);
}

void bring_to_touch(rng *random, sample_pair *pair)
{
    if (one_in(random, 5)) {
        put_corner_on_corner(random, pair);
        return;
    }
    graze_vec2 inside = pair->b.at.position;
    if (!engine_says_they_meet(pair->a, pair->b, NULL))
        inside = centered_position(pair->a, pair->b);
    double angle = rng_between(random, 0, 7), far = 4 * (reach_of(pair->a) + reach_of(pair->b));
    double x = cos(angle), y = sin(angle);
    if (pair->where.on_lattice) {
        x = round(x);
        y = round(y);
    }
    far = fmin(far, 1e8);
    graze_vec2 outside = xy((float)(inside.x + far * x), (float)(inside.y + far * y));
    move_to_brink(random, pair, inside, outside, engine_says_they_meet, NULL);
}
