/* Probes in a world, against the reference. */
#include "support/world_judge.h"

#include "support/union_judge.h"

#include <stdlib.h>

placed probe_near(rng *random, const piece_union *near, float size, graze_vec2 points[3])
{
    const solid *hull = &near->pieces[rng_below(random, near->count)].body;
    int32_t vertex = rng_below(random, hull->count);
    graze_vec2 from = hull->points[vertex], to = hull->points[(vertex + 1) % hull->count];
    float half = size * rng_between(random, 0.1f, 0.5f);
    points[0] = xy(0, 0);
    points[1] = xy(2 * half, 0);
    points[2] = xy(0, half);
    const graze_shape shapes[] = {graze_circle(0), graze_circle(half), graze_box(half, size / 2),
                                  graze_capsule(xy(-half, 0), xy(half, 0), size / 4), graze_polygon(points, 3)};
    int32_t kind = rng_below(random, 6);
    if (kind == 5)
        return (placed){graze_segment(from, to), graze_pose(0, 0, 0)};
    placed probe = {shapes[kind], graze_pose(from.x, from.y, 0)};
    if (rng_below(random, 3) == 0)
        return probe;
    float along = rng_between(random, 0, 1);
    probe.at.position.x += along * (to.x - from.x) + rng_between(random, -half, half);
    probe.at.position.y += along * (to.y - from.y) + rng_between(random, -half, half);
    probe.at.rotation = graze_radians(rng_between(random, -3, 3));
    return probe;
}

/* A list is in order of a and then b, so each pair of bodies has the next stretch of it. */
static const graze_contact *judge_body_pair(const graze_contact *next, const graze_contact *end, uint32_t a, uint32_t b,
                                            union_case c)
{
    int32_t count = 0;
    while (next + count < end && next[count].a.index == a && next[count].b.index == b)
        count++;
    const char *wrong = judge_union_contacts(&c, next, count);
    if (wrong) {
        print_union_case(&c);
        fail_msg("bodies %u and %u: not so: %s", a, b, wrong);
    }
    return next + count;
}

int32_t judge_probes_in(graze_world *world, const piece_union *scenery, int32_t count, float size, int32_t probes)
{
    rng random = {(uint64_t)scenery[0].count};
    piece_union *pieces = calloc((size_t)probes, sizeof *pieces);
    assert_non_null(pieces);
    for (int32_t i = 0; i < probes; i++) {
        graze_vec2 points[3];
        placed probe = probe_near(&random, &scenery[rng_below(&random, count)], size, points);
        graze_body_def def = graze_default_body();
        def.shape = probe.shape;
        def.transform = probe.at;
        def.group = 1;
        def.margin = i % 4 == 0 ? size / 8 : 0;
        graze_body body;
        assert_ok(graze_body_create(world, &def, &body));
        pieces[i] = union_of_shape(probe);
    }
    assert_ok(graze_world_update(world));
    graze_contacts contacts = graze_world_contacts(world);
    assert_true(contacts.count > 0);
    const graze_contact *next = contacts.items, *end = contacts.items + contacts.count;
    for (int32_t a = 0; a < count; a++) {
        for (int32_t i = 0; i < probes; i++) {
            union_case c = union_case_of(&scenery[a], &pieces[i]);
            c.margin = i % 4 == 0 ? size / 8 : 0;
            next = judge_body_pair(next, end, (uint32_t)a, (uint32_t)(count + i), c);
        }
    }
    assert_ptr_equal(next, end);
    for (int32_t i = 0; i < probes; i++)
        union_release(&pieces[i]);
    free(pieces);
    return contacts.count;
}
