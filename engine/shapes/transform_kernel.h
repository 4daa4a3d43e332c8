/* From poses to world vertices, bounds and classes: one body a lane. Follows points_kernel.h. */

typedef struct wide_source {
    wide_transform at;
    lanes radius, robust_range;
} wide_source;

GRAZE_INLINE wide_source wide_load_source(const shape_columns *shapes, const uint32_t *slots)
{
    lanes pose[4], source[4];
    lanes_gather4(pose, shapes->poses, slots, sizeof(shape_pose));
    lanes_gather4(source, shapes->sources, slots, sizeof(shape_source));
    return (wide_source){{{pose[0], pose[1]}, {pose[2], pose[3]}, {source[0], source[1]}}, source[2], source[3]};
}

GRAZE_INLINE lanes_box wide_load_core(const shape_columns *shapes, const uint32_t *slots)
{
    lanes core[4];
    lanes_gather4(core, &shapes->sources->core, slots, sizeof(shape_source));
    return (lanes_box){{core[0], core[1]}, {core[2], core[3]}};
}

GRAZE_INLINE void wide_store_bounds(const shape_columns *shapes, const uint32_t *slots, lanes_box box, lanes radius)
{
    const lanes parts[4] = {lanes_sub(box.min.x, radius), lanes_sub(box.min.y, radius), lanes_add(box.max.x, radius),
                            lanes_add(box.max.y, radius)};
    lanes_scatter4(parts, shapes->bounds, slots, sizeof(graze_aabb));
}

GRAZE_INLINE lanes wide_magnitude(lanes_box box)
{
    lanes2 size = lanes2_max(lanes2_abs(box.min), lanes2_abs(box.max));
    return lanes_max(size.x, size.y);
}

/* `sturdy_bits` are the class and corner of the lanes that are robustly convex. Classes rarely change, so the
 * proxy keys are rarely written. */
GRAZE_INLINE void wide_store_class(const shape_columns *shapes, const uint32_t *slots, lanes_int robust,
                                   lanes_int robust_bits)
{
    lanes_int old = lanes_int_gather(shapes->proxies, slots);
    lanes_int bits = lanes_int_select(robust, robust_bits, lanes_int_set(CLASS_GENERAL << PROXY_CLASS_SHIFT));
    lanes_int fresh = lanes_or(lanes_mask(old, ~(PROXY_CLASS | PROXY_CORNER)), bits);
    if (lanes_bits(lanes_not(lanes_int_equal(old, fresh))) == 0)
        return;
    uint32_t proxies[LANE_COUNT];
    lanes_int_store(proxies, fresh);
    for (int i = 0; i < LANE_COUNT; i++)
        shapes->proxies[slots[i]] = proxies[i];
}

/* Transforms `count` vertices in place and stores them, and returns the box around them. */
GRAZE_INLINE lanes_box wide_transform_vertices(const shape_columns *shapes, const uint32_t *slots,
                                               const wide_source *source, lanes *x, lanes *y, const int count)
{
    lanes_box box = {{lanes_set(FLT_MAX), lanes_set(FLT_MAX)}, {lanes_set(-FLT_MAX), lanes_set(-FLT_MAX)}};
    GRAZE_UNROLL
    for (int i = 0; i < count; i++) {
        lanes2 world = wide_transform_point(&source->at, (lanes2){x[i], y[i]});
        x[i] = world.x, y[i] = world.y;
        box = i == 0 ? (lanes_box){world, world} : (lanes_box){lanes2_min(box.min, world), lanes2_max(box.max, world)};
    }
    GRAZE_UNROLL
    for (int i = 0; i < count; i += 4) {
        lanes_scatter4(x + i, (float *)shapes->corners + i, slots, sizeof(world_corners));
        lanes_scatter4(y + i, (float *)shapes->corners + count + i, slots, sizeof(world_corners));
    }
    wide_store_bounds(shapes, slots, box, source->radius);
    return box;
}

