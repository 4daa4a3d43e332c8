get_target_property(graze_type graze TYPE)
if(NOT graze_type STREQUAL STATIC_LIBRARY)
  message(STATUS "A shared library hides the engine's stages: leaving out graze-bench")
  return()
endif()

enable_language(CXX)
find_package(benchmark 1.5.4 QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Google Benchmark not found: leaving out graze-bench")
  return()
endif()

add_executable(graze-bench
  characters.c costs.c crowds.c frames.c games.c main.c outlines.c pairs.c queries.c saving.c shim.cpp spikes.c stages.c suite.c
  cliff.c cliffs_in_queries.c cliffs_in_updates.c)
graze_configure(graze-bench)
target_include_directories(graze-bench PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_include_directories(graze-bench SYSTEM PRIVATE ${GRAZE_STB_DIR})
target_link_libraries(graze-bench PRIVATE graze_scenes benchmark::benchmark)
