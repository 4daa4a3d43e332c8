/* Casts against one body of the model. */
#include "model_cast.h"

static const graze_hit MISS = {.fraction = 1};

model_cast model_shape_cast(graze_shape shape, graze_transform from, graze_vec2 translation)
{
    model_cast cast = {.shape = shape, .from = from, .translation = translation};
    graze_shape_bounds(shape, from, &cast.reach);
    cast.reach.min = plus(cast.reach.min, (graze_vec2){fminf(translation.x, 0), fminf(translation.y, 0)});
    cast.reach.max = plus(cast.reach.max, (graze_vec2){fmaxf(translation.x, 0), fmaxf(translation.y, 0)});
    cast.slack = fmaxf(slack_in(cast.reach), slack_in((graze_aabb){from.position, translation}));
    cast.reach = grown(cast.reach, cast.slack);
    return cast;
}

model_cast model_ray(graze_vec2 origin, graze_vec2 translation)
{
    model_cast cast = model_shape_cast(graze_circle(0), at_point(origin), translation);
    cast.is_ray = true;
    return cast;
}

static graze_hit cast_at(const model_cast *cast, const model_body *body, graze_shape target)
{
    graze_hit hit = MISS;
    if (cast->is_ray)
        graze_cast_ray(cast->from.position, cast->translation, target, body->def.transform, &hit);
    else
        graze_cast_shape(cast->shape, cast->from, cast->translation, target, body->def.transform, &hit);
    if (hit.found)
        hit.body = body->handle;
    return hit;
}

/* The cosine between the cast and a one-way piece's facing. */
static double heading(const model_cast *cast, const model_piece *piece)
{
    return dot(cast->translation, piece->facing) / (length(cast->translation) + DBL_MIN);
}

/* A point past the limit cannot be asked about, and may be there. */
static bool is_at_point(const model_body *body, const model_piece *piece, graze_vec2 point, float slack)
{
    graze_gap gap;
    return graze_distance(piece->shape, body->def.transform, graze_circle(0), at_point(point), &gap) != GRAZE_OK ||
           gap.distance <= slack;
}

static bool is_thin_at(graze_shape shape, graze_transform at)
{
    graze_aabb bounds;
    float area = 0;
    graze_shape_area(shape, at, &area);
    graze_shape_bounds(shape, at, &bounds);
    return area <= slack_in(bounds) * length(minus(bounds.max, bounds.min));
}

/* Whether the cast is in a piece at the time of a hit. A shape without area only touches the piece if it starts on a
 * seam, or has crossed to its very end. */
static bool is_in_piece(const model_cast *cast, const model_body *body, const model_piece *piece, graze_hit hit)
{
    graze_transform at = graze_motion_at((graze_motion){cast->from, cast->translation, 0}, hit.fraction);
    graze_relation relation = GRAZE_OVERLAPPING;
    graze_relate(piece->shape, body->def.transform, cast->shape, at, &relation);
    if (relation == GRAZE_OVERLAPPING || !is_thin_at(cast->shape, at))
        return relation == GRAZE_OVERLAPPING;
    return hit.fraction == 0 ? relation == GRAZE_TOUCHING : cast_at(cast, body, piece->shape).fraction < hit.fraction;
}

/* `struck` is NULL if it is of another body. */
static bool is_in_piece_at(const model_cast *cast, const model_body *body, const model_piece *struck, graze_hit hit,
                           graze_vec2 joint)
{
    float slack = cast->slack + body->slack;
    for (model_piece other = {.index = -1}; model_next_piece(body, grown((graze_aabb){joint, joint}, slack), &other);) {
        bool is_struck = struck && other.index == struck->index && other.part == struck->part;
        if (other.one_way && !is_struck && is_at_point(body, &other, joint, slack) &&
            is_in_piece(cast, body, &other, hit))
            return true;
    }
    return false;
}

/* A segment that starts on a piece is inside the body if another piece pinches it, anywhere along its length. */
static bool starts_pinched(const model_cast *cast, const model_body *body, const model_piece *struck, graze_hit hit)
{
    if (hit.fraction != 0 || !is_thin_at(cast->shape, cast->from))
        return false;
    for (model_piece other = {.index = -1}; model_next_piece(body, cast->reach, &other);) {
        graze_relation relation = GRAZE_SEPARATE;
        graze_relate(other.shape, body->def.transform, struck->shape, body->def.transform, &relation);
        if (other.index != struck->index && relation != GRAZE_SEPARATE && is_in_piece(cast, body, &other, hit))
            return true;
    }
    return false;
}

