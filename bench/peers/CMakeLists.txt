add_executable(graze-compare graze_engine.c main.c race_frames.c race_queries.c report.c)
graze_configure(graze-compare)
target_link_libraries(graze-compare PRIVATE graze_scenes)
add_test(NAME compare_runs_the_smallest_games
  COMMAND graze-compare --only games,queries --count 1 --rounds 1 --game dungeon,ships,terrain,asleep,shots,walkers)

find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
  set(box2d_drivers box2d_engine.c box2d_queries.c box2d_tree.c box2d_world.c
    box2d_parts.c box2d_game_contacts.c box2d_game_queries.c box2d_game_world.c)
  target_sources(graze-compare PRIVATE ${box2d_drivers})
  # Box2D calls these back from AVX code. As SSE code they would cost it a change of mode each time on Intel processors.
  set_source_files_properties(${box2d_drivers} PROPERTIES COMPILE_OPTIONS -march=native)
  target_compile_definitions(graze-compare PRIVATE HAS_BOX2D)
  target_link_libraries(graze-compare PRIVATE box2d::box2d)
else()
  message(STATUS "Box2D 3.2 not found: graze-compare will skip it")
endif()

find_path(GRAZE_CHIPMUNK_DIR chipmunk/chipmunk.h)
find_library(GRAZE_CHIPMUNK_LIBRARY chipmunk)
if(GRAZE_CHIPMUNK_DIR AND GRAZE_CHIPMUNK_LIBRARY)
  target_sources(graze-compare PRIVATE chipmunk_engine.c)
  target_compile_definitions(graze-compare PRIVATE HAS_CHIPMUNK)
  target_include_directories(graze-compare SYSTEM PRIVATE ${GRAZE_CHIPMUNK_DIR})
  target_link_libraries(graze-compare PRIVATE ${GRAZE_CHIPMUNK_LIBRARY})
else()
  message(STATUS "Chipmunk2D not found: graze-compare will skip it")
endif()
