/* Random places, shapes and bodies, in the manner of a scene. */
#include "scenery.h"

static float snapped(const scenery *s, float value)
{
    float grain = s->scene->grain;
    return grain > 0 ? roundf(value / grain) * grain : value;
}

float random_size(const scenery *s, generator *d)
{
    /* The lesser of two rolls, so that large bodies are the fewer. */
    int32_t octave = generator_below(d, s->scene->octaves + 1), other = generator_below(d, s->scene->octaves + 1);
    return snapped(s, ldexpf(s->scene->size * generator_between(d, 1, 2), other < octave ? other : octave));
}

graze_vec2 random_step(const scenery *s, generator *d, float reach)
{
    graze_vec2 step = generator_point(d, s->scene->layout == LAYOUT_SPOT ? 0 : reach);
    return (graze_vec2){snapped(s, step.x), s->scene->layout == LAYOUT_LINE ? 0 : snapped(s, step.y)};
}

graze_vec2 random_place(const scenery *s, generator *d)
{
    /* Where sizes vary widely distances must too, or the small would never meet. */
    int32_t closer = s->scene->octaves > 8 ? generator_below(d, s->scene->octaves) - 10 : 0;
    graze_vec2 place = random_step(s, d, ldexpf(s->reach, -closer));
    if (s->scene->layout != LAYOUT_CROWDS)
        return place;
    int32_t crowd = generator_below(d, 9), column = crowd % 3 - 1, row = crowd / 3 - 1;
    place = plus(place, times((graze_vec2){(float)column, (float)row}, s->scene->crowd_gap - s->reach));
    return (graze_vec2){fmaxf(fminf(place.x, GRAZE_MAX_COORDINATE), -GRAZE_MAX_COORDINATE),
                        fmaxf(fminf(place.y, GRAZE_MAX_COORDINATE), -GRAZE_MAX_COORDINATE)};
}

graze_rotation random_rotation(const scenery *s, generator *d)
{
    float quarters = 90.0f * (float)generator_below(d, 4);
    if (s->scene->thinness > 0)
        return graze_degrees(quarters + generator_between(d, 44, 46));
    if (s->scene->grain > 0 || generator_one_in(d, 4))
        return graze_degrees(quarters);
    return graze_degrees(quarters + generator_between(d, 0, 90));
}

graze_transform random_transform(const scenery *s, generator *d, const form *f)
{
    static const graze_vec2 scales[] = {{-1, 1}, {1, -1}, {-1, -1}, {2, 2}, {0.5f, -0.5f}, {2, 1}, {-0.5f, 1.5f}};
    graze_transform at = at_point(random_place(s, d));
    at.rotation = random_rotation(s, d);
    if (generator_one_in(d, 4))
        at.scale = scales[generator_below(d, COUNT_OF(scales))];
    if (form_status(f, at) == GRAZE_ERROR_UNEVEN_SCALE)
        at.scale.y = at.scale.x;
    return at;
}

static void make_polygon(const scenery *s, generator *d, graze_vec2 half, form *f)
{
    int32_t count = 3 + generator_below(d, FORM_POINTS - 3);
    graze_regular_polygon(1, count, f->points);
    float winding = generator_one_in(d, 2) ? -1.0f : 1.0f;
    for (int32_t i = 0; i < count; i++) {
        graze_vec2 corner = times(f->points[i], generator_between(d, 0.8f, 1.2f));
        f->points[i] = (graze_vec2){snapped(s, corner.x * half.x), snapped(s, corner.y * half.y)};
    }
    graze_convex_hull(f->points, count, f->points, &count);
    for (int32_t i = 0; i < count; i++)
        f->points[i].y *= winding;
    if (generator_one_in(d, 4))
        f->points[count++] = f->points[0];
    f->shape = graze_polygon(NULL, count);
}

form random_convex(const scenery *s, generator *d, float size)
{
    form f = {.columns = 0};
    float height = s->scene->thinness > 0 ? size / s->scene->thinness : size;
    graze_vec2 half = {size, snapped(s, height * generator_between(d, 0.5f, 1))}, end = {size, 0};
    int32_t kind = generator_below(d, 32);
    if (kind < 9)
        f.shape = graze_box(half.x, half.y);
    else if (kind < 16)
        f.shape = graze_circle(half.y);
    else if (kind < 25)
        make_polygon(s, d, half, &f);
    else if (kind < 28)
        f.shape = graze_capsule(times(end, -1), end, half.y / 2);
    else if (kind == 28)
        f.shape = graze_segment(times(end, -1), end);
    else if (kind == 29)
        f.shape = graze_box(0, half.y);
    else if (kind == 30)
        f.shape = graze_circle(0);
    else /* an arc of the disc, or all of it */
        f.shape = graze_polygon(s->disc, COUNT_OF(s->disc) >> generator_below(d, 5));
    if (generator_one_in(d, 12))
        f.shape = graze_rounded(f.shape, height / 2);
    if (generator_one_in(d, 12))
        f.shape = graze_offset(f.shape, random_step(s, d, 2 * size));
    return f;
}

