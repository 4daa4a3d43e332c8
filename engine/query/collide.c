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

/* A world of two, so that a composite goes the very way that a world's does. */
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
static void place_in_slot(const shape_columns *shapes, uint32_t slot, uint32_t start, const local_shape *local,
                          const graze_transform *at)
{
    uint32_t slots[1 + MAX_LANES] = {slot};
    shapes->tags[slot] = 0;
    shapes->poses[slot] = (shape_pose){at->position, at->rotation};
    graze_columns_store(shapes, slot, start, local, at->scale);
    graze_transform_shapes_scalar(shapes, tag_form(shapes->tags[slot]), slots, 1);
}

/* False if the pair is uncertain. */
static bool collide_records(const piece_record records[2], shape_class class_a, shape_class class_b, pair_result *out)
{
    pair_batch batch;
    batch.count = 0;
    batch_add(&batch, 0, record_slot(1, class_b), class_b < class_a, 0);
    graze_collide_batch_scalar(&(kernel_shapes){&records->disc, &records->hull, NULL, NULL},
                               batch_kind_of(class_a, class_b), &batch, out);
    return batch.count == 0;
}

/* How far a box goes from its position, on each axis, and at most from the origin. Both have room for rounding. */
typedef struct box_reach {
    graze_vec2 half_size;
    float magnitude;
    bool is_robust;
} box_reach;

GRAZE_INLINE box_reach reach_of_box(const local_shape *box, const graze_transform *at)
{
    const graze_vec2 low = box->polygon.points[0], high = box->polygon.points[2];
    graze_vec2 size = {max_float(-low.x, high.x) * fabsf(at->scale.x), max_float(-low.y, high.y) * fabsf(at->scale.y)};
    float cosine = fabsf(at->rotation.cosine), sine = fabsf(at->rotation.sine), vertex_reach = size.x + size.y;
    float most = point_magnitude(at->position) + vertex_reach, slack = most * (2 * ROTATION_SLACK);
    return (box_reach){
        {cosine * size.x + sine * size.y + few_steps(most), sine * size.x + cosine * size.y + few_steps(most)},
        most + slack,
        most + slack < robust_range(box->thickness, vertex_reach, at->scale)};
}

/* The kernel for turned boxes reads only their frames, so those need no vertices. With looser bounds it is no surer
 * than it is in a world. False if they need their vertices after all. */
static bool collide_turned_boxes(const local_shape *a, const graze_transform *at_a, const local_shape *b,
                                 const graze_transform *at_b, pair_result *out)
{
    if (a->polygon.count + b->polygon.count < 8 || a->polygon.radius + b->polygon.radius > 0 ||
        (transform_is_aligned(at_a) && transform_is_aligned(at_b)))
        return false;
    box_reach of_a = reach_of_box(a, at_a), of_b = reach_of_box(b, at_b);
    if (max_float(fabsf(at_a->position.x - at_b->position.x) - (of_a.half_size.x + of_b.half_size.x),
                  fabsf(at_a->position.y - at_b->position.y) - (of_a.half_size.y + of_b.half_size.y)) > 0)
        return true;
    if (!of_a.is_robust || !of_b.is_robust)
        return false;
    piece_record records[2];
    shape_class class_a = graze_write_box_frame(&a->polygon, at_a, of_a.magnitude, &records[0].hull);
    shape_class class_b = graze_write_box_frame(&b->polygon, at_b, of_b.magnitude, &records[1].hull);
    return collide_records(records, class_a, class_b, out);
}

/* Two of these get the bits of their batch from the general kernel too, which is faster on one pair. */
static bool is_sharp_polygon(shape_form form, const piece *p)
{
    return form >= FORM_QUAD && p->radius == 0;
}

/* Through the kernels that a world would take them through. */
static GRAZE_NOINLINE void collide_convex(const local_shape *local_a, const graze_transform *at_a,
                                          const local_shape *local_b, const graze_transform *at_b, pair_result *out)
{
    piece_storage storage_a, storage_b;
    piece a, b;
    place_convex(local_a, at_a, &storage_a, &a);
    place_convex(local_b, at_b, &storage_b, &b);
    out->info = OUTCOME_APART;
    if (!box_meets(a.bounds, b.bounds))
        return;
    shape_form form_a = graze_form_of(local_a), form_b = graze_form_of(local_b);
    piece_record records[2];
    shape_class class_a = graze_write_slot_record(&a, &local_a->polygon, form_a, at_a, &records[0]);
    shape_class class_b = graze_write_slot_record(&b, &local_b->polygon, form_b, at_b, &records[1]);
    bool has_batch = class_a != CLASS_GENERAL && class_b != CLASS_GENERAL;
    if (!has_batch || (is_sharp_polygon(form_a, &a) && is_sharp_polygon(form_b, &b)) ||
        !collide_records(records, class_a, class_b, out))
        graze_collide_pieces(LANES_EXPORT(graze_collide_general), &a, &b, 0, has_batch && class_b < class_a, out);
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

graze_status graze_collide(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b,
                           graze_manifold *out)
{
    GRAZE_REQUIRE(out);
    local_shape first, second;
    GRAZE_TRY(graze_local_from_shape(&a, &at_a, &first));
    GRAZE_TRY(graze_local_from_shape(&b, &at_b, &second));
    pair_result result;
    result.names = (pair_names){0, 0, 0, 0, 0};
    result.depth = 0;
    result.info = OUTCOME_APART;
    bool are_boxes = a.kind == GRAZE_SHAPE_BOX && b.kind == GRAZE_SHAPE_BOX;
    if (!local_is_convex(&first) || !local_is_convex(&second))
        collide_piece_by_piece(&first, &at_a, &second, &at_b, &result);
    else if (!are_boxes || !collide_turned_boxes(&first, &at_a, &second, &at_b, &result))
        collide_convex(&first, &at_a, &second, &at_b, &result);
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