GRAZE_INLINE lanes_int wide_unless_rounded(const wide_source *source, lanes_int sharp_bits)
{
    return lanes_int_select(lanes_less(lanes_zero(), source->radius), lanes_int_set(CLASS_ROUNDED << PROXY_CLASS_SHIFT),
                            sharp_bits);
}

GRAZE_INLINE void wide_transform_circles(const shape_columns *shapes, const uint32_t *slots)
{
    wide_source source = wide_load_source(shapes, slots);
    lanes2 center = wide_transform_point(&source.at, wide_load_core(shapes, slots).min);
    lanes_scatter4((const lanes[]){center.x, center.y, source.radius, lanes_zero()}, shapes->discs, slots,
                   sizeof(world_disc));
    wide_store_bounds(shapes, slots, (lanes_box){center, center}, source.radius);
}

GRAZE_INLINE void wide_transform_capsules(const shape_columns *shapes, const uint32_t *slots)
{
    wide_source source = wide_load_source(shapes, slots);
    lanes_box local = wide_load_core(shapes, slots);
    lanes2 from = wide_transform_point(&source.at, local.min), to = wide_transform_point(&source.at, local.max);
    lanes_scatter4((const lanes[]){from.x, from.y, to.x, to.y}, shapes->corners, slots, sizeof(world_corners));
    lanes_scatter4((const lanes[]){source.radius, lanes_zero(), lanes_zero(), lanes_zero()},
                   (char *)shapes->corners + offsetof(world_corners, capsule.radius), slots, sizeof(world_corners));
    lanes_box box = {lanes2_min(from, to), lanes2_max(from, to)};
    wide_store_bounds(shapes, slots, box, source.radius);
    wide_store_class(shapes, slots, lanes_less(wide_magnitude(box), source.robust_range),
                     lanes_int_set(CLASS_CAPSULE << PROXY_CLASS_SHIFT));
}

/* Rounding moves a vertex, and the centre, by at most sqrt(2) u (3 reach + magnitude) each. The axis,
 * the half sizes and the tests on them add less than 48 u reach. */
GRAZE_INLINE void wide_store_frame(const shape_columns *shapes, const uint32_t *slots, const wide_transform *at,
                                   lanes_box local, lanes magnitude)
{
    lanes2 from = lanes2_mul(local.min, at->scale), to = lanes2_mul(local.max, at->scale);
    lanes2 size = lanes2_max(lanes2_abs(from), lanes2_abs(to));
    lanes slack = lanes_add(lanes_scale(magnitude, 3 * FLOAT_ROUNDING),
                            lanes_scale(lanes_add(size.x, size.y), 64 * FLOAT_ROUNDING));
    lanes2 center =
        lanes2_add(lanes2_rotate(lanes2_scale(lanes2_add(from, to), lanes_set(0.5f)), at->rotation), at->position);

    /* A rotation need not be quite unit. */
    lanes stretch = lanes_sqrt(lanes2_dot(at->rotation, at->rotation));
    lanes2 axis =
        lanes2_scale(at->rotation, lanes_div(lanes_negate_if(lanes_less(to.x, from.x), lanes_set(1)), stretch));
    lanes2 half_size = lanes2_scale(lanes2_abs(lanes2_sub(to, from)), lanes_scale(stretch, 0.5f));
    lanes_scatter4((const lanes[]){center.x, center.y, axis.x, axis.y},
                   (char *)shapes->corners + offsetof(world_corners, quad.center), slots, sizeof(world_corners));
    lanes_scatter4((const lanes[]){half_size.x, half_size.y, slack, lanes_zero()},
                   (char *)shapes->corners + offsetof(world_corners, quad.half_size), slots, sizeof(world_corners));
}

