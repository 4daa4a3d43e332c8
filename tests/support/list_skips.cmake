# Run by ctest in the build folder, after the tests: prints why each skipped one was, from the log that is still open.
set(log Testing/Temporary/LastTest.log.tmp)
if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/${log})
  return()
endif()

file(STRINGS ${log} lines REGEX "^([0-9]+/[0-9]+ Test|SKIPPED): ")
foreach(line IN LISTS lines)
  if(line MATCHES "^SKIPPED: (.*)")
    message("Skipped ${test}: ${CMAKE_MATCH_1}")
  else()
    string(REGEX REPLACE "^[^:]*: " "" test "${line}")
  endif()
endforeach()