form random_form(const scenery *s, generator *d, float size)
{
    if (!generator_one_in(d, 12))
        return random_convex(s, d, size);
    int32_t choice = generator_below(d, SHELF_COMPOUNDS);
    form f = {.shape = graze_compound_shape(s->compounds[choice]), .one_sided = choice == SHELF_ONE_SIDED};
    if (generator_one_in(d, 6))
        f.shape = graze_rounded(f.shape, s->scene->size / 2);
    if (generator_one_in(d, 6))
        f.shape = graze_offset(f.shape, random_step(s, d, size));
    return f;
}

uint16_t random_tile(generator *d, const form *map)
{
    int32_t roll = generator_below(d, 3 * map->kind_count);
    return (uint16_t)(roll <= map->kind_count ? roll : roll % 2);
}

uint8_t random_flips(generator *d)
{
    return generator_one_in(d, 2) ? (uint8_t)generator_below(d, 8) : 0;
}

form random_tile_map(const scenery *s, generator *d, float size)
{
    static const int32_t kind_counts[] = {PLAIN_TILE_KINDS, SHARP_TILE_KINDS, TILE_KINDS};
    form f = {.tile_size = {size, size}, .kind_count = kind_counts[generator_below(d, COUNT_OF(kind_counts))]};
    if (s->scene->grain == 0 && f.kind_count <= SHARP_TILE_KINDS)
        f.tile_size.y *= generator_between(d, 0.5f, 1);
    f.columns = 1 + generator_below(d, MAP_SIDE);
    f.rows = 1 + generator_below(d, MAP_SIDE);
    bool has_flips = generator_one_in(d, 2);
    for (int32_t i = 0; i < f.columns * f.rows; i++) {
        f.ids[i] = random_tile(d, &f);
        f.flips[i] = has_flips ? random_flips(d) : 0;
    }
    f.shape = form_map_shape(&f);
    return f;
}

float random_margin(const scenery *s, generator *d)
{
    bool has_any = s->has_margins && generator_one_in(d, 2);
    return has_any ? snapped(s, s->scene->size * generator_between(d, 0, 1.5f)) : 0;
}

float random_weight(generator *d)
{
    static const float weights[] = {0, 0, 1, 0.25f, 7, 1e-40f, FLT_MAX, INFINITY};
    return weights[generator_below(d, COUNT_OF(weights))];
}

uint64_t random_categories(generator *d)
{
    /* Bits in both halves, which a 32-bit lane would confuse. */
    uint64_t bits = (uint64_t)generator_below(d, 16);
    return (bits & 3) | (bits & 4) << 30 | (bits & 8) << 60;
}

graze_vec2 random_facing(generator *d)
{
    static const graze_vec2 facings[] = {{0, 1}, {0, -1}, {3, 0}, {-0.25f, 0}};
    return facings[generator_below(d, COUNT_OF(facings))];
}

graze_body_def random_body(const scenery *s, generator *d, const form *f)
{
    graze_body_def def = graze_default_body();
    def.transform = random_transform(s, d, f);
    def.user_data = scramble((uint64_t)generator_below(d, 1 << 24));
    def.is_static = generator_one_in(d, 6) != s->scene->mostly_static;
    def.margin = random_margin(s, d);
    if (!generator_one_in(d, 3))
        return def;
    def.category = generator_one_in(d, 3) ? random_categories(d) : def.category;
    def.mask = generator_one_in(d, 3) ? random_categories(d) : def.mask;
    def.group = (uint32_t)generator_below(d, 3);
    def.one_way = generator_one_in(d, 6) ? random_facing(d) : def.one_way;
    def.is_sensor = generator_one_in(d, 5);
    def.is_fast = generator_one_in(d, 6);
    def.is_disabled = generator_one_in(d, 8);
    def.weight = random_weight(d);
    return def;
}
