/* A tileset's maps beside the same pieces as separate bodies. */
#include "support/level.h"
#include "support/tileset.h"
#include "support/world_judge.h"

#include <math.h>
#include <stb_ds.h>

enum { MOST_FOUND = 256 };

/* A body of `loose` has its layer and its tile in its user data. */
typedef struct twins {
    graze_world *mapped, *loose;
    piece_union layers[MOST_LAYERS];
    int32_t layer_count; /* of those that are not empty */
    float tile;
} twins;

static uint64_t tile_name(uint32_t layer, int32_t tile)
{
    return (uint64_t)layer << 32 | (uint32_t)tile;
}

static void twins_open(twins *t, const tileset *set)
{
    *t = (twins){.tile = set->layers[0].tile_size.x};
    assert_ok(graze_world_create(NULL, &t->mapped));
    assert_ok(graze_world_create(NULL, &t->loose));
    graze_body_def def = graze_default_body();
    def.is_static = true;
    for (int32_t i = 0; i < set->layer_count; i++) {
        piece_union pieces = union_of_tiles(&set->layers[i], def.transform);
        if (pieces.count == 0)
            continue;
        graze_body map, body;
        assert_ok(graze_body_create_tiles(t->mapped, &def, &set->layers[i], &map, NULL));
        t->layers[t->layer_count++] = pieces;
        for (const union_piece *p = pieces.pieces; p < pieces.pieces + pieces.count; p++) {
            def.shape = hull_shape(&p->body);
            def.user_data = tile_name(map.index, p->index);
            assert_ok(graze_body_create(t->loose, &def, &body));
        }
    }
}

static void twins_close(twins *t)
{
    for (int32_t i = 0; i < t->layer_count; i++)
        union_release(&t->layers[i]);
    graze_world_destroy(t->mapped);
    graze_world_destroy(t->loose);
}

static uint64_t name_of_loose(const twins *t, graze_body body)
{
    uint64_t name;
    assert_ok(graze_body_get_user_data(t->loose, body, &name));
    return name;
}

/* Each returns whether it found anything. */

static bool compare_point_queries(const twins *t, graze_vec2 point)
{
    graze_body maps[MOST_LAYERS], bodies[MOST_FOUND];
    int32_t map_count, body_count;
    assert_ok(graze_world_query_point(t->mapped, point, NULL, maps, MOST_LAYERS, &map_count));
    assert_ok(graze_world_query_point(t->loose, point, NULL, bodies, MOST_FOUND, &body_count));
    uint32_t layers = 0, expected = 0;
    for (int32_t i = 0; i < map_count; i++)
        layers |= 1u << maps[i].index;
    for (int32_t i = 0; i < body_count; i++)
        expected |= 1u << (name_of_loose(t, bodies[i]) >> 32);
    assert_int_equal(layers, expected);
    return layers != 0;
}

static bool compare_rays(const twins *t, graze_vec2 origin, graze_vec2 translation)
{
    graze_hit hit, expected, all[MOST_FOUND];
    int32_t count;
    assert_ok(graze_world_cast_ray(t->mapped, origin, translation, NULL, &hit));
    assert_ok(graze_world_cast_ray(t->loose, origin, translation, NULL, &expected));
    assert_true(hit.found == expected.found && hit.started_inside == expected.started_inside);
    assert_near(hit.fraction, expected.fraction, 0);
    if (!hit.found || hit.started_inside)
        return false;
    assert_vec_near(hit.normal, expected.normal.x, expected.normal.y, 1e-3);
    assert_ok(graze_world_cast_ray_all(t->loose, origin, translation, NULL, all, MOST_FOUND, &count));
    bool names_a_first_tile = false;
    for (int32_t i = 0; i < count && all[i].fraction == hit.fraction; i++)
        names_a_first_tile |= name_of_loose(t, all[i].body) == tile_name(hit.body.index, hit.piece);
    assert_true(names_a_first_tile);
    return true;
}

static graze_contacts contacts_of_probe(graze_world *world, placed probe)
{
    graze_body_def def = graze_default_body();
    def.shape = probe.shape;
    def.transform = probe.at;
    graze_body body;
    assert_ok(graze_body_create(world, &def, &body));
    assert_ok(graze_world_update(world));
    assert_ok(graze_body_destroy(world, body));
    return graze_world_contacts(world);
}

/* Only a map can tell that a point or a segment is caught on a seam. */
static bool compare_contacts(const twins *t, placed probe)
{
    graze_contacts found = contacts_of_probe(t->mapped, probe), expected = contacts_of_probe(t->loose, probe);
    assert_int_equal(found.count, expected.count);
    for (int32_t i = 0; i < found.count; i++) {
        const graze_contact *c = &found.items[i];
        assert_int_equal(tile_name(c->a.index, c->piece_a), name_of_loose(t, expected.items[i].a));
        assert_true(c->manifold.relation >= expected.items[i].manifold.relation);
    }
    return found.count > 0;
}

void tileset_judge(const tileset *set, int32_t probes)
{
    twins t;
    twins_open(&t, set);
    rng random = {(uint64_t)set->flips[0]};
    int32_t held = 0, hits = 0, met = 0;
    for (int32_t i = 0; i < probes; i++) {
        graze_vec2 points[3];
        placed probe = probe_near(&random, &t.layers[i % t.layer_count], t.tile, points);
        graze_vec2 aim =
            probe.shape.kind == GRAZE_SHAPE_CAPSULE && probe.shape.radius == 0 ? probe.shape.a : probe.at.position;
        graze_vec2 away = {rng_between(&random, -4, 4) * t.tile, 0};
        away.y = rng_between(&random, -4, 4) * t.tile;
        graze_vec2 origin = xy(aim.x + away.x, aim.y + away.y);
        held += compare_point_queries(&t, aim);
        hits += compare_rays(&t, origin, xy(rng_between(&random, -2, -1) * away.x, -1.5f * away.y));
        met += compare_contacts(&t, probe);
    }
    assert_true(held > probes / 10 && hits > probes / 10 && met > probes / 2);
    twins_close(&t);
    twins_open(&t, set);
    judge_probes_in(t.mapped, t.layers, t.layer_count, t.tile, probes / 8);
    twins_close(&t);
}

int32_t tileset_walk(const tileset *set)
{
    twins t;
    twins_open(&t, set);
    level l = {.world = t.mapped};
    for (const piece_union *layer = t.layers; layer < t.layers + t.layer_count; layer++)
        for (const union_piece *p = layer->pieces; p < layer->pieces + layer->count; p++)
            for (int32_t i = 0; i < p->body.count && p->body.radius == 0; i++)
                if (p->body.points[i].y == p->body.points[(i + 1) % p->body.count].y)
                    arrput(l.edges, ((level_edge){p->body.points[i], p->body.points[(i + 1) % p->body.count]}));
    float size = 0.75f * t.tile, half = size / 2;
    const graze_shape heroes[] = {graze_box(0.75f * half, half), graze_circle(half),
                                  graze_capsule(xy(0, -half / 2), xy(0, half / 2), half / 2)};
    int32_t frames = 0;
    for (int i = 0; i < 3; i++)
        frames += level_walk_floors(&l, graze_offset(heroes[i], xy(0, -half)), size);
    arrfree(l.edges);
    twins_close(&t);
    return frames;
}
