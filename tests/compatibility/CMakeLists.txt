# A program written against Graze 1.0, and built against today's headers. If a change to Graze breaks it, the change
# would break games too: mend Graze, and leave the program as it is.
add_library(compatibility_calls OBJECT bodies.c layouts.c pairs.c queries.c shapes.c transforms.c worlds.c)
add_executable(compatibility main.c)
foreach(target compatibility_calls compatibility)
  graze_configure(${target})
  if(NOT MSVC)
    # A struct may gain fields at its end.
    target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
  endif()
endforeach()
target_link_libraries(compatibility_calls PUBLIC graze::graze $<$<BOOL:${UNIX}>:m>)
target_link_libraries(compatibility PRIVATE compatibility_calls)

add_test(NAME compatibility COMMAND compatibility)
add_test(NAME compatibility_calls_every_function
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<TARGET_OBJECTS:compatibility_calls>"
    -DFUNCTIONS=${CMAKE_CURRENT_SOURCE_DIR}/functions.txt -P ${CMAKE_CURRENT_SOURCE_DIR}/check_calls.cmake)
set_tests_properties(compatibility compatibility_calls_every_function PROPERTIES LABELS compatibility)
set_tests_properties(compatibility_calls_every_function PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
