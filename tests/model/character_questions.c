/* Questions about a character: whether a shape fits, the surfaces around it, and what lies along a path. */
#include "blockers.h"

enum { ROOM = 64, PATH_POINTS = 3 };

/* More than the few skins that the answers may be off by. */
static float slack_between(const model_body *mover, const model_body *other)
{
    const graze_vec2 size = minus(mover->bounds.max, mover->bounds.min);
    return 16 * (mover->slack + other->slack) + magnitude(size) / 1024;
}

static float distance_to_piece(const model_body *mover, const model_body *other, int32_t index)
{
    float least = INFINITY;
    model_piece piece;
    for (int32_t part = 0; model_part_at(other, index, part, &piece); part++) {
        graze_gap apart;
        if (graze_distance(piece.shape, other->def.transform, form_shape(&mover->form), mover->def.transform, &apart) ==
            GRAZE_OK)
            least = fminf(least, apart.distance);
    }
    return least;
}

static float depth_in_piece(const model_body *mover, const model_body *other, const model_piece *piece)
{
    graze_manifold manifold = {.depth = 0};
    graze_collide(piece->shape, other->def.transform, form_shape(&mover->form), mover->def.transform, &manifold);
    return manifold.relation == GRAZE_OVERLAPPING ? manifold.depth : 0;
}

static void ask_whether_it_fits(trial *t, const model_body *body, const graze_filter *filter)
{
    generator *d = &t->questions;
    model_body other = *body;
    other.form = random_convex(&t->scenery, d, random_size(&t->scenery, d));
    graze_transform at = random_transform(&t->scenery, d, &other.form);
    at.position = pick_point(t, d);
    bool fits;
    if (form_status(&other.form, at) != GRAZE_OK ||
        !EXPECT_OK(t, graze_body_fits(t->live.world, body->handle, form_shape(&other.form), &at, filter, &fits)))
        return;
    model_place(&other, at);
    EXPECT(t, fits || !is_surely_free(&t->model, &other, filter), "a shape for body %u fits, but is said not to",
           body->handle.index);
    const model_body *wall = fits ? find_overlap(&t->model, &other, filter, false) : NULL;
    for (model_piece piece = {.index = -1}; wall && model_next_piece(wall, other.bounds, &piece);)
        EXPECT(t, piece.one_way || depth_in_piece(&other, wall, &piece) <= slack_between(&other, wall),
               "a shape is said to fit in body %u", wall->handle.index);
}

static bool surface_may_follow(const graze_surface *a, const graze_surface *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind;
    return a->distance != b->distance ? a->distance < b->distance : a->width >= b->width;
}

static void ask_for_surfaces(trial *t, const model_body *body, const graze_move_def *def)
{
    const float range = generator_one_in(&t->questions, 3) ? 0 : 4 * random_size(&t->scenery, &t->questions);
    graze_surface found[ROOM];
    int32_t count;
    if (!EXPECT_OK(t, graze_body_get_surfaces(t->live.world, body->handle, range, def, found, ROOM, &count)))
        return;
    for (const graze_surface *s = found; s < found + (count < ROOM ? count : ROOM); s++) {
        if (!EXPECT(t, is_blocker(&t->model, s->body, body, &def->filter), "body %u is no surface", s->body.index))
            return;
        const model_body *other = model_find(&t->model, s->body);
        EXPECT(t,
               s->distance >= 0 && s->distance <= range &&
                   distance_to_piece(body, other, s->piece) <= s->distance + slack_between(body, other),
               "a surface of body %u is out of range", s->body.index);
        EXPECT(t,
               is_unit(s->normal) && s->tile == (other->form.columns > 0 ? other->form.ids[s->piece] : 0) &&
                   (s->kind == GRAZE_SURFACE_WALL || !is_zero(def->up)),
               "a surface of body %u is malformed", s->body.index);
        EXPECT(t, s == found || surface_may_follow(s - 1, s), "a surface of body %u is out of order", s->body.index);
        for (const graze_surface *earlier = found; earlier < s; earlier++)
            EXPECT(t, !same_body(earlier->body, s->body) || earlier->piece != s->piece,
                   "a surface of body %u comes twice", s->body.index);
    }
}

