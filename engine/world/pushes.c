/* A solid that is about to move looks for the characters in its way. For each it leaves a body_push with the pose that
 * it comes from, and the character's next move works out the rest. */
#include "world/pushes.h"

#include "character/carry.h"
#include "world/poses.h"

/* So few characters are tested one by one, which spares the index. */
enum { FEW_CHARACTERS = 32 };
enum { MAP_CELLS = 64 };
/* In its own sizes: a character this near a one-way lift may step onto it in its next move. */
#define LIFT_REACH 2

typedef struct solid_move {
    graze_world *world;
    uint32_t slot;
    shape_pose to;
    graze_aabb reach;
} solid_move;

/* Around all its way. A body that may be a lift reaches as far again as it is large. */
GRAZE_INLINE graze_aabb reach_of_solid(const body_store *store, uint32_t slot, graze_vec2 to, bool may_turn)
{
    const graze_vec2 from = store->shapes.poses[slot].position, shift = {to.x - from.x, to.y - from.y};
    graze_aabb box = store->shapes.bounds[slot];
    float size = max_float(box.max.x - box.min.x, box.max.y - box.min.y);
    if (may_turn)
        box = box_grow(box_at(from), max_float(from.x - box.min.x, box.max.x - from.x) +
                                         max_float(from.y - box.min.y, box.max.y - from.y));
    box = box_union(box, (graze_aabb){point_add(box.min, shift), point_add(box.max, shift)});
    uint32_t tag = store->shapes.tags[slot];
    return box_grow(box,
                    few_steps(box_magnitude(box)) + (tag & TAG_ONE_WAY || tag_form(tag) == FORM_COMPOSITE ? size : 0));
}

static bool is_no_lift(void *context, uint32_t slot, child found)
{
    (void)slot;
    return !piece_is_one_way(found.piece) || !box_meets(found.piece->bounds, *(const graze_aabb *)context);
}

/* For a mover whose scope is the solid. */
static bool may_board(mover *m, const solid_move *move)
{
    const body_store *store = &move->world->store;
    const body_extra *extra = store_extra(store, m->filter.asker);
    if (!store_has_floor(store, extra))
        return false;
    vec shift = vec_between(store->shapes.poses[move->slot].position, move->to.position);
    mover_expect(m, vec_negate(shift));
    swept_box near = swept_box_at(box_grow(m->shape.range, (float)(LIFT_REACH * m->shape.size)));
    return vec_dot(shift, vec_of(extra->ground.up)) > 0 && !graze_mover_search(m, &near, is_no_lift, &near.box);
}

/* The range of one push, or the empty one where it would go. A dead body's may be there. */
static index_range push_by(const body_store *store, uint32_t slot, uint32_t solid)
{
    index_range own = graze_store_pushes_of(store, slot);
    while (own.begin < own.end && store->pushes[own.begin].solid.index < solid)
        own.begin++;
    return (index_range){own.begin, own.begin + (own.begin < own.end && store->pushes[own.begin].solid.index == solid)};
}

static GRAZE_NOINLINE void note_push(const solid_move *move, uint32_t slot)
{
    body_store *store = &move->world->store;
    const index_range old = push_by(store, slot, move->slot);
    body_push push = {slot, store_handle(store, move->slot), store->shapes.poses[move->slot]};
    bool has_old = old.begin < old.end && same_body(store->pushes[old.begin].solid, push.solid);
    mover m;
    graze_mover_start(&m, world_bodies(move->world));
    const graze_transform at = columns_transform(&store->shapes, slot);
    graze_mover_load(&m, slot, NULL, &at, NULL);
    /* Several moves of a solid between two of the character count as one, if that crosses it. */
    if (has_old && graze_mover_is_crossed(&m, move->slot, store->pushes[old.begin].from, move->to))
        return;
    bool is_kept = graze_mover_is_crossed(&m, move->slot, push.from, move->to) || may_board(&m, move);
    if (!is_kept || old.begin < old.end || array_count(store->pushes) < most_pushes(store_slot_count(store)))
        graze_store_set_pushes(store, old, is_kept ? &push : NULL);
}

static bool push_character(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    const solid_move *move = context;
    const body_store *store = &move->world->store;
    if (!(store->shapes.tags[slot] & TAG_CHARACTER) || slot == move->slot ||
        !box_meets(store->shapes.bounds[slot], move->reach) ||
        !masks_meet(&store->filters[slot], &store->filters[move->slot]) || store_form(store, slot) == FORM_COMPOSITE)
        return true;
    /* Its own floor carries it instead. */
    const body_extra *extra = store_extra(store, slot);
    if (!store_has_floor(store, extra) || extra->ground.floor.index != move->slot)
        note_push(move, slot);
    return true;
}

