/* From poses to world vertices, bounds and classes: one body a lane. */
#include "shapes/frame_kernel.h"

typedef struct wide_source {
    lanes_transform at;
    lanes radius, robust_range;
    lanes_box core;
} wide_source;

GRAZE_INLINE wide_source wide_load_source(const shape_columns *shapes, const uint32_t *slots)
{
    lanes pose[4], source[4], core[4];
    lanes_gather4(pose, shapes->poses, slots, sizeof(shape_pose));
    lanes_gather4(source, shapes->sources, slots, sizeof(shape_source));
    lanes_gather4(core, &shapes->sources->core, slots, sizeof(shape_source));
    return (wide_source){{{pose[0], pose[1]}, {pose[2], pose[3]}, {source[0], source[1]}},
                         source[2],
                         source[3],
                         {{core[0], core[1]}, {core[2], core[3]}}};
}

GRAZE_INLINE void wide_store_bounds(const shape_columns *shapes, const uint32_t *slots, lanes_box box, lanes radius)
{
    const lanes parts[4] = {lanes_sub(box.min.x, radius), lanes_sub(box.min.y, radius), lanes_add(box.max.x, radius),
                            lanes_add(box.max.y, radius)};
    lanes_scatter4(parts, shapes->bounds, slots, sizeof(graze_aabb));
}

GRAZE_INLINE void wide_store_in_hull(const shape_columns *shapes, const uint32_t *slots, size_t offset,
                                     const lanes words[4])
{
    lanes_scatter4(words, (char *)shapes->hulls + offset, slots, sizeof(world_hull));
}

GRAZE_INLINE lanes wide_magnitude(lanes_box box)
{
    lanes2 size = lanes2_max(lanes2_negate(box.min), box.max);
    return lanes_max(size.x, size.y);
}

static GRAZE_NOINLINE void wide_change_tags(const shape_columns *shapes, const uint32_t *slots, const uint32_t *plain,
                                            uint32_t robust)
{
    for (int i = 0; i < LANE_COUNT; i++) {
        /* A slot that comes again has its vertices from its last lane, and must be fitted only once. */
        bool comes_again = false;
        for (int k = i + 1; k < LANE_COUNT; k++)
            comes_again |= slots[k] == slots[i];
        if (comes_again)
            continue;
        uint32_t posed = robust >> i & 1 ? plain[i] : graze_columns_refit(shapes, slots[i], plain[i]);
        shapes->tags[slots[i]] = (shapes->tags[slots[i]] & ~TAG_POSED) | posed;
    }
}

/* `plain` is the class and count of the lanes that are robustly convex. These rarely change, so tags are rarely
 * written. */
GRAZE_INLINE void wide_store_tags(const shape_columns *shapes, const uint32_t *slots, const wide_source *source,
                                  lanes_box box, lanes_int plain)
{
    lanes_int robust = lanes_less(wide_magnitude(box), source->robust_range);
    lanes_int same = lanes_int_equal(lanes_mask(lanes_int_gather(shapes->tags, slots), TAG_POSED), plain);
    if (GRAZE_UNLIKELY(lanes_bits(lanes_not(lanes_and(robust, same))))) {
        uint32_t tags[LANE_COUNT];
        lanes_int_store(tags, plain);
        const shape_columns copy = *shapes; /* so that the caller's may stay in registers */
        wide_change_tags(&copy, slots, tags, lanes_bits(robust));
    }
}

/* Transforms `count` vertices in place and stores them, and returns the box around them. */
GRAZE_INLINE lanes_box wide_transform_vertices(const shape_columns *shapes, const uint32_t *slots,
                                               const wide_source *source, lanes *x, lanes *y, const int count)
{
    lanes_box box = {{lanes_zero(), lanes_zero()}, {lanes_zero(), lanes_zero()}};
    GRAZE_UNROLL
    for (int i = 0; i < count; i++) {
        lanes2 world = lanes_transform_point(&source->at, (lanes2){x[i], y[i]});
        x[i] = world.x;
        y[i] = world.y;
        box = i == 0 ? (lanes_box){world, world} : (lanes_box){lanes2_min(box.min, world), lanes2_max(box.max, world)};
    }
    GRAZE_UNROLL
    for (int i = 0; i < count; i += 4) {
        wide_store_in_hull(shapes, slots, sizeof(float) * (size_t)i, x + i);
        wide_store_in_hull(shapes, slots, sizeof(float) * (size_t)(count + i), y + i);
    }
    wide_store_bounds(shapes, slots, box, source->radius);
    return box;
}

GRAZE_INLINE lanes_int wide_class_by_radius(const wide_source *source, lanes_int sharp, shape_class rounded)
{
    return lanes_int_select(lanes_less(lanes_zero(), source->radius), lanes_int_set(rounded), sharp);
}

