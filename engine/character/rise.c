/* Lifting a mover out of what it has sunk into a little, the deepest first. */
#include "character/slide.h"

/* Leaving one obstacle may leave it in the next, as in a corner. */
enum { MAX_RISES = 4 };

typedef struct sinkage {
    const mover *mover;
    double most, depth;
    vec normal;
} sinkage;

static bool note_sinkage(void *context, obstacle *o)
{
    sinkage *s = context;
    const obstacle_gap *nearest = obstacle_gap_at(o, s->mover->position);
    const double depth = -nearest->gap;
    const bool is_front = !piece_is_one_way(&o->piece) || is_facing_side(o->piece.facing, nearest->normal);
    if (is_front && depth > GRAZING_SKINS * o->skin && depth <= s->most + o->padding &&
        is_deeper(depth, nearest->normal, s->depth, s->normal)) {
        s->depth = depth;
        s->normal = nearest->normal;
    }
    return true;
}

void graze_mover_rise(mover *m, double most, move_path *path)
{
    for (int32_t i = 0; i < MAX_RISES; i++) {
        sinkage sunk = {m, most, 0, {0, 0}};
        mover_visit_near(m, m->position, 0, note_sinkage, &sunk);
        if (sunk.depth == 0)
            break;
        m->wish = vec_scale(away_from(m, sunk.normal), sunk.depth);
        mover_advance(m, m->wish);
        graze_path_add(path, m);
    }
}
