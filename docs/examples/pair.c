/* One pair of shapes, with no world and no allocation. */
#include <graze/graze.h>

#include <stdio.h>
#include <stdlib.h>

static void check(graze_status status)
{
    if (status != GRAZE_OK) {
        fprintf(stderr, "%s\n", graze_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static graze_manifold report(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b)
{
    static const char *const names[] = {"separate", "touching", "overlapping"};
    graze_manifold manifold;
    check(graze_collide(a, at_a, b, at_b, &manifold));
    printf("%s, depth %g\n", names[manifold.relation], manifold.depth);
    return manifold;
}

int main(void)
{
    graze_shape crate = graze_box(2, 1), ball = graze_circle(1);
    graze_transform crate_at = graze_pose(0, 0, 0), ball_at = graze_pose(2.5f, 0, 0);
    graze_manifold manifold = report(crate, crate_at, ball, ball_at);

    /* The normal points from the first shape to the second. Relations are exact, so the two now just touch. */
    graze_vec2 push = {manifold.normal.x * manifold.depth, manifold.normal.y * manifold.depth};
    ball_at = graze_translate(ball_at, push);
    report(crate, crate_at, ball, ball_at);

    /* Stand the crate on its end. */
    crate_at = graze_rotate(crate_at, crate_at.position, graze_degrees(90));
    report(crate, crate_at, ball, ball_at);

    graze_gap gap;
    check(graze_distance(crate, crate_at, ball, ball_at, &gap));
    printf("the gap is %g\n", gap.distance);

    /* Throw the ball 4 units to the left. */
    graze_hit hit;
    check(graze_cast_shape(ball, ball_at, (graze_vec2){-4, 0}, crate, crate_at, &hit));
    if (hit.found)
        printf("the ball hits at x = %.2f, after %.2f of its flight\n", hit.point.x, hit.fraction);
    return EXIT_SUCCESS;
}