GRAZE_INLINE void wide_transform_circles(const shape_columns *shapes, const uint32_t *slots)
{
    wide_source source = wide_load_source(shapes, slots);
    lanes2 center = lanes_transform_point(&source.at, source.core.min);
    lanes_scatter4((const lanes[]){center.x, center.y, source.radius, lanes_zero()}, shapes->discs, slots,
                   sizeof(world_disc));
    wide_store_bounds(shapes, slots, (lanes_box){center, center}, source.radius);
}

GRAZE_INLINE void wide_transform_capsules(const shape_columns *shapes, const uint32_t *slots)
{
    wide_source source = wide_load_source(shapes, slots);
    lanes2 from = lanes_transform_point(&source.at, source.core.min);
    lanes2 to = lanes_transform_point(&source.at, source.core.max);
    wide_store_in_hull(shapes, slots, 0, (const lanes[]){from.x, to.x, from.y, to.y});
    wide_store_in_hull(shapes, slots, offsetof(world_hull, capsule.radius),
                       (const lanes[]){source.radius, lanes_zero(), lanes_zero(), lanes_zero()});
    lanes_box box = {lanes2_min(from, to), lanes2_max(from, to)};
    wide_store_bounds(shapes, slots, box, source.radius);
    wide_store_tags(shapes, slots, &source, box, lanes_int_set(CLASS_CAPSULE | 2 << TAG_COUNT_SHIFT));
}

GRAZE_INLINE void wide_transform_boxes(const shape_columns *shapes, const uint32_t *slots)
{
    wide_source source = wide_load_source(shapes, slots);
    lanes_box local = source.core;
    lanes x[4] = {local.min.x, local.max.x, local.max.x, local.min.x};
    lanes y[4] = {local.min.y, local.min.y, local.max.y, local.max.y};
    lanes_box box = wide_transform_vertices(shapes, slots, &source, x, y, 4);
    lanes frame[8];
    lanes_box_frame(frame, &source.at, source.core, wide_magnitude(box));
    frame[7] = source.radius;
    wide_store_in_hull(shapes, slots, offsetof(world_hull, quad.center), frame);
    wide_store_in_hull(shapes, slots, offsetof(world_hull, quad.half_size), frame + 4);
    lanes_int aligned =
        lanes_or(lanes_equal(source.at.rotation.x, lanes_zero()), lanes_equal(source.at.rotation.y, lanes_zero()));
    lanes_int sharp = lanes_int_select(aligned, lanes_int_set(CLASS_RECT), lanes_int_set(CLASS_BOX));
    wide_store_tags(shapes, slots, &source, box,
                    lanes_or(wide_class_by_radius(&source, sharp, CLASS_ROUNDED), lanes_int_set(4 << TAG_COUNT_SHIFT)));
}

GRAZE_INLINE void wide_transform_polygons(const shape_columns *shapes, const uint32_t *slots, const int count)
{
    wide_source source = wide_load_source(shapes, slots);
    uint32_t starts[LANE_COUNT];
    for (int i = 0; i < LANE_COUNT; i++)
        starts[i] = shapes->sources[slots[i]].core.polygon.start;
    lanes x[8], y[8];
    GRAZE_UNROLL
    for (int i = 0; i < count; i += 4) {
        lanes_gather4(x + i, shapes->vertices + i, starts, sizeof(float));
        lanes_gather4(y + i, shapes->vertices + count + i, starts, sizeof(float));
    }
    lanes_box box = wide_transform_vertices(shapes, slots, &source, x, y, count);
    if (count == 4)
        wide_store_in_hull(shapes, slots, offsetof(world_hull, quad.half_size),
                           (const lanes[]){lanes_zero(), lanes_zero(), lanes_zero(), source.radius});
    lanes_int plain = count == 4 ? wide_class_by_radius(&source, lanes_int_set(CLASS_QUAD), CLASS_ROUNDED)
                                 : wide_class_by_radius(&source, lanes_int_set(CLASS_OCT), CLASS_GENERAL);
    lanes_int vertex_count = lanes_shift_left(lanes_as_int(source.core.min.y), TAG_COUNT_SHIFT);
    wide_store_tags(shapes, slots, &source, box, lanes_or(plain, vertex_count));
}

/* Here each lane is one vertex. */
static void wide_transform_large(const shape_columns *shapes, uint32_t slot)
{
    const shape_source *source = &shapes->sources[slot];
    int32_t count = source->core.polygon.count;
    const float *x = shapes->vertices + source->core.polygon.start, *y = x + block_run(count);
    vertex_run out = columns_vertices(shapes, slot, FORM_LARGE);
    graze_transform at = columns_transform(shapes, slot);
    const lanes_transform t = lanes_transform_of(&at);
    lanes_box box = {lanes2_set(EMPTY_BOX.min), lanes2_set(EMPTY_BOX.max)};
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes2 world = lanes_transform_point(&t, (lanes2){lanes_load(x + i), lanes_load(y + i)});
        lanes_store(out.x + i, world.x);
        lanes_store(out.y + i, world.y);
        box = (lanes_box){lanes2_min(box.min, world), lanes2_max(box.max, world)};
    }
    graze_aabb core = lanes_box_union(box);
    shapes->bounds[slot] = box_grow(core, source->radius);
    uint32_t posed = CLASS_GENERAL | (uint32_t)count << TAG_COUNT_SHIFT;
    if (!(box_magnitude(core) < source->robust_range))
        posed = graze_columns_refit(shapes, slot, posed);
    shapes->tags[slot] = (shapes->tags[slot] & ~TAG_POSED) | posed;
}

