# The settings of every target of the project's own. None of them reaches a game's targets.
# Call this once the target has all its sources.
function(graze_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${GRAZE_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wvla> $<$<BOOL:${GRAZE_WERROR}>:-Werror>)
  endif()
  # An enum is how C names an integer constant, and | on truth values saves a branch.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:C,Clang,AppleClang>:-Wno-unknown-warning-option
    -Wno-enum-float-conversion -Wno-bitwise-instead-of-logical>)

  # Clang's -fno-fast-math warns if contraction is on before it, and may turn it on after.
  set(arithmetic -ffp-contract=off -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16 AND CMAKE_SIZEOF_VOID_P EQUAL 4
     AND NOT MSVC)
    list(APPEND arithmetic -fno-vectorize -fno-slp-vectorize -DGRAZE_NO_VECTORIZE) # for wasm32: config.h says why
  endif()
  if(MSVC AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    list(TRANSFORM arithmetic PREPEND /clang:) # its /fp:precise fuses
  elseif(MSVC)
    set(arithmetic /fp:precise)
  endif()
  # A source's options come last, after even those that the game gives this target or passes on by linking.
  get_target_property(sources ${target} SOURCES)
  set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS ${arithmetic})
endfunction()
