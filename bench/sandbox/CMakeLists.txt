find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(GRAZE_SDL QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_gfx)
endif()
if(NOT GRAZE_SDL_FOUND)
  message(STATUS "SDL2 2.0.18 and SDL2_gfx not found through pkg-config: leaving out graze-sandbox")
  return()
endif()

add_executable(graze-sandbox
  axis.c canvas.c dig.c input.c main.c panels.c picture.c platformer.c saved_world.c simulation.c)
graze_configure(graze-sandbox)
target_link_libraries(graze-sandbox PRIVATE graze_scenes PkgConfig::GRAZE_SDL)
