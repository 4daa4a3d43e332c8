/* Rollback: a peer guesses the other player's input, learns better, and plays those frames again. */
#include <graze/graze.h>

#include <stdio.h>
#include <stdlib.h>

enum { COINS = 8, GUESSED_FRAMES = 10 };

/* Everything that a frame changes. Handles are plain values, and mean the same in a world's copy. */
typedef struct game {
    graze_world *world;
    graze_body player;
    int score;
} game;

static void check(graze_status status)
{
    if (status != GRAZE_OK) {
        fprintf(stderr, "%s\n", graze_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static game start_game(void)
{
    game g = {0};
    check(graze_world_create(NULL, &g.world));
    graze_body_def def = graze_default_body();
    def.shape = graze_circle(0.4f);
    check(graze_body_create(g.world, &def, &g.player));

    def.is_static = def.is_sensor = true;
    for (int i = 1; i <= COINS; i++) {
        graze_body coin;
        def.transform = graze_pose(2 * (float)i, 0, 0);
        check(graze_body_create(g.world, &def, &coin));
    }
    return g;
}

static void play(game *g, graze_vec2 input, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        graze_move_result moved;
        check(graze_body_move_and_slide(g->world, g->player, input, NULL, &moved));
        check(graze_world_update(g->world));

        /* The player was made first, so it has the lower index, and the coin is b. */
        graze_events events = graze_world_events(g->world);
        for (int32_t i = 0; i < events.began_count; i++)
            check(graze_body_destroy(g->world, events.began[i].b));
        g->score += events.began_count;
    }
}

/* Saves or restores. It allocates nothing once `to` has grown to fit. */
static void copy_game(game *to, const game *from)
{
    check(graze_world_copy(to->world, from->world));
    to->player = from->player;
    to->score = from->score;
}

static void compare(const char *when, const game *local, const game *remote)
{
    bool agree = graze_world_hash(local->world) == graze_world_hash(remote->world);
    printf("%s: %d coins here and %d there, %s\n", when, local->score, remote->score,
           agree ? "in step" : "out of step");
}

int main(void)
{
    const graze_vec2 right = {0.5f, 0}, up = {0, 0.5f};
    game local = start_game(), remote = start_game(), saved = {0};
    check(graze_world_create(NULL, &saved.world));

    play(&local, right, 8);
    play(&remote, right, 8);
    compare("confirmed", &local, &remote);
    copy_game(&saved, &local);

    /* The input is late. We guess that the player runs on, but they turn. */
    play(&local, right, GUESSED_FRAMES);
    play(&remote, up, GUESSED_FRAMES);
    compare("guessed", &local, &remote);

    /* The input arrives. The coins that we took by mistake come back. */
    copy_game(&local, &saved);
    play(&local, up, GUESSED_FRAMES);
    compare("replayed", &local, &remote);

    graze_world_destroy(local.world);
    graze_world_destroy(remote.world);
    graze_world_destroy(saved.world);
    return EXIT_SUCCESS;
}
