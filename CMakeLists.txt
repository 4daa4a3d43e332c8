cmake_minimum_required(VERSION 3.16)

file(STRINGS include/graze/base.h graze_version_lines REGEX "^#define GRAZE_VERSION_")
string(REGEX MATCHALL "[0-9]+" graze_version_parts "${graze_version_lines}")
list(JOIN graze_version_parts . graze_version)
project(graze VERSION ${graze_version} DESCRIPTION "Exact 2D collision detection for game loops" LANGUAGES C)

set(graze_is_top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(graze_is_top_level ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

option(GRAZE_BUILD_TESTS "Build the tests (cmocka, GMP)" ${graze_is_top_level})
option(GRAZE_BUILD_BENCH "Build the benchmarks (Google Benchmark, a C++ compiler)" OFF)
option(GRAZE_THREADS "Build the world's own thread pool" ON)
option(GRAZE_WERROR "Treat warnings as errors" OFF)

# The settings of every target of the project's own. None of them reaches a game's targets.
function(graze_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise)
  else()
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wconversion -Wshadow
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wvla> $<$<BOOL:${GRAZE_WERROR}>:-Werror>)
  endif()
endfunction()

add_subdirectory(engine)
if(GRAZE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRAZE_BUILD_BENCH)
  add_subdirectory(bench)
endif()
