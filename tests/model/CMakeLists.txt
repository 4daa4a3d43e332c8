# The brute-force model and its random driver, which the tests, the fuzzers and graze-stress share.
file(GLOB model_sources CONFIGURE_DEPENDS *.c)
add_library(graze_model STATIC ${model_sources})
graze_configure(graze_model)
target_include_directories(graze_model INTERFACE ..)
target_include_directories(graze_model PRIVATE ${PROJECT_SOURCE_DIR}/engine) # for the invariants
target_include_directories(graze_model SYSTEM PRIVATE ${GRAZE_STB_DIR})
target_link_libraries(graze_model PUBLIC graze $<$<BOOL:${UNIX}>:m>)
