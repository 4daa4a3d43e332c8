/* What the parts of the 1.0 program share. It fills every struct by position, as old C and C++ must. */
#ifndef GRAZE_COMPATIBILITY_H
#define GRAZE_COMPATIBILITY_H

#include <graze/graze.h>

#include <math.h>

/* Ends the program unless the fact holds. No test library is used, so that it builds as a game does. */
#define EXPECT(fact) expect(fact, #fact, __FILE__, __LINE__)
#define EXPECT_OK(call) expect((call) == GRAZE_OK, #call, __FILE__, __LINE__)

_Noreturn void give_up(const char *fact, const char *file, int line);

static inline void expect(bool holds, const char *fact, const char *file, int line)
{
    if (!holds)
        give_up(fact, file, line);
}

#define QUARTER_TURN 1.5707964f

static inline graze_vec2 xy(float x, float y)
{
    return (graze_vec2){x, y};
}

/* Loose, since later versions may round otherwise. */
static inline bool is_near(float value, float expected)
{
    return fabsf(value - expected) <= 1e-3f;
}

static inline bool is_at(graze_vec2 point, float x, float y)
{
    return is_near(point.x, x) && is_near(point.y, y);
}

static inline graze_transform place(float x, float y)
{
    return (graze_transform){{x, y}, {1, 0}, {1, 1}};
}

graze_world *make_world(void);
graze_body add_body(graze_world *world, graze_shape shape, float x, float y);
graze_vec2 position_of(const graze_world *world, graze_body body);

void check_layouts(void);
void check_transforms(void);
void check_shapes(void);
void check_pairs(void);
void check_worlds(void);
void check_bodies(void);
void check_queries(void);

#endif
