/* Checks and transforms over a game's own buffers: one point a lane. */

bool LANES_EXPORT(graze_in_range)(const float *values, int32_t count)
{
    lanes_int good = lanes_int_set(UINT32_MAX);
    for (int32_t left = count; left > 0; left -= LANE_COUNT) {
        lanes size = lanes_abs(lanes_load_some(values + (count - left), left));
        good = lanes_and(good, lanes_at_most(size, lanes_set(GRAZE_MAX_COORDINATE)));
    }
    return lanes_all(good);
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
    return lanes_all(good);
}

/* Bit for bit graze_radians. Its series is in double, which lanes lack, so that part is a plain loop of
 * fixed length for the compiler to vectorise. */
GRAZE_INLINE lanes2 wide_radians(lanes radians)
{
    float angles[LANE_COUNT], cosines[LANE_COUNT], sines[LANE_COUNT];
    uint32_t quarters[LANE_COUNT];
    lanes_store(angles, radians);
    for (int i = 0; i < LANE_COUNT; i++) {
        double whole = nearest_quarters(angles[i]);
        vec turn = small_rotation(less_quarters(angles[i], whole));
        cosines[i] = (float)turn.x;
        sines[i] = (float)turn.y;
        quarters[i] = (uint32_t)(int32_t)whole;
    }
    lanes2 turn = {lanes_load(cosines), lanes_add(lanes_load(sines), lanes_zero())};
    lanes_int count = lanes_int_load(quarters);
    return lanes2_negate_if(lanes_has(count, 2), lanes2_select(lanes_has(count, 1), lanes2_left(turn), turn));
}

void LANES_EXPORT(graze_rotation_columns)(const float *radians, float *cosine, float *sine, int32_t count)
{
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes angles = lanes_load_some(radians + i, count - i);
        lanes_int plain = lanes_at_most(lanes_abs(angles), lanes_set(PLAIN_ANGLE));
        lanes2 turn = wide_radians(lanes_keep(plain, angles));
        lanes_store(cosine + i, turn.x);
        lanes_store(sine + i, turn.y);
        for (uint32_t bits = lanes_bits(lanes_not(plain)) & lanes_first(count - i); bits; bits &= bits - 1) {
            int32_t at = i + lowest_bit(bits);
            graze_rotation large = graze_radians(radians[at]);
            cosine[at] = large.cosine;
            sine[at] = large.sine;
        }
    }
}

void LANES_EXPORT(graze_transform_columns)(const graze_transform *t, const point_columns *points)
{
    const point_columns p = *points;
    lanes_transform at = lanes_transform_of(t);
    for (int32_t left = p.count; left > 0; left -= LANE_COUNT)
        wide_store_points(&p, left, lanes_transform_point(&at, wide_load_points(p.x, p.y, p.count, left)));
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
