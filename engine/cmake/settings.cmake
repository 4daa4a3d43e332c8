# The settings of every target of the project's own. None of them reaches a game's targets.
# They follow the game's flags on the command line, and so undo its fast-math.
function(graze_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise $<$<BOOL:${GRAZE_WERROR}>:/WX>)
  else()
    # Clang's -fno-fast-math warns if contraction is on before it, and may turn it on after.
    target_compile_options(${target} PRIVATE
      "SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off" -fno-math-errno
      -Wall -Wextra -Wpedantic -Wconversion -Wshadow
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wvla> $<$<BOOL:${GRAZE_WERROR}>:-Werror>)
  endif()
  # config.h says why.
  if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 15 AND NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-slp-vectorize -DGRAZE_NO_SLP)
  endif()
endfunction()
