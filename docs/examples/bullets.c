/* A bullet-hell loop: thousands of bodies are moved in one call, and hits arrive as events. */
#include <graze/graze.h>

#include <stdio.h>
#include <stdlib.h>

enum { RINGS = 20, RING_SIZE = 360, MAX_BULLETS = RINGS * RING_SIZE };
enum { SHIP = 1, BULLET = 2 }; /* categories */

/* The game's own layout. Graze reads the positions in place. */
typedef struct bullet {
    float x, y;
    graze_vec2 velocity;
} bullet;

static bullet bullets[MAX_BULLETS];
static graze_body bodies[MAX_BULLETS];
static int32_t bullet_count;

static void check(graze_status status)
{
    if (status != GRAZE_OK) {
        fprintf(stderr, "%s\n", graze_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static graze_body add_ship(graze_world *world)
{
    graze_body_def def = graze_default_body();
    def.shape = graze_circle(8);
    def.transform = graze_pose(0, -200, 0);
    def.category = SHIP;
    graze_body ship;
    check(graze_body_create(world, &def, &ship));
    return ship;
}

static void fire_ring(graze_world *world)
{
    graze_body_def def = graze_default_body();
    def.shape = graze_circle(1);
    def.category = BULLET;
    def.mask = SHIP; /* bullets ignore each other */
    for (int32_t degrees = 0; degrees < RING_SIZE; degrees++) {
        graze_rotation heading = graze_degrees((float)degrees);
        bullets[bullet_count] = (bullet){0, 0, {4 * heading.cosine, 4 * heading.sine}};
        def.user_data = (uint64_t)bullet_count;
        check(graze_body_create(world, &def, &bodies[bullet_count++]));
    }
}

static void move_bullets(graze_world *world)
{
    for (int32_t i = 0; i < bullet_count; i++) {
        bullets[i].x += bullets[i].velocity.x;
        bullets[i].y += bullets[i].velocity.y;
    }
    graze_poses poses = {.x = &bullets[0].x, .y = &bullets[0].y, .stride = sizeof(bullet)};
    check(graze_bodies_set_poses(world, bodies, bullet_count, &poses, NULL));
}

/* The last bullet fills the gap, and its user data follows it. */
static void remove_bullet(graze_world *world, graze_body body)
{
    uint64_t slot;
    check(graze_body_get_user_data(world, body, &slot));
    bullet_count--;
    bullets[slot] = bullets[bullet_count];
    bodies[slot] = bodies[bullet_count];
    check(graze_body_set_user_data(world, bodies[slot], slot));
    check(graze_body_destroy(world, body));
}

int main(void)
{
    graze_world *world;
    check(graze_world_create(NULL, &world));
    graze_body ship = add_ship(world);

    int hits = 0;
    for (int frame = 0; frame < 200; frame++) {
        if (frame % 5 == 0 && frame / 5 < RINGS)
            fire_ring(world);
        move_bullets(world);
        check(graze_world_update(world));

        /* The list stays valid while bodies are destroyed. */
        graze_events events = graze_world_events(world);
        for (int32_t i = 0; i < events.began_count; i++) {
            graze_event event = events.began[i];
            remove_bullet(world, event.a.index == ship.index ? event.b : event.a);
            hits++;
        }
    }

    printf("%d bullets hit the ship, and %d flew past\n", hits, (int)bullet_count);
    graze_world_destroy(world);
    return EXIT_SUCCESS;
}