/* Each compound has its own memory, which is asked for well before it is read. */
GRAZE_INLINE void wide_prefetch_compounds(const shape_columns *shapes, const uint32_t *slots, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const piece_table *table = &columns_composite(shapes, slots[i])->table;
        prefetch_bytes(table->pieces, 2 * CACHE_LINE);
        prefetch_bytes(table->points, 3 * CACHE_LINE);
    }
}

static void wide_transform_composite(const shape_columns *shapes, uint32_t slot)
{
    graze_transform at = columns_transform(shapes, slot);
    graze_composite_move(columns_composite(shapes, slot), &at);
    shapes->bounds[slot] = columns_composite(shapes, slot)->bounds;
}

/* The columns from a slot on. With lanes_in_order as their slots, every offset is a constant. */
GRAZE_INLINE shape_columns wide_columns_from(const shape_columns *all, uint32_t slot)
{
    return (shape_columns){all->poses + slot,  all->sources + slot, all->traits + slot,
                           all->vertices,      all->composites,     all->tags + slot,
                           all->bounds + slot, all->discs + slot,   all->hulls + slot};
}

/* Transforms circles or boxes for as long as their slots follow each other. Returns how many. */
static int32_t wide_transform_in_order(const shape_columns *shapes, shape_form form, const uint32_t *slots,
                                       int32_t count)
{
    const shape_columns all = *shapes;
    int32_t i = 0;
    for (; i < count && lanes_follow(slots + i); i += LANE_COUNT) {
        const shape_columns own = wide_columns_from(&all, slots[i]);
        if (form == FORM_CIRCLE)
            wide_transform_circles(&own, lanes_in_order);
        else
            wide_transform_boxes(&own, lanes_in_order);
    }
    return i;
}

/* Bodies mostly come in the order of their slots, but each form's pass skips the others, which hides that from the
 * processor. So this asks for what the next block will need. Past a column's end that does no harm. */
GRAZE_INLINE void wide_prefetch_slots(const shape_columns *shapes, const uint32_t *slots, shape_form form)
{
    enum { AHEAD = 256 };
    GRAZE_UNROLL
    for (int k = 0; k < LANE_COUNT; k++) {
        const size_t slot = slots[k] + (size_t)AHEAD;
        prefetch_item(shapes->hulls, slot, sizeof *shapes->hulls);
        prefetch_item(shapes->sources, slot, sizeof *shapes->sources);
        if (form_has_block(form))
            prefetch_item(shapes->vertices, shapes->sources[slots[k]].core.polygon.start + (size_t)8 * AHEAD,
                          sizeof(float));
        if (k % 2 == 0) {
            prefetch_item(shapes->poses, slot, sizeof *shapes->poses);
            prefetch_item(shapes->bounds, slot, sizeof *shapes->bounds);
            prefetch_item(shapes->discs, slot, sizeof *shapes->discs);
        }
    }
}

void LANES_EXPORT(graze_transform_shapes)(const shape_columns *shapes, shape_form form, uint32_t *slots, int32_t count)
{
    /* A copy, which the stores below cannot alias. */
    const shape_columns columns = *shapes;
    lanes_pad(slots, count);
    const bool is_large = slots[count - 1] > CACHED_ITEMS;
    if (form == FORM_COMPOSITE)
        wide_prefetch_compounds(shapes, slots, count);
    int32_t done = LANE_COUNT > 1 && form <= FORM_BOX ? wide_transform_in_order(shapes, form, slots, count) : 0;
    for (int32_t i = done; i < count; i += 1 + (form < FORM_LARGE) * (LANE_COUNT - 1)) {
        if (is_large && form < FORM_LARGE)
            wide_prefetch_slots(&columns, slots + i, form);
        if (form == FORM_CIRCLE)
            wide_transform_circles(&columns, slots + i);
        else if (form == FORM_BOX)
            wide_transform_boxes(&columns, slots + i);
        else if (form == FORM_CAPSULE)
            wide_transform_capsules(&columns, slots + i);
        else if (form == FORM_QUAD)
            wide_transform_polygons(&columns, slots + i, 4);
        else if (form == FORM_OCT)
            wide_transform_polygons(&columns, slots + i, 8);
        else if (form == FORM_LARGE)
            wide_transform_large(shapes, slots[i]);
        else
            wide_transform_composite(shapes, slots[i]);
    }
}
