# Plain C programs without a test library. As a project of its own, this folder builds for any target, and takes:
#   GOLDEN_NEEDS   the backends, and "threads", that the build must have
#   LATE_FLAGS     a game's flags, which land after those of Graze's target
#   GRAZE_OBJECT   a compiled graze.c, to check in place of the library
if(NOT TARGET graze)
  cmake_minimum_required(VERSION 3.16)
  project(graze_platform LANGUAGES C)
  enable_testing()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}) # Windows looks for a DLL beside the program
  if(GRAZE_OBJECT)
    include(../../engine/cmake/settings.cmake)
    add_library(graze STATIC ${GRAZE_OBJECT})
    set_target_properties(graze PROPERTIES LINKER_LANGUAGE C)
    target_include_directories(graze INTERFACE ../../include)
    target_link_libraries(graze INTERFACE $<$<BOOL:${UNIX}>:m>)
  else()
    add_library(game_flags INTERFACE)
    target_compile_options(game_flags INTERFACE "SHELL:${LATE_FLAGS}")
    link_libraries(game_flags)
    add_subdirectory(../.. graze)
  endif()
endif()

include(../support/needs.cmake)
include(../save/embed.cmake)

add_library(golden_run STATIC
  golden_moves.c golden_questions.c golden_run.c golden_shapes.c golden_tape.c golden_worlds.c)
graze_configure(golden_run)
target_include_directories(golden_run INTERFACE ../support)
target_link_libraries(golden_run PUBLIC graze PRIVATE graze_saved_worlds)

# add_platform_check(NAME [library...]): builds NAME.c.
function(add_platform_check name)
  add_executable(${name} ${name}.c)
  graze_configure(${name})
  target_link_libraries(${name} PRIVATE golden_run ${ARGN})
endfunction()

# These run on every platform, so they open no files.
add_platform_check(golden)
if(DEFINED GOLDEN_NEEDS)
  graze_add_test(golden platform golden ${GOLDEN_NEEDS})
else()
  graze_add_backend_tests(golden platform golden --only)
  graze_add_test(golden_threads platform golden --only threads)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  find_package(Threads REQUIRED)
  add_platform_check(flush_to_zero)
  graze_add_test(flush_to_zero platform flush_to_zero)
  add_platform_check(stack Threads::Threads)
  target_compile_definitions(stack PRIVATE _POSIX_C_SOURCE=200809L)
  graze_add_backend_tests(stack platform stack)
else()
  foreach(name flush_to_zero stack)
    graze_add_skipped_test(${name} platform "it is written for Linux on x86-64 and aarch64")
  endforeach()
endif()
