/* The public tests on one pair of shapes. */
#include "narrow/batch.h"
#include "narrow/pair.h"

graze_relation graze_aabb_relation(graze_aabb a, graze_aabb b)
{
    if (!box_meets(a, a) || !box_meets(b, b) || !box_meets(a, b))
        return GRAZE_SEPARATE;
    bool deep = a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
    return deep ? GRAZE_OVERLAPPING : GRAZE_TOUCHING;
}

/* A world of two, so that a pair goes through the very kernels that a world's pairs do. */
typedef struct two_slots {
    shape_pose poses[2];
    shape_source sources[2];
    float vertices[2][16];
    uint32_t proxies[2];
    graze_aabb bounds[2];
    world_disc discs[2];
    world_corners corners[2];
} two_slots;

static bool may_use_kernels(const placed_shape *local)
{
    return placed_is_convex(local) &&
           (local->whole.count <= 4 || (local->whole.count <= 8 && local->whole.radius == 0));
}

static void place_in_slot(const shape_columns *shapes, uint32_t slot, const piece *local, const graze_transform *at)
{
    shape_form form = graze_form_of(local);
    uint32_t slots[1 + MAX_LANES] = {slot};
    shapes->proxies[slot] = slot;
    shapes->poses[slot] = (shape_pose){at->position, at->rotation};
    graze_columns_store(shapes, slot, form, 16 * slot, local, at->scale);
    graze_transform_shapes_scalar(shapes, form, slots, 1);
}

/* False if the kernels cannot tell. */
static GRAZE_NOINLINE bool collide_in_lanes(const piece *a, const graze_transform *at_a, const piece *b,
                                            const graze_transform *at_b, graze_manifold *out)
{
    two_slots two;
    const uint32_t generations[2] = {0, 0};
    batch_input input = {
        {two.poses, two.sources, (float *)two.vertices, two.proxies, two.bounds, two.discs, two.corners},
        generations,
        false};
    place_in_slot(&input.shapes, 0, a, at_a);
    place_in_slot(&input.shapes, 1, b, at_b);
    *out = (graze_manifold){.relation = GRAZE_SEPARATE};
    if (!box_meets(two.bounds[0], two.bounds[1]))
        return true;

    bool swapped = proxy_class(two.proxies[1]) < proxy_class(two.proxies[0]);
    pair_batch batch;
    batch.a[0] = two.proxies[swapped], batch.b[0] = two.proxies[!swapped], batch.count = 1;
    graze_contact contacts[2];
    if (graze_collide_batch_scalar(&input, batch_kind_of(proxy_class(batch.a[0]), proxy_class(batch.b[0])), &batch,
                                   contacts) > 0)
        *out = contacts[0].manifold;
    return batch.count == 0;
}

/* A contact with the surface comes before a buried one, however deep. */
static bool keep_deepest(void *context, child a, child b)
{
    graze_contact *deepest = context, contact;
    if (!graze_child_contact(a, b, &contact))
        return true;
    int32_t rank = 2 * (int32_t)contact.manifold.relation - !!(contact.flags & GRAZE_CONTACT_BURIED);
    int32_t best_rank = 2 * (int32_t)deepest->manifold.relation - !!(deepest->flags & GRAZE_CONTACT_BURIED);
    if (rank > best_rank || (rank == best_rank && contact.manifold.depth > deepest->manifold.depth))
        *deepest = contact;
    return true;
}

graze_status graze_collide(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b,
                           graze_manifold *out)
{
    GRAZE_REQUIRE(out);
    placed_shape first, second;
    GRAZE_TRY(graze_placed_check(&a, &at_a, &first));
    GRAZE_TRY(graze_placed_check(&b, &at_b, &second));
    if (may_use_kernels(&first) && may_use_kernels(&second) &&
        collide_in_lanes(&first.whole, &at_a, &second.whole, &at_b, out))
        return GRAZE_OK;
    graze_placed_transform(&first, &at_a);
    graze_placed_transform(&second, &at_b);
    graze_contact deepest = {.flags = 0};
    graze_visit_pairs(&first, &second, 0, keep_deepest, &deepest);
    *out = deepest.manifold;
    return GRAZE_OK;
}

graze_status graze_relate(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b, graze_relation *out)
{
    GRAZE_REQUIRE(out);
    placed_shape first, second;
    GRAZE_TRY(graze_placed_from_shape(&a, &at_a, &first));
    GRAZE_TRY(graze_placed_from_shape(&b, &at_b, &second));
    *out = graze_placed_relation(&first, &second, GRAZE_OVERLAPPING);
    return GRAZE_OK;
}

graze_status graze_distance(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b, graze_gap *out)
{
    GRAZE_REQUIRE(out);
    placed_shape first, second;
    GRAZE_TRY(graze_placed_from_shape(&a, &at_a, &first));
    GRAZE_TRY(graze_placed_from_shape(&b, &at_b, &second));
    placed_gap nearest;
    graze_placed_gap(&first, &second, INFINITY, &nearest);
    *out = nearest.gap;
    return GRAZE_OK;
}
