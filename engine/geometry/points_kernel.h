/* Checks and transforms over a game's own buffers: one point a lane. */

bool LANES_EXPORT(graze_in_range)(const float *values, int32_t count)
{
    lanes_int good = lanes_int_set(UINT32_MAX);
    for (int32_t left = count; left > 0; left -= LANE_COUNT) {
        lanes size = lanes_abs(lanes_load_some(values + (count - left), left));
        good = lanes_and(good, lanes_at_most(size, lanes_set(GRAZE_MAX_COORDINATE)));
    }
    return lanes_bits(lanes_not(good)) == 0;
}

GRAZE_INLINE lanes2 wide_load_points(const float *x, const float *y, int32_t count, int32_t left)
{
    return (lanes2){lanes_load_some(x + (count - left), left), lanes_load_some(y + (count - left), left)};
}

GRAZE_INLINE void wide_store_points(const point_columns *points, int32_t left, lanes2 v)
{
    lanes_store_some(points->out_x + (points->count - left), v.x, left);
    lanes_store_some(points->out_y + (points->count - left), v.y, left);
}

bool LANES_EXPORT(graze_all_unit)(const float *cosine, const float *sine, int32_t count)
{
    lanes_int good = lanes_int_set(UINT32_MAX);
    for (int32_t left = count; left > 0; left -= LANE_COUNT) {
        lanes2 turn = wide_load_points(cosine, sine, count, left);
        lanes error = lanes_abs(lanes_sub(lanes2_dot(turn, turn), lanes_set(1)));
        good = lanes_and(good, lanes_at_most(error, lanes_set(ROTATION_SLACK)));
    }
    return lanes_bits(lanes_not(good)) == 0;
}

typedef struct wide_transform {
    lanes2 position, rotation, scale;
} wide_transform;

/* Bit for bit transform_point. */
GRAZE_INLINE lanes2 wide_transform_point(const wide_transform *t, lanes2 local)
{
    return lanes2_add(lanes2_turn(lanes2_mul(local, t->scale), t->rotation), t->position);
}

void LANES_EXPORT(graze_transform_columns)(const graze_transform *t, const point_columns *points)
{
    const point_columns p = *points;
    wide_transform at = {
        lanes2_set(t->position), {lanes_set(t->rotation.cosine), lanes_set(t->rotation.sine)}, lanes2_set(t->scale)};
    for (int32_t left = p.count; left > 0; left -= LANE_COUNT)
        wide_store_points(&p, left, wide_transform_point(&at, wide_load_points(p.x, p.y, p.count, left)));
}

void LANES_EXPORT(graze_map_columns)(const point_map *map, const point_columns *points)
{
    const point_columns p = *points;
    const point_map m = *map;
    lanes2 pivot = lanes2_set(m.pivot);
    for (int32_t left = p.count; left > 0; left -= LANE_COUNT) {
        lanes2 v = wide_load_points(p.x, p.y, p.count, left), arm = lanes2_sub(v, pivot);
        lanes2 start = {m.x_from_point ? v.x : pivot.x, m.y_from_point ? v.y : pivot.y};
        lanes2 change = {lanes2_dot(lanes2_set(m.row_x), arm), lanes2_dot(lanes2_set(m.row_y), arm)};
        wide_store_points(&p, left, lanes2_add(lanes2_add(start, change), lanes2_set(m.offset)));
    }
}