/* The order counts only if the pushes run out, so then it is that of the slots. */
static void find_characters(solid_move *move)
{
    const body_store *store = &move->world->store;
    int32_t room = most_pushes(store_slot_count(store)) - array_count(store->pushes);
    if (store->totals.characters > FEW_CHARACTERS && room >= store->totals.characters) {
        const body_view view = world_prepare_search(move->world);
        body_filter filter = filter_for(store, NULL, true);
        graze_filter_narrow(&filter, store, move->slot);
        graze_search_box(&view, &filter, move->reach, push_character, move);
        return;
    }
    EACH_WORD(word, &store->characters)
    for (uint64_t bits = store->characters.words[word]; bits; bits &= bits - 1)
        push_character(move, slot_in_word(word, bits), move->reach);
}

void graze_world_push_characters(graze_world *world, uint32_t slot, shape_pose to)
{
    body_store *store = &world->store;
    const shape_pose from = store->shapes.poses[slot];
    bool turns = turn_between(from.rotation, to.rotation) > 0, shifts = !point_equal(from.position, to.position);
    /* A character that the game puts somewhere itself has not been on the way of any solid there. */
    if (shifts)
        graze_store_set_character(store, slot, false);
    if ((shifts || turns) && !(store->shapes.tags[slot] & (TAG_SENSOR | TAG_DISABLED)))
        find_characters(&(solid_move){world, slot, to, reach_of_solid(store, slot, to.position, turns)});
}

/* A coarse bitmap of where the characters are, by which most solids of a batch are passed over at once. */
typedef struct character_map {
    graze_aabb bounds;
    graze_vec2 cells_a_unit;
    uint64_t rows[MAP_CELLS];
} character_map;

/* It never falls as the coordinate rises, so boxes that meet have a cell in common. */
GRAZE_INLINE int32_t map_cell(float coordinate, float first, float cells_a_unit)
{
    return (int32_t)min_float(max_float((coordinate - first) * cells_a_unit, 0), MAP_CELLS - 1);
}

GRAZE_INLINE uint64_t map_columns(const character_map *map, graze_aabb box)
{
    int32_t first = map_cell(box.min.x, map->bounds.min.x, map->cells_a_unit.x);
    int32_t last = map_cell(box.max.x, map->bounds.min.x, map->cells_a_unit.x);
    return UINT64_MAX << first & UINT64_MAX >> (MAP_CELLS - 1 - last);
}

GRAZE_INLINE index_range map_rows(const character_map *map, graze_aabb box)
{
    return (index_range){map_cell(box.min.y, map->bounds.min.y, map->cells_a_unit.y),
                         map_cell(box.max.y, map->bounds.min.y, map->cells_a_unit.y) + 1};
}

/* The map is empty. */
static void map_characters(const body_store *store, character_map *map)
{
    EACH_WORD(word, &store->characters)
    for (uint64_t bits = store->characters.words[word]; bits; bits &= bits - 1)
        map->bounds = box_union(map->bounds, store->shapes.bounds[slot_in_word(word, bits)]);
    const graze_aabb all = map->bounds;
    map->cells_a_unit = (graze_vec2){MAP_CELLS / max_float(all.max.x - all.min.x, SHORTEST_EDGE),
                                     MAP_CELLS / max_float(all.max.y - all.min.y, SHORTEST_EDGE)};
    EACH_WORD(word, &store->characters)
    for (uint64_t bits = store->characters.words[word]; bits; bits &= bits - 1) {
        const graze_aabb box = store->shapes.bounds[slot_in_word(word, bits)];
        for (index_range rows = map_rows(map, box); rows.begin < rows.end; rows.begin++)
            map->rows[rows.begin] |= map_columns(map, box);
    }
}

GRAZE_INLINE bool may_meet_character(const character_map *map, graze_aabb box)
{
    if (!box_meets(box, map->bounds))
        return false;
    uint64_t columns = 0;
    for (index_range rows = map_rows(map, box); rows.begin < rows.end; rows.begin++)
        columns |= map->rows[rows.begin];
    return (columns & map_columns(map, box)) != 0;
}

void graze_world_push_by_poses(graze_world *world, const graze_body *bodies, int32_t count, const graze_poses *poses)
{
    const body_store *store = &world->store;
    character_map map = {.bounds = EMPTY_BOX};
    /* For a few solids among many characters, the map would cost more than it saves. */
    const bool has_map = count >= store->totals.characters;
    const bool may_turn = poses->cosine || poses->radians;
    if (has_map)
        map_characters(store, &map);
    for (int32_t i = 0; i < count; i++) {
        const uint32_t slot = bodies[i].index;
        const graze_vec2 position = pose_position(poses, i);
        if (has_map && !(store->shapes.tags[slot] & TAG_CHARACTER) &&
            !may_meet_character(&map, reach_of_solid(store, slot, position, may_turn)))
            continue;
        const shape_pose to = {position, pose_rotation(poses, i, store->shapes.poses[slot].rotation)};
        graze_world_push_characters(world, slot, to);
    }
}
