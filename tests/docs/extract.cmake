# The target graze_page_code has all the ```c blocks of docs/NAME.md as NAME.inc, so a test runs the page's very code.
# Its functions are static, so one that no test calls is a warning.
set(page_code ${CMAKE_CURRENT_BINARY_DIR}/page_code)
foreach(name levels recipes)
  set(page ${PROJECT_SOURCE_DIR}/docs/${name}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} rest)
  set(code "")
  while(rest MATCHES "\n```c\r?\n(.*)")
    set(rest "${CMAKE_MATCH_1}")
    string(FIND "${rest}" "```" length)
    string(SUBSTRING "${rest}" 0 ${length} block)
    string(APPEND code "${block}\n")
  endwhile()
  file(WRITE ${page_code}/${name}.new "${code}")
  configure_file(${page_code}/${name}.new ${page_code}/${name}.inc COPYONLY) # rebuilds only on a change
endforeach()

add_library(graze_page_code INTERFACE)
target_include_directories(graze_page_code INTERFACE ${page_code})
