/* From a game's handles and poses to the transform kernels: one body a lane. Follows transform_kernel.h. */

handle_verdict LANES_EXPORT(graze_check_handles)(const graze_body *bodies, int32_t count, const uint32_t *generations,
                                                 int32_t slot_count)
{
    uint32_t least = 0, differs = 0, alive = 1, descents = 0;
    lanes_int all_alive = lanes_int_set(1);
    for (int32_t i = 0; i < count;) {
        /* Mostly they come slot after slot. */
        for (; i + LANE_COUNT <= count && least + LANE_COUNT <= (uint32_t)slot_count;
             i += LANE_COUNT, least += LANE_COUNT) {
            lanes_int handle[2];
            lanes_load_halves(handle, bodies + i);
            lanes_int is_next = lanes_int_equal(handle[0], lanes_counting_from(least));
            if (!lanes_all(lanes_and(is_next, lanes_int_equal(handle[1], lanes_int_load(generations + least)))))
                break;
            all_alive = lanes_and(all_alive, handle[1]);
        }
        for (int32_t end = min_int(i + 4 * MAX_LANES, count); i < end; i++) {
            graze_body body = bodies[i];
            if (body.index >= (uint32_t)slot_count)
                return (handle_verdict){false, false};
            differs |= generations[body.index] ^ body.generation;
            alive &= body.generation;
            descents |= body.index - least;
            least = body.index + 1;
        }
    }
    return (handle_verdict){!differs && alive && !lanes_bits(lanes_int_equal(all_alive, lanes_int_set(0))),
                            !(descents >> 31)};
}

/* Returns the lanes that have changed. */
GRAZE_INLINE uint32_t wide_replace_poses(shape_pose *poses, const uint32_t *slots, lanes fresh[4], bool keeps_rotations)
{
    lanes old[4];
    lanes_gather4(old, poses, slots, sizeof *poses);
    lanes_int same = lanes_int_set(UINT32_MAX);
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++) {
        fresh[i] = i >= 2 && keeps_rotations ? old[i] : fresh[i];
        same = lanes_and(same, lanes_int_equal(lanes_as_int(old[i]), lanes_as_int(fresh[i])));
    }
    uint32_t changed = lanes_bits(same) ^ lanes_first(LANE_COUNT);
    if (changed)
        lanes_scatter4(fresh, poses, slots, sizeof *poses);
    return changed;
}

int32_t LANES_EXPORT(graze_store_poses)(shape_pose *poses, const pose_columns *from, int32_t count, uint32_t *moved)
{
    const pose_columns c = *from;
    const float *cosine = c.cosine ? c.cosine : c.x, *sine = c.cosine ? c.sine : c.x;
    int32_t moved_count = 0, i = 0;
    for (; i + LANE_COUNT <= count; i += LANE_COUNT) {
        lanes_int handle[2];
        lanes_load_halves(handle, c.bodies + i);
        lanes fresh[4] = {lanes_load(c.x + i), lanes_load(c.y + i), lanes_load(cosine + i), lanes_load(sine + i)};
        uint32_t *slots = moved + moved_count, first = c.bodies[i].index;
        lanes_int_store(slots, handle[0]);
        uint32_t changed = lanes_all(lanes_int_equal(handle[0], lanes_counting_from(first)))
                               ? wide_replace_poses(poses + first, lanes_in_order, fresh, !c.cosine)
                               : wide_replace_poses(poses, slots, fresh, !c.cosine);
        lanes_pack(moved + moved_count, handle[0], changed);
        moved_count += lanes_count(changed);
    }
    for (; i < count; i++) {
        shape_pose *old = &poses[moved[moved_count] = c.bodies[i].index];
        const shape_pose fresh = {{c.x[i], c.y[i]}, c.cosine ? (graze_rotation){cosine[i], sine[i]} : old->rotation};
        moved_count += memcmp(old, &fresh, sizeof fresh) != 0; // NOLINT(*suspicious-memory-comparison*): the very bits
        *old = fresh;
    }
    return moved_count;
}

void LANES_EXPORT(graze_transform_slots)(const shape_columns *shapes, uint32_t *slots, int32_t count)
{
    if (count == 0)
        return;
    lanes_pad(slots, count);
    uint32_t forms[SLOT_BLOCK + MAX_LANES], alike[SLOT_BLOCK + 2 * MAX_LANES];
    const uint32_t *tags = shapes->tags;
    lanes_int any = lanes_int_set(0), lacking = any;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes_int tag = lanes_follow(slots + i) ? lanes_int_load(tags + slots[i]) : lanes_int_gather(tags, slots + i);
        lanes_int form = lanes_shift_right(lanes_mask(tag, TAG_FORM), TAG_FORM_SHIFT);
        lanes_int_store(forms + i, form);
        any = lanes_or(any, form);
        lacking = lanes_or(lacking, lanes_not(form));
    }
    if ((lanes_any_bits(any) & lanes_any_bits(lacking)) == 0) {
        LANES_EXPORT(graze_transform_shapes)(shapes, (shape_form)forms[0], slots, count);
        return;
    }
    lanes_int_store(forms + count, lanes_int_set(FORM_COUNT));
    for (int32_t form = 0, left = count; left > 0; form++) {
        int32_t found = 0;
        for (int32_t i = 0; i < count; i += LANE_COUNT) {
            uint32_t bits = lanes_bits(lanes_int_equal(lanes_int_load(forms + i), lanes_int_set((uint32_t)form)));
            lanes_pack(alike + found, lanes_int_load(slots + i), bits);
            found += lanes_count(bits);
        }
        if (found > 0)
            LANES_EXPORT(graze_transform_shapes)(shapes, (shape_form)form, alike, found);
        left -= found;
    }
}
