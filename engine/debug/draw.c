/* Debug drawing: turns a world into marks, layer by layer. */
#include "debug/draw.h"

#include "world/world.h"

enum {
    DRAW_STATIC_COLOR = 0x808A98,
    DRAW_SENSOR_COLOR = 0x35B870,
    DRAW_CELL_COLOR = 0x7A8699,
    DRAW_BOUNDS_COLOR = 0xB070D8,
    DRAW_CONTACT_COLOR = 0xFF9A3C
};

enum { DRAW_USUAL_PIXELS = 1000, DRAW_LEAST_SIDES = 8, DRAW_MOST_SIDES = 64 };

/* The arcs add up to one turn, and each has two ends besides. */
enum { DRAW_MOST_POINTS = 2 * GRAZE_MAX_POLYGON_VERTICES + DRAW_MOST_SIDES };

typedef struct draw_pass {
    const graze_draw_def *def;
    graze_painter *paint;
    void *user;
    graze_mark style; /* all of the next marks but their geometry */
} draw_pass;

uint32_t graze_relation_color(graze_relation relation)
{
    if (relation == GRAZE_TOUCHING)
        return 0xE0B420;
    return relation == GRAZE_OVERLAPPING ? 0xE8504A : 0x4A94E8;
}

graze_draw_def graze_default_draw(graze_aabb view)
{
    vec size = vec_between(view.min, view.max);
    double pixel = clamp_double(max_double(size.x, size.y), 0, GRAZE_MAX_COORDINATE) / DRAW_USUAL_PIXELS;
    return (graze_draw_def){.view = view,
                            .layers = GRAZE_LAYER_SHAPES | GRAZE_LAYER_NORMALS | GRAZE_LAYER_CONTACTS,
                            .normal_length = (float)(12 * pixel),
                            .tolerance = (float)(pixel / 4)};
}

/* ---- Curves as polygons. ---- */

typedef struct draw_outline {
    double radius;
    vec step; /* the turn from one point of an arc to the next */
    int32_t count;
    graze_vec2 points[DRAW_MOST_POINTS];
} draw_outline;

/* A chord of 1/n of a turn lies at most radius * pi^2 / (2 n^2) inside its arc. This is pi^2 / 2, rounded up. */
#define DRAW_SAG 4.94
/* A point within this sine of an arc's end is left out, since the end follows. */
#define DRAW_NEARLY_THERE 1e-3

static int32_t draw_side_count(float radius, float tolerance)
{
    double sides = ceil(sqrt(DRAW_SAG * radius / tolerance));
    return (int32_t)clamp_double(sides, DRAW_LEAST_SIDES, DRAW_MOST_SIDES);
}

static void draw_rim_point(draw_outline *outline, vec center, vec direction)
{
    outline->points[outline->count++] = vec_round(vec_along(center, direction, outline->radius));
}

/* An arc is at most half a turn, so it is done once a step reaches its end. */
static void draw_arc(draw_outline *outline, corner_arc arc)
{
    draw_rim_point(outline, arc.center, arc.from);
    for (vec at = vec_rotate(arc.from, outline->step); vec_cross(at, arc.to) > DRAW_NEARLY_THERE;
         at = vec_rotate(at, outline->step))
        draw_rim_point(outline, arc.center, at);
    draw_rim_point(outline, arc.center, arc.to);
}

static void draw_as_polygon(const draw_pass *pass, graze_mark mark)
{
    int32_t sides = draw_side_count(mark.radius, pass->def->tolerance);
    graze_rotation step = graze_degrees(360.0f / (float)sides);
    draw_outline outline;
    outline.radius = mark.radius;
    outline.step = vec_unit((vec){step.cosine, step.sine});
    outline.count = 0;

    if (mark.count == 1) {
        for (vec at = {1, 0}; outline.count < sides; at = vec_rotate(at, outline.step))
            draw_rim_point(&outline, vec_of(mark.points[0]), at);
    } else {
        for (int32_t i = 0; i < mark.count; i++)
            draw_arc(&outline, mark_corner(&mark, i));
    }
    mark.points = outline.points;
    mark.count = outline.count;
    mark.radius = 0;
    pass->paint(pass->user, &mark);
}

/* ---- Marks. ---- */

static void draw_hull(const draw_pass *pass, const graze_vec2 *points, int32_t count, float radius)
{
    if (!box_meets(box_grow(box_around(points, count), radius), pass->def->view))
        return;
    graze_mark mark = pass->style;
    mark.points = points;
    mark.count = count;
    mark.radius = radius;
    if (radius > 0 && pass->def->tolerance > 0)
        draw_as_polygon(pass, mark);
    else
        pass->paint(pass->user, &mark);
}

static void draw_box(const draw_pass *pass, graze_aabb box)
{
    graze_vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    draw_hull(pass, corners, 4, 0);
}

static void draw_cell(void *pass, int32_t level, graze_aabb cell)
{
    (void)level;
    draw_box(pass, cell);
}

static bool draw_piece(void *context, const piece *found)
{
    draw_pass pass = *(const draw_pass *)context;
    pass.style.facing = found->facing;
    if (found->is_sensor)
        pass.style.color = DRAW_SENSOR_COLOR;
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    piece_copy_points(found, points);
    draw_hull(&pass, points, found->count, found->radius);
    return true;
}

