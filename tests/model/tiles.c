/* The kinds of the model's tile maps, and which of them a question sees. */
#include "model.h"

enum { MOST_PARTS = 2 };

typedef struct tile_part {
    int32_t count;
    graze_vec2 points[4];
} tile_part;

/* Halves and quarters, so that a corner's place is the same however it is worked out. */
static const struct tile_recipe {
    tile_part parts[MOST_PARTS];
    graze_vec2 one_way;
    float radius;
    bool is_sensor;
    uint64_t category;
} RECIPES[TILE_KINDS] = {
    {.parts = {{4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}}}},
    {.parts = {{3, {{0, 0}, {1, 0}, {1, 1}}}}},
    {.parts = {{3, {{0, 0}, {0, 1}, {1, 0}}}}},
    {.parts = {{4, {{0, 0}, {1, 0}, {1, 0.5f}, {0, 0.5f}}}}},
    {.parts = {{4, {{0, 0.75f}, {1, 0.75f}, {1, 1}, {0, 1}}}}, .one_way = {0, 1}},
    {.parts = {{4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}}}, .is_sensor = true},
    {.parts = {{4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}}}, .category = UINT64_C(1) << 32 | 2},
    {.parts = {{3, {{-0.5f, 0}, {1.5f, 0}, {0.5f, 1.25f}}}}},
    {.parts = {{4, {{0, 0}, {1, 0}, {1, 0.25f}, {0, 0.25f}}}, {4, {{0, 0.25f}, {0.5f, 0.25f}, {0.5f, 1}, {0, 1}}}}},
    {.parts = {{2, {{0, 0.25f}, {1, 1}}}}},
    {.parts = {{1, {{0.5f, 0.5f}}}}, .radius = 0.5f},
};

#define TILE_OVERHANG 0.5f /* the most of any kind */

static graze_shape part_shape(const struct tile_recipe *recipe, int32_t part)
{
    return graze_rounded(graze_polygon(recipe->parts[part].points, recipe->parts[part].count), recipe->radius);
}

static bool has_flips(const form *map)
{
    uint8_t any = 0;
    for (int32_t i = 0; i < map->columns * map->rows; i++)
        any |= map->flips[i];
    return any != 0;
}

graze_status form_create_body(graze_world *world, const form *f, graze_body_def def, graze_body *out)
{
    def.shape = form_shape(f);
    if (f->columns == 0)
        return graze_body_create(world, &def, out);
    graze_tile_kind kinds[TILE_KINDS];
    graze_compound *compounds[TILE_KINDS] = {NULL};
    for (int32_t i = 0; i < f->kind_count; i++) {
        const struct tile_recipe *recipe = &RECIPES[i];
        const graze_shape parts[MOST_PARTS] = {part_shape(recipe, 0), part_shape(recipe, 1)};
        if (recipe->parts[1].count > 0)
            graze_compound_from_shapes(parts, NULL, MOST_PARTS, NULL, &compounds[i], NULL);
        kinds[i] = (graze_tile_kind){compounds[i] ? graze_compound_shape(compounds[i]) : parts[0], recipe->one_way,
                                     recipe->is_sensor, recipe->category};
    }
    const graze_tiles_def tiles = {
        f->columns, f->rows, f->tile_size, f->ids, kinds, f->kind_count, has_flips(f) ? f->flips : NULL};
    graze_status status = graze_body_create_tiles(world, &def, &tiles, out, NULL);
    for (int32_t i = 0; i < f->kind_count; i++)
        graze_compound_release(compounds[i]);
    return status;
}

graze_shape form_map_shape(const form *map)
{
    float overhang = map->kind_count > PLAIN_TILE_KINDS ? TILE_OVERHANG : 0;
    graze_vec2 end = {(float)map->columns + overhang, (float)map->rows + overhang};
    graze_aabb box = {times(map->tile_size, -overhang), {end.x * map->tile_size.x, end.y * map->tile_size.y}};
    return graze_rounded(box_shape(box), RECIPES[map->kind_count - 1].radius * map->tile_size.x);
}

/* Within a tile of this side: 1 for a point, and 0 for a direction. */
static graze_vec2 flipped(graze_vec2 v, uint8_t flips, float side)
{
    if (flips & GRAZE_TILE_FLIP_DIAGONAL)
        v = (graze_vec2){v.y, v.x};
    return (graze_vec2){flips & GRAZE_TILE_FLIP_X ? side - v.x : v.x, flips & GRAZE_TILE_FLIP_Y ? side - v.y : v.y};
}

bool form_tile_piece(const form *map, int32_t index, int32_t part, model_piece *out)
{
    const struct tile_recipe *recipe = &RECIPES[map->ids[index] - 1];
    if (part >= MOST_PARTS || recipe->parts[part].count == 0)
        return false;
    const tile_part *outline = &recipe->parts[part];
    int32_t column = index % map->columns, row = index / map->columns;
    for (int32_t i = 0; i < outline->count; i++) {
        graze_vec2 corner =
            plus((graze_vec2){(float)column, (float)row}, flipped(outline->points[i], map->flips[index], 1));
        out->points[i] = (graze_vec2){corner.x * map->tile_size.x, corner.y * map->tile_size.y};
    }
    out->shape = graze_rounded(graze_polygon(out->points, outline->count), recipe->radius * map->tile_size.x);
    out->facing = flipped(recipe->one_way, map->flips[index], 0);
    out->is_sensor = recipe->is_sensor;
    return true;
}

uint64_t model_categories(const model_body *body)
{
    uint64_t categories = body->def.category;
    for (int32_t i = 0; i < body->form.kind_count; i++)
        categories |= RECIPES[i].category;
    return categories;
}

uint32_t model_unseen_tiles(const model_body *body, const graze_filter *filter, bool finds_sensors,
                            const model_body *asker)
{
    const graze_filter f = filter ? *filter : (graze_filter){0};
    uint32_t unseen = 0;
    for (int32_t i = 0; i < body->form.kind_count; i++) {
        uint64_t category = RECIPES[i].category != 0 ? RECIPES[i].category : body->def.category;
        bool is_unseen = (f.ignore != 0 && (category & ~f.ignore) == 0) || (f.only != 0 && (category & f.only) == 0) ||
                         (asker && (category & asker->def.mask) == 0) ||
                         (RECIPES[i].is_sensor && !finds_sensors && !f.hit_sensors);
        unseen |= (uint32_t)is_unseen << (i + 1);
    }
    return unseen;
}

void model_hide_tiles(model *m, const graze_filter *filter, bool finds_sensors, const model_body *asker)
{
    for (int32_t i = 0; i < m->slot_count; i++) {
        m->bodies[i].hidden_tiles = model_unseen_tiles(&m->bodies[i], filter, finds_sensors, asker);
        m->bodies[i].hides_one_way = filter && filter->skip_one_way;
    }
}
