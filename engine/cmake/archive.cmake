# The target package_source, which writes graze-<version>.tar.gz.
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME graze-${PROJECT_VERSION})
set(CPACK_VERBATIM_VARIABLES ON)

# The patterns are matched against whole paths, and the checkout may itself lie in a folder named build.
string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" source_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(\\.git$|\\.git/|\\.cache|build)" /__pycache__/ /_CPack_Packages/)
include(CPack)
