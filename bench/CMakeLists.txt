# The scenes, the games and the tools built on them. A tool whose library is missing is named and left out.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(graze_scenes STATIC game_level.c game_world.c games.c horde.c options.c scene_world.c scenes.c terrain.c tool.c)
graze_configure(graze_scenes)
target_compile_definitions(graze_scenes PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(graze_scenes PUBLIC .)
target_link_libraries(graze_scenes PUBLIC graze m)

foreach(name scenes_test games_test horde_test)
  add_executable(${name} ${name}.c)
  graze_configure(${name})
  target_link_libraries(${name} PRIVATE graze_scenes)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_subdirectory(peers)
add_subdirectory(sandbox)
add_subdirectory(suite)
add_subdirectory(stress)
