# The target graze_saved_worlds has each NAME.graze here as the array saved_NAME in NAME.h, so no test opens a file.
# Those files were written by releases, and must never be changed.
include_guard(GLOBAL)

file(GLOB saved_worlds CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.graze)
set(saved_headers ${CMAKE_CURRENT_BINARY_DIR}/saved_worlds)
foreach(path IN LISTS saved_worlds)
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  file(GENERATE OUTPUT ${saved_headers}/${name}.h CONTENT "static const unsigned char saved_${name}[] = {${bytes}};\n")
endforeach()

add_library(graze_saved_worlds INTERFACE)
target_include_directories(graze_saved_worlds INTERFACE ${saved_headers})
