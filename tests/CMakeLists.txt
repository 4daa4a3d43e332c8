# Each */*_test.c is one cmocka program, linked with everything in support/.
find_library(GRAZE_CMOCKA_LIBRARY cmocka REQUIRED)
find_library(GRAZE_GMP_LIBRARY gmp REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(graze_test_support STATIC ${support_sources})
graze_configure(graze_test_support)
target_include_directories(graze_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine)
target_include_directories(graze_test_support SYSTEM PUBLIC ${GRAZE_STB_DIR})
target_link_libraries(graze_test_support PUBLIC graze ${GRAZE_CMOCKA_LIBRARY} ${GRAZE_GMP_LIBRARY} m)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  graze_configure(${name})
  target_link_libraries(${name} PRIVATE graze_test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
