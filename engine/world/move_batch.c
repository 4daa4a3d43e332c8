/* Many moves in one call. A round of them is solved side by side, against the world as it was. They are then committed
 * in order, and one that an earlier one could have changed is solved again. */
#include "world/moves.h"

enum { MOVE_ROUND = 256, MOVE_GRAIN = 16 };

typedef struct solved_move {
    move_outcome outcome;
    bool stands_alone; /* it has seen no other character, and shoved nothing */
    graze_aabb searched;
} solved_move;

typedef struct move_round {
    graze_world *world;
    const graze_move *moves;
    graze_move_result *results;
    int32_t count, task_count;
    solved_move solved[MOVE_ROUND];
} move_round;

/* Not inlined: its mover must be off the stack while a move is solved again. */
static GRAZE_NOINLINE void solve_moves_task(void *context, int32_t task)
{
    move_round *round = context;
    index_range share = task_share(round->count, task, round->task_count);
    const body_view view = world_bodies(round->world);
    mover m;
    for (int32_t i = share.begin; i < share.end; i++) {
        const move_request request = graze_request_of(&round->moves[i]);
        solved_move *solved = &round->solved[i];
        graze_solve_move(&m, &view, &request, &round->results[i], &solved->outcome);
        solved->stands_alone = !m.has_seen_character && round->results[i].shoved_count == 0;
        solved->searched = m.searched;
    }
}

static bool is_reached_by_earlier(const move_round *round, int32_t index)
{
    const graze_aabb *bounds = round->world->store.shapes.bounds;
    for (int32_t i = 0; i < index; i++)
        if (box_meets(bounds[round->moves[i].body.index], round->solved[index].searched))
            return true;
    return false;
}

/* `any` is the union of the filters of the whole batch. */
static void run_round(move_round *round, const collision_filter *any, bool is_parallel)
{
    graze_world *world = round->world;
    round->task_count = is_parallel ? jobs_split(&world->jobs, round->count, MOVE_GRAIN) : 1;
    bool is_solved = round->task_count > 1, may_meet = masks_meet(any, any);
    if (is_solved) {
        if (!store_hides_unfiled_from(&world->store, any))
            world_prepare_search(world);
        jobs_run(&world->jobs, solve_moves_task, round, round->task_count);
    }
    for (int32_t i = 0; i < round->count; i++) {
        const move_request request = graze_request_of(&round->moves[i]);
        if (is_solved && round->solved[i].stands_alone && !(may_meet && is_reached_by_earlier(round, i))) {
            graze_world_commit_move(world, &request, round->results[i].position, &round->solved[i].outcome);
        } else {
            graze_world_make_move(world, &request, &round->results[i]);
            is_solved &= round->results[i].shoved_count == 0;
        }
    }
}

typedef struct batch_survey {
    collision_filter any;
    int32_t new_extras;
    bool has_newcomer; /* that is no character yet, so that the others cannot tell it from a wall */
} batch_survey;

static graze_status check_moves(graze_world *world, const graze_move *moves, int32_t count, batch_survey *survey,
                                graze_fault *fault)
{
    const body_store *store = &world->store;
    uint32_t *places = index_slot_scratch(&world->index);
    for (int32_t i = 0; i < count; i++) {
        GRAZE_TRY(blame(graze_check_move(world, &moves[i], NULL), fault, i, moves[i].translation));
        const move_request request = graze_request_of(&moves[i]);
        const uint32_t slot = request.slot;
        places[slot] = UINT32_MAX;
        survey->any = filter_union(i > 0 ? &survey->any : &store->filters[slot], &store->filters[slot]);
        /* A crate may meet anything. */
        survey->any = request.def->shove ? WIDEST_FILTER : survey->any;
        survey->new_extras += move_needs_extra(store, &request);
        survey->has_newcomer |= !(store->shapes.tags[slot] & TAG_CHARACTER);
    }
    for (int32_t i = 0; i < count; i++) {
        if (places[moves[i].body.index] != UINT32_MAX)
            return blame(GRAZE_ERROR_ARGUMENT, fault, i, moves[i].translation);
        places[moves[i].body.index] = (uint32_t)i;
    }
    return GRAZE_OK;
}

graze_status graze_bodies_move_and_slide(graze_world *world, const graze_move *moves, int32_t count,
                                         graze_move_result *out, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(world);
    GRAZE_TRY(check_buffer(moves, count));
    GRAZE_TRY(check_buffer(out, count));
    batch_survey survey = {.new_extras = 0};
    GRAZE_TRY(check_moves(world, moves, count, &survey, fault));
    GRAZE_TRY(array_reserve_more(&world->heap, world->store.extras, survey.new_extras));
    move_round round;
    round.world = world;
    for (int32_t first = 0; first < count; first += round.count) {
        round.moves = moves + first;
        round.results = out + first;
        round.count = min_int(count - first, MOVE_ROUND);
        run_round(&round, &survey.any, !survey.has_newcomer || !masks_meet(&survey.any, &survey.any));
    }
    return GRAZE_OK;
}
