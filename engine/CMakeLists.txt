include(cmake/stb.cmake)

set(graze_type STATIC)
if(GRAZE_SHARED)
  set(graze_type SHARED)
endif()

file(GLOB graze_sources CONFIGURE_DEPENDS */*.c)
add_library(graze ${graze_type} ${graze_sources})
add_library(graze::graze ALIAS graze)
graze_configure(graze)
target_include_directories(graze PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# First, since a game's own include folders may have a base/ or a world/ too.
target_include_directories(graze BEFORE PRIVATE .)
target_include_directories(graze SYSTEM PRIVATE ${GRAZE_STB_DIR})
target_link_libraries(graze PRIVATE $<$<BOOL:${UNIX}>:m>)
set_target_properties(graze PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} # a minor release may grow structs
  C_VISIBILITY_PRESET hidden DEFINE_SYMBOL GRAZE_BUILDING
  UNITY_BUILD OFF) # each backend defines the same static names

if(GRAZE_SHARED)
  target_compile_definitions(graze PUBLIC GRAZE_SHARED)
elseif(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  # Many games are themselves a shared library, loaded by an engine or a launcher.
  set_target_properties(graze PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

# Inlined into a game at link time, the engine would take on the game's floating-point flags.
if(NOT graze_is_top_level AND NOT MSVC)
  set_property(SOURCE ${graze_sources} APPEND PROPERTY COMPILE_OPTIONS -fno-lto)
endif()

set(graze_uses_pthreads 0)
if(NOT GRAZE_THREADS)
  target_compile_definitions(graze PRIVATE GRAZE_NO_THREADS)
elseif(NOT WIN32)
  set(graze_uses_pthreads 1)
  find_package(Threads REQUIRED)
  target_link_libraries(graze PRIVATE Threads::Threads)
endif()

add_custom_target(graze_amalgamation
  COMMAND ${CMAKE_COMMAND} -DOUTPUT_DIR=${PROJECT_BINARY_DIR}/amalgamation -DGRAZE_STB_DIR=${GRAZE_STB_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/amalgamate.cmake
  VERBATIM)

if(GRAZE_INSTALL)
  include(cmake/install.cmake)
endif()