/* One-way pieces join where their cores do. */
static graze_vec2 joint_of(const model_body *body, const model_piece *piece, graze_hit hit)
{
    return minus(hit.point, times(hit.normal, piece->shape.radius * fabsf(body->def.transform.scale.x)));
}

static bool is_in_other_body(const model_cast *cast, const model_body *body, const model_piece *piece, graze_hit hit)
{
    for (int32_t i = 0; cast->around && i < cast->around->slot_count; i++) {
        const model_body *other = &cast->around->bodies[i];
        if (other != body && model_is_found(other, NULL) &&
            is_in_piece_at(cast, other, NULL, hit, joint_of(body, piece, hit)))
            return true;
    }
    return false;
}

/* Halfway through one piece of a platform, a shape is not stopped by the corner of the next. They may be parts of one
 * tile, or bodies of their own. */
static bool is_in_neighbour(const model_cast *cast, const model_body *body, const model_piece *piece, graze_hit hit)
{
    return is_in_other_body(cast, body, piece, hit) ||
           is_in_piece_at(cast, body, piece, hit, joint_of(body, piece, hit)) || starts_pinched(cast, body, piece, hit);
}

/* Whether the pair function has the world's answer. It cannot see another body that joins a one-sided chain. */
static bool is_as_for_the_pair(const model_cast *cast, const model_body *body)
{
    if (!model_is_plain(body) || form_is_convex(&body->form))
        return model_is_plain(body);
    const graze_hit hit = cast_at(cast, body, form_shape(&body->form));
    model_piece piece;
    return !hit.found || !model_piece_at(body, hit.piece, &piece) || !piece.one_way ||
           !is_in_other_body(cast, body, &piece, hit);
}

static bool surely_stops(const model_cast *cast, const model_body *body, const model_piece *piece, graze_hit hit)
{
    if (!hit.found || !piece->one_way)
        return hit.found;
    return !hit.started_inside && heading(cast, piece) < -1e-3 && dot(hit.normal, piece->facing) > 0.9999 &&
           cast->shape.kind != GRAZE_SHAPE_COMPOUND && !is_in_neighbour(cast, body, piece, hit);
}

/* A tip is of both its pieces, also of one that faces away. The other must have its front to the cast. */
static bool is_at_front_of_another(const model_cast *cast, graze_vec2 point)
{
    for (int32_t i = 0; cast->around && i < cast->around->slot_count; i++) {
        const model_body *other = &cast->around->bodies[i];
        if (!model_is_found(other, NULL))
            continue;
        float slack = cast->slack + other->slack;
        for (model_piece piece = {.index = -1};
             model_next_piece(other, grown((graze_aabb){point, point}, slack), &piece);)
            if (piece.one_way && heading(cast, &piece) < 0 && is_at_point(other, &piece, point, slack))
                return true;
    }
    return false;
}

/* `due` is the hit on the piece as if it were solid. A compound may start with one piece inside a platform, and
 * land on it with another. */
static bool may_stop(const model_cast *cast, const model_piece *piece, graze_hit due, graze_hit hit)
{
    if (!due.found || !piece->one_way)
        return due.found;
    bool from_the_front =
        heading(cast, piece) < 1e-3 || dot(hit.normal, piece->facing) > 0 || is_at_front_of_another(cast, hit.point);
    return from_the_front && (!due.started_inside || cast->shape.kind == GRAZE_SHAPE_COMPOUND);
}

/* It may be passing through the body at first, and no pair function says where it comes out. */
static bool may_skip_start(const model_cast *cast, const model_body *body)
{
    if (!cast->skips_inside)
        return false;
    if (form_is_convex(&body->form) && cast->shape.kind != GRAZE_SHAPE_COMPOUND)
        return cast_at(cast, body, form_shape(&body->form)).started_inside;
    return model_relation(body, cast->shape, cast->from, false) != GRAZE_SEPARATE;
}

graze_hit model_sure_hit(const model_cast *cast, const model_body *body)
{
    if (may_skip_start(cast, body))
        return MISS;
    if (model_is_plain(body) && !boxes_meet(cast->reach, body->bounds))
        return MISS;
    if (is_as_for_the_pair(cast, body))
        return cast_at(cast, body, form_shape(&body->form));
    graze_hit first = MISS;
    for (model_piece piece = {.index = -1}; model_next_piece(body, cast->reach, &piece);) {
        graze_hit hit = cast_at(cast, body, piece.shape);
        if (surely_stops(cast, body, &piece, hit) &&
            (!first.found || hit.fraction < first.fraction || hit.started_inside))
            first = hit;
    }
    return first;
}