/* ---- Layers. ---- */

static void draw_cells(draw_pass *pass, graze_world *world)
{
    world_prepare_search(world);
    pass->style = (graze_mark){.layer = GRAZE_LAYER_CELLS, .color = DRAW_CELL_COLOR};
    graze_grid_visit_cells(&world->index.grid, draw_cell, pass);
}

static bool draw_shows_body(const draw_pass *pass, const body_store *store, uint32_t slot)
{
    return store_is_enabled(store, slot) && box_meets(store->shapes.bounds[slot], pass->def->view);
}

/* The strongest relation among each body's contacts, by slot. */
static const uint32_t *draw_find_relations(graze_world *world)
{
    uint32_t *relations = index_slot_scratch(&world->index);
    for (int32_t slot = 0; slot < store_slot_count(&world->store); slot++)
        relations[slot] = GRAZE_SEPARATE;
    for (int32_t i = 0; i < array_count(world->contacts.items); i++) {
        const graze_contact *contact = &world->contacts.items[i];
        const graze_body bodies[] = {contact->a, contact->b};
        for (int side = 0; side < 2; side++)
            if (store_has(&world->store, bodies[side]) &&
                relations[bodies[side].index] < (uint32_t)contact->manifold.relation)
                relations[bodies[side].index] = contact->manifold.relation;
    }
    return relations;
}

static uint32_t draw_shape_color(const body_store *store, uint32_t slot, graze_relation relation)
{
    bool is_sensor = store->shapes.tags[slot] & TAG_SENSOR;
    if (relation == GRAZE_SEPARATE && (is_sensor || store->filters[slot].is_static))
        return is_sensor ? DRAW_SENSOR_COLOR : DRAW_STATIC_COLOR;
    return graze_relation_color(relation);
}

static void draw_shapes(draw_pass *pass, graze_world *world)
{
    const body_store *store = &world->store;
    const uint32_t *relations = draw_find_relations(world);
    for (uint32_t slot = 0; slot < (uint32_t)store_slot_count(store); slot++) {
        if (!draw_shows_body(pass, store, slot))
            continue;
        const placed_shape body = columns_placed(&store->shapes, slot, (piece_filter){0});
        /* One contact should not light up a whole level. */
        graze_relation relation = placed_is_convex(&body) ? (graze_relation)relations[slot] : GRAZE_SEPARATE;
        pass->style = (graze_mark){.layer = GRAZE_LAYER_SHAPES,
                                   .color = draw_shape_color(store, slot, relation),
                                   .relation = relation,
                                   .body = store_handle(store, slot)};
        placed_search_box(&body, box_intersection(store->shapes.bounds[slot], pass->def->view), draw_piece, pass);
    }
}

static void draw_bounds(draw_pass *pass, const body_store *store)
{
    pass->style = (graze_mark){.layer = GRAZE_LAYER_BOUNDS, .color = DRAW_BOUNDS_COLOR};
    for (uint32_t slot = 0; slot < (uint32_t)store_slot_count(store); slot++) {
        if (draw_shows_body(pass, store, slot)) {
            pass->style.body = store_handle(store, slot);
            draw_box(pass, store->shapes.bounds[slot]);
        }
    }
}

static void draw_contacts(draw_pass *pass, graze_contacts contacts, graze_layer layer)
{
    for (int32_t i = 0; i < contacts.count; i++) {
        const graze_manifold *manifold = &contacts.items[i].manifold;
        pass->style = (graze_mark){
            .layer = layer, .color = DRAW_CONTACT_COLOR, .relation = manifold->relation, .body = contacts.items[i].a};
        if (layer == GRAZE_LAYER_NORMALS) {
            graze_vec2 foot = manifold->points[0].point;
            graze_vec2 line[] = {
                foot, vec_round(vec_along(vec_of(foot), vec_of(manifold->normal), pass->def->normal_length))};
            draw_hull(pass, line, 2, 0);
        } else {
            for (int32_t k = 0; k < manifold->point_count; k++)
                draw_hull(pass, &manifold->points[k].point, 1, 0);
        }
    }
}

graze_status graze_world_draw(graze_world *world, const graze_draw_def *def, graze_painter *paint, void *user)
{
    GRAZE_REQUIRE(world && paint);
    GRAZE_TRY(check_draw_def(def));
    draw_pass pass = {.def = def, .paint = paint, .user = user};
    if (def->layers & GRAZE_LAYER_CELLS)
        draw_cells(&pass, world);
    if (def->layers & GRAZE_LAYER_SHAPES)
        draw_shapes(&pass, world);
    if (def->layers & GRAZE_LAYER_BOUNDS)
        draw_bounds(&pass, &world->store);
    if (def->layers & GRAZE_LAYER_NORMALS)
        draw_contacts(&pass, graze_world_contacts(world), GRAZE_LAYER_NORMALS);
    if (def->layers & GRAZE_LAYER_CONTACTS)
        draw_contacts(&pass, graze_world_contacts(world), GRAZE_LAYER_CONTACTS);
    return GRAZE_OK;
}
