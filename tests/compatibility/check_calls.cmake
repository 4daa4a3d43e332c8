# Fails unless OBJECTS refer to every function in the file FUNCTIONS. It reads symbols, so a comment cannot pass.
if(NOT NM)
  message("SKIPPED: this toolchain has no nm")
  return()
endif()

execute_process(COMMAND ${NM} -u ${OBJECTS} OUTPUT_VARIABLE symbols RESULT_VARIABLE result)
if(NOT result EQUAL 0)
  message(FATAL_ERROR "${NM} cannot read the program's objects: ${result}")
endif()

string(REGEX MATCHALL "graze_[a-z0-9_]+" called "${symbols}")
file(STRINGS ${FUNCTIONS} missed REGEX "^graze_")
list(LENGTH missed count)
list(REMOVE_ITEM missed ${called})
if(missed OR count EQUAL 0)
  message(FATAL_ERROR "Of the ${count} functions in ${FUNCTIONS}, these are never called: ${missed}")
endif()
message("All ${count} functions are called.")
