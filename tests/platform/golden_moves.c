/* The golden run's characters and crowds. */
#include "golden_game.h"

enum { FEW_FOUND = 4, BATCH_OF_MOVES = 64 };

static graze_move_def random_move(tape *t, graze_body walker)
{
    graze_move_def def = graze_default_move();
    def.up.y = walker.index % 4 == 0 ? 0.0f : 1.0f;
    def.step_height = def.snap_distance = t->unit;
    def.drop_through = tape_one_in(t, 20);
    def.corner_slip = walker.index % 3 == 0 ? t->unit : 0;
    def.shove = walker.index % 5 == 0 ? 2 : 0;
    return def;
}

static graze_vec2 random_step(tape *t)
{
    graze_vec2 step = {tape_length(t, -2, 2), 0};
    step.y = tape_length(t, -3, 1);
    return step;
}

static void note_move(tape *t, const graze_move_result *moved)
{
    tape_note(t, moved->on_floor | moved->on_wall << 1 | moved->on_ceiling << 2 | moved->stuck << 3);
    TAPE_NOTE(t, moved->position);
    TAPE_NOTE(t, moved->floor_normal);
    TAPE_NOTE(t, moved->floor_body);
    TAPE_NOTE(t, moved->pushed);
    tape_note(t, moved->shoved_count);
    tape_note_words(t, moved->path, (size_t)moved->path_count * sizeof *moved->path);
    for (int32_t i = 0; i < moved->hit_count; i++)
        tape_note_hit(t, &moved->hits[i]);
}

static void look_around(game *g, graze_body walker, const graze_move_def *def)
{
    tape *t = g->t;
    graze_move_result preview = {0};
    graze_surface surfaces[FEW_FOUND];
    graze_hit hits[FEW_FOUND];
    int32_t count = 0;
    bool fits = false;
    if (tape_ok(t, graze_body_preview_move(g->world, walker, NULL, random_step(t), def, &preview)))
        note_move(t, &preview);
    tape_ok(t,
            graze_body_sweep_path(g->world, walker, preview.path, preview.path_count, NULL, hits, FEW_FOUND, &count));
    for (int32_t i = 0; i < count && i < FEW_FOUND; i++)
        tape_note_hit(t, &hits[i]);
    tape_ok(t, graze_body_get_surfaces(g->world, walker, t->unit, def, surfaces, FEW_FOUND, &count));
    for (int32_t i = 0; i < count && i < FEW_FOUND; i++) {
        tape_note(t, surfaces[i].piece);
        TAPE_NOTE(t, surfaces[i].point);
        TAPE_NOTE(t, surfaces[i].distance);
    }
    tape_ok(t, graze_body_fits(g->world, walker, graze_circle(t->unit), NULL, NULL, &fits));
    tape_note(t, fits);
}

void golden_walk(game *g, graze_body walker)
{
    tape *t = g->t;
    const graze_move_def def = random_move(t, walker);
    graze_push_result pushed;
    if (tape_one_in(t, 10) && tape_ok(t, graze_body_push_out(g->world, walker, 8 * t->unit, NULL, &pushed)))
        TAPE_NOTE(t, pushed.offset);
    if (tape_one_in(t, 8))
        look_around(g, walker, &def);
    graze_move_result moved;
    if (tape_ok(t, graze_body_move_and_slide(g->world, walker, random_step(t), &def, &moved)))
        note_move(t, &moved);
}

void golden_jostle(game *g)
{
    tape *t = g->t;
    /* Static, so as not to count as the engine's stack. */
    static graze_move moves[BATCH_OF_MOVES];
    static graze_move_result results[BATCH_OF_MOVES];
    const graze_move_def def = {.up = {0, 1}, .snap_distance = t->unit};
    for (int32_t i = 0; i < BATCH_OF_MOVES; i++)
        moves[i] = (graze_move){g->bodies[i], random_step(t), &def};
    if (tape_ok(t, graze_bodies_move_and_slide(g->world, moves, BATCH_OF_MOVES, results, NULL)))
        for (int32_t i = 0; i < BATCH_OF_MOVES; i++)
            note_move(t, &results[i]);
    graze_separate_result parted;
    if (tape_ok(t, graze_world_separate(g->world, NULL, &parted)))
        TAPE_NOTE(t, parted);
}
