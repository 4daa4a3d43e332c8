# The scenes and the tools built on them. A tool whose library is missing is named and left out.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(graze_scenes STATIC options.c scene_world.c scenes.c terrain.c tool.c)
graze_configure(graze_scenes)
target_compile_definitions(graze_scenes PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(graze_scenes PUBLIC .)
target_link_libraries(graze_scenes PUBLIC graze m)

add_executable(scenes_test scenes_test.c)
graze_configure(scenes_test)
target_link_libraries(scenes_test PRIVATE graze_scenes)
add_test(NAME scenes_test COMMAND scenes_test)

add_subdirectory(peers)
add_subdirectory(sandbox)
add_subdirectory(suite)
add_subdirectory(stress)