static int32_t times_listed(const graze_hit *hits, int32_t count, graze_body body, int32_t piece)
{
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++)
        found += same_body(hits[i].body, body) && hits[i].piece == piece;
    return found;
}

/* All that it is deep in at one place of its path. */
static void check_swept_place(trial *t, const model_body *moved, const graze_filter *filter, const graze_hit *hits,
                              int32_t count)
{
    for (const model_body *other = t->model.bodies; other < t->model.bodies + t->model.slot_count; other++) {
        if (!boxes_meet(other->bounds, moved->bounds) || !model_blocks(other, moved, filter))
            continue;
        for (model_piece piece = {.index = -1}; model_next_piece(other, moved->bounds, &piece);)
            EXPECT(t,
                   depth_in_piece(moved, other, &piece) <= slack_between(moved, other) ||
                       times_listed(hits, count, other->handle, piece.index) == 1,
                   "a sweep along a path has not listed piece %d of body %u once", piece.index, other->handle.index);
    }
}

static bool place_along(model_body *moved, graze_vec2 from, graze_vec2 to, double share)
{
    graze_transform at = moved->def.transform;
    at.position = (graze_vec2){(float)(from.x + share * ((double)to.x - from.x)),
                               (float)(from.y + share * ((double)to.y - from.y))};
    if (form_status(&moved->form, at) != GRAZE_OK)
        return false;
    model_place(moved, at);
    return true;
}

static void ask_along_path(trial *t, const model_body *body, graze_filter filter)
{
    graze_vec2 path[PATH_POINTS] = {body->def.transform.position};
    for (int32_t i = 1; i < PATH_POINTS; i++)
        path[i] = plus(path[i - 1], generator_point(&t->questions, 4 * random_size(&t->scenery, &t->questions)));
    graze_hit hits[ROOM];
    int32_t count;
    if (magnitude(path[0]) > GRAZE_MAX_COORDINATE / 2 ||
        !EXPECT_OK(
            t, graze_body_sweep_path(t->live.world, body->handle, path, PATH_POINTS, &filter, hits, ROOM, &count)) ||
        count > ROOM)
        return;
    filter.hit_sensors = true;
    model_hide_tiles(&t->model, &filter, true, body);
    model_body moved = *body;
    for (int32_t i = 0; i <= 8; i++)
        if (place_along(&moved, path[i / 5], path[i / 5 + 1], (i < 5 ? i : i - 4) / 4.0))
            check_swept_place(t, &moved, &filter, hits, count);
    const double first = length(minus(path[1], path[0])), second = length(minus(path[2], path[1]));
    for (const graze_hit *hit = hits; hit < hits + count; hit++) {
        const double gone = hit->fraction * (first + second);
        const int32_t leg = gone > first;
        if (EXPECT(t,
                   is_blocker(&t->model, hit->body, body, &filter) &&
                       (hit == hits || hit[-1].fraction <= hit->fraction),
                   "body %u is out of place in a sweep", hit->body.index) &&
            place_along(&moved, path[leg], path[leg + 1], leg ? (gone - first) / second : gone / (first + DBL_MIN))) {
            const model_body *other = model_find(&t->model, hit->body);
            /* A sweep's rounding follows the size of the coordinates where it starts. */
            const double slack = fmaxf(slack_between(&moved, other), slack_between(body, other));
            EXPECT(t, distance_to_piece(&moved, other, hit->piece) <= slack + 4 * FLT_EPSILON * (first + second),
                   "a sweep meets body %u where it is not", hit->body.index);
        }
    }
}

void ask_about_character(trial *t)
{
    const model_body *body = pick_body(t, &t->questions);
    if (!body || !form_is_convex(&body->form))
        return;
    const graze_move_def def = pick_move(t, &t->questions);
    model_hide_tiles(&t->model, &def.filter, false, body);
    ask_whether_it_fits(t, body, &def.filter);
    ask_for_surfaces(t, body, &def);
    ask_along_path(t, body, def.filter);
}