/* Whether `fraction` is beyond that of `due` by more than rounding. A shape backs off until it is clear, which
 * at a graze is a long way, so its distance counts along the normal. */
static bool is_beyond(const model_cast *cast, const model_body *body, graze_hit due, float fraction, float earlier)
{
    if (cast->is_ray)
        return fraction - earlier > 2 * FLT_EPSILON * fraction;
    return (fraction - earlier) * fabs(dot(cast->translation, due.normal)) > cast->slack + body->slack;
}

static bool is_near(const model_cast *cast, const model_body *body, graze_hit due, float fraction)
{
    return !is_beyond(cast, body, due, fmaxf(fraction, due.fraction), fminf(fraction, due.fraction));
}

/* A piece without area overlaps neither side of a seam, yet may not slip into it. No cast at one piece shows that, so
 * such a hit need only be where the two meet. */
static bool may_be_in_seam(const model_cast *cast)
{
    if (cast->shape.kind != GRAZE_SHAPE_COMPOUND)
        return !cast->is_ray && is_thin_at(cast->shape, cast->from);
    graze_shape piece;
    for (int32_t i = 0; graze_compound_piece(cast->shape.compound, i, &piece) == GRAZE_OK; i++)
        if (is_thin_at(graze_offset(graze_rounded(piece, cast->shape.radius), cast->shape.offset), cast->from))
            return true;
    return false;
}

/* A ray that starts on a seam touches the pieces, and is inside the body. */
static burial burial_of_origin(const model_cast *ray, const model_body *body, const model_piece *piece)
{
    graze_relation relation;
    graze_relate(piece->shape, body->def.transform, ray->shape, ray->from, &relation);
    if (relation != GRAZE_TOUCHING || piece->one_way || form_is_convex(&body->form))
        return NOT_BURIED;
    model_body origin = {.alive = true, .form.shape = ray->shape};
    model_piece point;
    model_place(&origin, ray->from);
    model_piece_at(&origin, 0, &point);
    return model_burial(body, piece, &origin, &point);
}

static const char *judge_part_hit(const model_cast *cast, const model_body *body, graze_hit hit, int32_t part)
{
    model_piece piece;
    if (!model_part_at(body, hit.piece, part, &piece))
        return "names no piece";
    graze_hit due = cast_at(cast, body, piece.shape);
    if (!form_is_convex(&body->form) && may_be_in_seam(cast))
        return NULL;
    burial start = cast->is_ray && hit.fraction == 0 ? burial_of_origin(cast, body, &piece) : NOT_BURIED;
    if (start == BURIED || (start == MAY_BE_BURIED && hit.started_inside))
        return hit.started_inside ? NULL : "started on a seam, and does not say that it was inside";
    if (!may_stop(cast, &piece, due, hit))
        return "is on a piece that does not stop it";
    /* `due` may be the hit of a piece that has passed, and says nothing of the one that lands. */
    if (piece.one_way && cast->shape.kind == GRAZE_SHAPE_COMPOUND)
        return NULL;
    if (due.started_inside && !hit.started_inside)
        return "started inside, and does not say so";
    /* Backing off from one tile, a shape must stay clear of the others too. */
    bool backed_off = !cast->is_ray && hit.fraction < due.fraction && is_near(cast, body, hit, due.fraction);
    return backed_off || is_near(cast, body, due, hit.fraction) ? NULL : "is at the wrong fraction";
}

static const char *judge_piece_hit(const model_cast *cast, const model_body *body, graze_hit hit)
{
    const char *wrong = judge_part_hit(cast, body, hit, 0);
    model_piece piece;
    for (int32_t part = 1; wrong && model_part_at(body, hit.piece, part, &piece); part++)
        wrong = judge_part_hit(cast, body, hit, part);
    return wrong;
}

static bool ends_overlapping(const model_cast *cast, const model_body *body, graze_hit hit)
{
    graze_transform end = cast->from;
    end.position = plus(end.position, times(cast->translation, hit.fraction));
    /* The segments of a one-sided chain may pass, and no call takes a pose past the limit. */
    bool can_tell = !cast->is_one_sided && magnitude(end.position) <= GRAZE_MAX_COORDINATE;
    return can_tell && model_relation(body, cast->shape, end, true) == GRAZE_OVERLAPPING;
}

