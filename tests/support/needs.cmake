# The ctest side of needs.h.
include_guard(GLOBAL)

# graze_add_test(NAME LABEL command...): it shows as Skipped if it exits with SKIP_STATUS.
function(graze_add_test name label)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77)
endfunction()

# The same, once for each backend, whose name ends both the test's name and its command.
function(graze_add_backend_tests name label)
  foreach(backend scalar sse2 avx2 neon wasm)
    graze_add_test(${name}_${backend} ${label} ${ARGN} ${backend})
  endforeach()
endfunction()

# Stands in for a test that cannot even be built here.
function(graze_add_skipped_test name label reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endfunction()

# Unless it is verbose, ctest shows nothing that a skipped test printed. This has it list the reasons after a run.
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(graze_list_skips "\"${CMAKE_COMMAND}\" -P \"${CMAKE_CURRENT_LIST_DIR}/list_skips.cmake\"")
  file(WRITE ${CMAKE_BINARY_DIR}/CTestCustom.cmake "set(CTEST_CUSTOM_POST_TEST [[${graze_list_skips}]])\n")
endif()
