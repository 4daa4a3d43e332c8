/* The public tests on one pair of shapes. */
#include "narrow/pair.h"
#include "narrow/queue.h"
#include "simd/lanes.h"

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
    shape_traits traits[2];
    float vertices[4 * GRAZE_MAX_POLYGON_VERTICES + MAX_LANES]; /* only one can be a large polygon */
    placed_composite composites[2];
    uint32_t tags[2];
    graze_aabb bounds[2];
    world_disc discs[4];
    world_hull hulls[3];
} two_slots;

static shape_columns columns_of_two(two_slots *two)
{
    return (shape_columns){two->poses, two->sources, two->traits, two->vertices, two->composites,
                           two->tags,  two->bounds,  two->discs,  two->hulls};
}

/* `start` is where its block or its composite goes. */
static shape_class place_in_slot(const shape_columns *shapes, uint32_t slot, uint32_t start, const local_shape *local,
                                 const graze_transform *at)
{
    uint32_t slots[1 + MAX_LANES] = {slot};
    shapes->tags[slot] = 0;
    shapes->poses[slot] = (shape_pose){at->position, at->rotation};
    graze_columns_store(shapes, slot, start, local, at->scale);
    graze_transform_shapes_scalar(shapes, tag_form(shapes->tags[slot]), slots, 1);
    return tag_class(shapes->tags[slot]);
}

static GRAZE_NOINLINE void collide_in_slots(const local_shape *local_a, const graze_transform *at_a,
                                            const local_shape *local_b, const graze_transform *at_b, pair_result *out)
{
    two_slots two;
    const shape_columns shapes = columns_of_two(&two);
    shape_class class_a = place_in_slot(&shapes, 0, 0, local_a, at_a),
                class_b = place_in_slot(&shapes, 1, (uint32_t)block_size(8), local_b, at_b);
    if (!box_meets(two.bounds[0], two.bounds[1]))
        return;
    bool has_batch = class_a != CLASS_GENERAL && class_b != CLASS_GENERAL, is_flipped = has_batch && class_b < class_a;
    if (has_batch) {
        pair_batch batch;
        batch.count = 0;
        batch_add(&batch, 0, 1, is_flipped, 0);
        graze_collide_batch_scalar(&(kernel_shapes){two.discs, two.hulls, NULL, NULL}, batch_kind_of(class_a, class_b),
                                   &batch, out);
        if (batch.count == 0)
            return;
    }
    piece a = columns_piece(&shapes, 0), b = columns_piece(&shapes, 1);
    graze_collide_pieces(LANES_EXPORT(graze_collide_general), &a, &b, 0, is_flipped, out);
}

/* For shapes whose batch, if they have one, gives the bits of the general kernel. */
static GRAZE_NOINLINE void collide_polygons(const local_shape *local_a, const graze_transform *at_a,
                                            const local_shape *local_b, const graze_transform *at_b, pair_result *out)
{
    piece_storage storage_a, storage_b;
    piece a, b;
    place_convex(local_a, at_a, &storage_a, &a);
    place_convex(local_b, at_b, &storage_b, &b);
    bool is_flipped = !piece_is_general(&a) && !piece_is_general(&b) && a.count > 4 && b.count <= 4;
    if (box_meets(a.bounds, b.bounds))
        graze_collide_pieces(LANES_EXPORT(graze_collide_general), &a, &b, 0, is_flipped, out);
}

static bool keep_deepest(void *context, const pair_result *results, int32_t count)
{
    pair_result *deepest = context;
    for (int32_t i = 0; i < count; i++)
        if (result_outcome(&results[i]) != OUTCOME_APART && result_outranks(&results[i], deepest))
            *deepest = results[i];
    return true;
}

static GRAZE_NOINLINE void collide_piece_by_piece(const local_shape *local_a, const graze_transform *at_a,
                                                  const local_shape *local_b, const graze_transform *at_b,
                                                  pair_result *out)
{
    two_slots two;
    const shape_columns shapes = columns_of_two(&two);
    place_in_slot(&shapes, 0, 0, local_a, at_a);
    place_in_slot(&shapes, 1, !local_is_convex(local_b), local_b, at_b);
    if (!box_meets(two.bounds[0], two.bounds[1]))
        return;
    const narrow_kernels kernels = {LANES_EXPORT(graze_collide_batch), LANES_EXPORT(graze_collide_general),
                                    LANES_EXPORT(graze_gather_pieces), LANES_EXPORT(graze_place_pieces),
                                    LANES_EXPORT(graze_choose_axes),   LANES_EXPORT(graze_realign_batch)};
    pair_queue queue;
    graze_queue_start(&queue, kernels, &shapes, NULL, keep_deepest, out);
    graze_queue_slots(&queue, &(slot_pair){pair_of_slots(0, 1)}, 1, NULL);
    graze_queue_flush(&queue);
}

static bool is_sharp_polygon(shape_form form, const local_shape *local)
{
    return form >= FORM_QUAD && local->polygon.radius == 0;
}

graze_status graze_collide(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b,
                           graze_manifold *out)
{
    GRAZE_REQUIRE(out);
    local_shape first, second;
    GRAZE_TRY(graze_local_from_shape(&a, &at_a, &first));
    GRAZE_TRY(graze_local_from_shape(&b, &at_b, &second));
    shape_form form_a = graze_form_of(&first), form_b = graze_form_of(&second);
    pair_result result = {.info = OUTCOME_APART};
    if (form_a == FORM_COMPOSITE || form_b == FORM_COMPOSITE)
        collide_piece_by_piece(&first, &at_a, &second, &at_b, &result);
    else if (form_a == FORM_LARGE || form_b == FORM_LARGE ||
             (is_sharp_polygon(form_a, &first) && is_sharp_polygon(form_b, &second)))
        collide_polygons(&first, &at_a, &second, &at_b, &result);
    else
        collide_in_slots(&first, &at_a, &second, &at_b, &result);
    if (result_outcome(&result) == OUTCOME_APART)
        *out = (graze_manifold){.relation = GRAZE_SEPARATE};
    else
        result_to_manifold(&result, out);
    return GRAZE_OK;
}

graze_status graze_relate(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b, graze_relation *out)
{
    GRAZE_REQUIRE(out);
    placed_storage storage_a, storage_b;
    placed_shape first, second;
    GRAZE_TRY(graze_placed_from_shape(&a, &at_a, &storage_a, &first));
    GRAZE_TRY(graze_placed_from_shape(&b, &at_b, &storage_b, &second));
    *out = graze_placed_relation(&first, &second, GRAZE_OVERLAPPING);
    return GRAZE_OK;
}

graze_status graze_distance(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b, graze_gap *out)
{
    GRAZE_REQUIRE(out);
    placed_storage storage_a, storage_b;
    placed_shape first, second;
    GRAZE_TRY(graze_placed_from_shape(&a, &at_a, &storage_a, &first));
    GRAZE_TRY(graze_placed_from_shape(&b, &at_b, &storage_b, &second));
    placed_gap nearest;
    graze_placed_gap(&first, &second, INFINITY, &nearest);
    *out = nearest.gap;
    return GRAZE_OK;
}