GRAZE_INLINE void wide_transform_boxes(const shape_columns *shapes, const uint32_t *slots)
{
    wide_source source = wide_load_source(shapes, slots);
    lanes_box local = wide_load_core(shapes, slots);
    lanes x[4] = {local.min.x, local.max.x, local.max.x, local.min.x};
    lanes y[4] = {local.min.y, local.min.y, local.max.y, local.max.y};
    lanes magnitude = wide_magnitude(wide_transform_vertices(shapes, slots, &source, x, y, 4));
    wide_store_frame(shapes, slots, &source.at, local, magnitude);

    /* The lower corner follows from where the diagonal from vertex 0 points. */
    lanes_int aligned =
        lanes_or(lanes_equal(source.at.rotation.x, lanes_zero()), lanes_equal(source.at.rotation.y, lanes_zero()));
    lanes_int leftward = lanes_less(x[2], x[0]), downward = lanes_less(y[2], y[0]);
    lanes_int corner = lanes_or(lanes_mask(lanes_xor(leftward, downward), 1u << PROXY_CORNER_SHIFT),
                                lanes_mask(leftward, 2u << PROXY_CORNER_SHIFT));
    lanes_int rect = lanes_or(corner, lanes_int_set(CLASS_RECT << PROXY_CLASS_SHIFT));
    lanes_int sharp = lanes_int_select(aligned, rect, lanes_int_set(CLASS_BOX << PROXY_CLASS_SHIFT));
    wide_store_class(shapes, slots, lanes_less(magnitude, source.robust_range), wide_unless_rounded(&source, sharp));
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
    lanes magnitude = wide_magnitude(wide_transform_vertices(shapes, slots, &source, x, y, count));
    wide_store_class(shapes, slots, lanes_less(magnitude, source.robust_range),
                     count == 4 ? wide_unless_rounded(&source, lanes_int_set(CLASS_QUAD << PROXY_CLASS_SHIFT))
                                : lanes_int_set(CLASS_OCT << PROXY_CLASS_SHIFT));
}

/* Here each lane is one vertex. */
static void wide_transform_large(const shape_columns *shapes, uint32_t slot)
{
    const shape_source *source = &shapes->sources[slot];
    int32_t count = source->core.polygon.count, run = block_run(count);
    float *x = shapes->vertices + source->core.polygon.start, *y = x + run, *world_x = y + run,
          *world_y = world_x + run;
    graze_transform at = columns_transform(shapes, slot);
    LANES_EXPORT(graze_transform_columns)(&at, &(point_columns){x, y, world_x, world_y, run});

    lanes2 first = {lanes_load(world_x), lanes_load(world_y)};
    lanes_box box = {first, first};
    for (int32_t i = LANE_COUNT; i < count; i += LANE_COUNT) {
        lanes2 world = {lanes_load(world_x + i), lanes_load(world_y + i)};
        box = (lanes_box){lanes2_min(box.min, world), lanes2_max(box.max, world)};
    }
    shapes->bounds[slot] = box_grow(lanes_box_union(box), source->radius);
}

void LANES_EXPORT(graze_transform_shapes)(const shape_columns *shapes, shape_form form, uint32_t *slots, int32_t count)
{
    /* A copy, which the stores below cannot alias. */
    const shape_columns columns = *shapes;
    lanes_pad(slots, count);
    for (int32_t i = 0; i < count && form == FORM_LARGE; i++)
        wide_transform_large(shapes, slots[i]);
    for (int32_t i = 0; i < count && form != FORM_LARGE; i += LANE_COUNT) {
        if (form == FORM_CIRCLE)
            wide_transform_circles(&columns, slots + i);
        else if (form == FORM_BOX)
            wide_transform_boxes(&columns, slots + i);
        else if (form == FORM_CAPSULE)
            wide_transform_capsules(&columns, slots + i);
        else if (form == FORM_QUAD)
            wide_transform_polygons(&columns, slots + i, 4);
        else
            wide_transform_polygons(&columns, slots + i, 8);
    }
}
