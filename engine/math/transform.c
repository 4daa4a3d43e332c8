/* The operations on one transform. They work in double and round once, so repeats do not drift. */
#include "math/transform.h"

/* A bad rotation is left as it is, so that it is still refused where it is used. */
static vec unit_if_valid(graze_rotation r)
{
    return check_rotation(r) == GRAZE_OK ? vec_unit(rotation_vec(r)) : rotation_vec(r);
}

static graze_rotation turned_rotation(graze_rotation r, vec by)
{
    if (check_rotation(r) != GRAZE_OK)
        return r;
    graze_vec2 turned = vec_round(vec_rotate(vec_unit(rotation_vec(r)), by));
    return (graze_rotation){turned.x, turned.y};
}

graze_transform graze_pose(float x, float y, float radians)
{
    return (graze_transform){{x, y}, graze_radians(radians), {1, 1}};
}

graze_transform graze_translate(graze_transform t, graze_vec2 offset)
{
    t.position = point_add(t.position, offset);
    return t;
}

graze_transform graze_rotate(graze_transform t, graze_vec2 pivot, graze_rotation by)
{
    vec turn = unit_if_valid(by);
    t.position = vec_round(vec_add(vec_of(pivot), vec_rotate(vec_between(pivot, t.position), turn)));
    t.rotation = turned_rotation(t.rotation, turn);
    return t;
}

graze_transform graze_scale(graze_transform t, graze_vec2 pivot, float factor)
{
    t.position = vec_round(vec_along(vec_of(pivot), vec_between(pivot, t.position), factor));
    t.scale = (graze_vec2){t.scale.x * factor, t.scale.y * factor};
    return t;
}

graze_transform graze_stretch(graze_transform t, graze_vec2 pivot, graze_vec2 factors)
{
    vec axis = vec_unit(rotation_vec(t.rotation)), arm = vec_between(pivot, t.position);
    vec stretched = {vec_dot(axis, arm) * factors.x, vec_cross(axis, arm) * factors.y};
    t.position = vec_round(vec_add(vec_of(pivot), vec_rotate(stretched, axis)));
    t.scale = (graze_vec2){t.scale.x * factors.x, t.scale.y * factors.y};
    return t;
}

graze_transform graze_reflect_point(graze_transform t, graze_vec2 center)
{
    return graze_rotate(t, center, (graze_rotation){-1, 0});
}

/* A mirror in any line is a mirror in x, then a turn by twice the line's angle. */
graze_transform graze_reflect_line(graze_transform t, graze_vec2 point, graze_vec2 direction)
{
    vec turn = mirror_rotation(direction), arm = vec_between(point, t.position);
    vec change = vec_sub(vec_rotate((vec){arm.x, -arm.y}, turn), arm);
    t.position = vec_round(vec_add(vec_of(t.position), change));
    t.rotation = turned_rotation((graze_rotation){t.rotation.cosine, -t.rotation.sine}, turn);
    t.scale.y = -t.scale.y;
    return t;
}

graze_vec2 graze_transform_point(graze_transform t, graze_vec2 local)
{
    return transform_point(&t, local);
}

graze_vec2 graze_untransform_point(graze_transform t, graze_vec2 world)
{
    return vec_round(untransform_vector(&t, vec_between(t.position, world)));
}
