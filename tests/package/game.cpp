// A game in C++.
#include <graze/graze.h>

#include <cstdio>
#include <memory>

int main()
{
    graze_world *created = nullptr;
    if (graze_world_create(nullptr, &created) != GRAZE_OK)
        return 1;
    std::unique_ptr<graze_world, decltype(&graze_world_destroy)> world(created, graze_world_destroy);

    graze_body_def def = graze_default_body();
    def.shape = graze_capsule({0, 0}, {2, 0}, 1);
    graze_body body{};
    graze_hit hit{};
    bool passed = graze_body_create(world.get(), &def, &body) == GRAZE_OK &&
                  graze_world_cast_ray(world.get(), {1, 3}, {0, -4}, nullptr, &hit) == GRAZE_OK && hit.found;
    std::puts(graze_version());
    return !passed;
}