/* Before a later hit, rounding may leave the shape in the wall that it has just come through. */
static bool overlaps_struck_piece(const model_cast *cast, const model_body *body, graze_hit hit)
{
    const graze_transform end = graze_motion_at((graze_motion){cast->from, cast->translation, 0}, hit.fraction);
    for (model_piece piece = {.index = -1}; model_next_piece(body, cast->reach, &piece);) {
        graze_relation relation = GRAZE_OVERLAPPING;
        graze_relate(piece.shape, body->def.transform, cast->shape, end, &relation);
        if (piece.index == hit.piece && relation == GRAZE_OVERLAPPING)
            return true;
    }
    return false;
}

static const char *judge_alone(const model_cast *cast, const model_body *body, graze_hit hit, bool is_later)
{
    if (!hit.found || !(hit.fraction >= 0 && hit.fraction <= 1) || (hit.started_inside && hit.fraction != 0) ||
        !is_unit(hit.normal) || !isfinite(length(hit.point)))
        return "is malformed";
    if (hit.started_inside && cast->skips_inside)
        return "is on what it started in";
    if (!model_meets_at(cast, body, hit.fraction))
        return "is where they do not meet";
    const bool overlaps = !cast->is_ray && !hit.started_inside && ends_overlapping(cast, body, hit);
    return overlaps && (!is_later || overlaps_struck_piece(cast, body, hit)) ? "ends overlapping" : NULL;
}

/* Only where bodies join can the normal be another than the pair's. */
static bool is_at_a_joint(const model_cast *cast, const model_body *body, graze_vec2 point)
{
    for (int32_t i = 0; cast->around && i < cast->around->slot_count; i++) {
        const model_body *other = &cast->around->bodies[i];
        float slack = 2 * (cast->slack + body->slack + other->slack);
        if (other != body && model_is_found(other, NULL) &&
            boxes_meet(grown(other->bounds, slack), (graze_aabb){point, point}) &&
            (magnitude(point) > GRAZE_MAX_COORDINATE ||
             model_distance(other, graze_circle(0), at_point(point)) <= slack))
            return true;
    }
    return false;
}

const char *model_judge_later_hit(const model_cast *cast, const model_body *body, graze_hit hit)
{
    const char *wrong = judge_alone(cast, body, hit, true);
    /* Its other pieces may be anywhere in the body. */
    if (wrong || cast->shape.kind == GRAZE_SHAPE_COMPOUND)
        return wrong;
    return form_is_convex(&body->form) ? "goes into a convex body that it has been in"
                                       : judge_piece_hit(cast, body, hit);
}

static const char *judge_first_hit(const model_cast *cast, const model_body *body, graze_hit hit)
{
    if (!is_as_for_the_pair(cast, body))
        return judge_piece_hit(cast, body, hit);
    graze_hit due = model_sure_hit(cast, body);
    if (!due.found)
        return "is a miss for the pair";
    if (cast->is_ray && !SAME_BITS(hit.normal, due.normal) && is_at_a_joint(cast, body, hit.point))
        due.normal = hit.normal;
    if (cast->is_ray)
        return same_hit(hit, due) ? NULL : "has other bits than graze_cast_ray gives";
    return hit.started_inside == due.started_inside && is_near(cast, body, due, hit.fraction)
               ? NULL
               : "is not where graze_cast_shape has it";
}

/* Between two bodies there is a seam too, which the pair knows nothing of. */
static bool is_in_seam_of_bodies(const model_cast *cast, const model_body *body, graze_hit hit)
{
    return may_be_in_seam(cast) && !hit.started_inside && is_at_a_joint(cast, body, hit.point);
}

const char *model_judge_hit(const model_cast *cast, const model_body *body, graze_hit hit)
{
    if (may_skip_start(cast, body))
        return model_judge_later_hit(cast, body, hit);
    const char *wrong = judge_alone(cast, body, hit, false);
    if (wrong)
        return wrong;
    wrong = judge_first_hit(cast, body, hit);
    return wrong && is_in_seam_of_bodies(cast, body, hit) ? NULL : wrong;
}

bool model_hit_precedes(const model_cast *ray, graze_hit a, graze_hit b)
{
    if (a.fraction != b.fraction)
        return a.fraction < b.fraction;
    if (a.started_inside != b.started_inside)
        return a.started_inside;
    double ahead = dot(minus(b.point, a.point), ray->translation);
    return ahead != 0 ? ahead > 0 : a.body.index < b.body.index;
}

bool model_went_past(const model_cast *cast, const model_body *body, graze_hit sure, graze_hit hit)
{
    if (!sure.found || !hit.found)
        return sure.found;
    if (sure.started_inside && hit.fraction > 0)
        return true;
    if (cast->is_ray && model_is_plain(body))
        return model_hit_precedes(cast, sure, hit);
    return is_beyond(cast, body, sure, hit.fraction, sure.fraction);
}
