# The library, its headers, a CMake package and graze.pc. The installed tree may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS graze EXPORT graze-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/graze TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/graze)
configure_file(cmake/graze-config.cmake.in graze-config.cmake @ONLY)
write_basic_package_version_file(graze-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT graze-targets NAMESPACE graze:: DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/graze-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/graze-config-version.cmake
  DESTINATION ${package_dir})

# A static library's own needs go in Libs, so that plain `pkg-config --libs` works for either kind.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(graze_type STREQUAL SHARED)
  set(pc_cflags " -DGRAZE_SHARED")
elseif(UNIX AND GRAZE_THREADS)
  set(pc_libs " -lm -pthread")
elseif(UNIX)
  set(pc_libs " -lm")
endif()
configure_file(cmake/graze.pc.in graze.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/graze.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
