# Sets GRAZE_STB_DIR to a folder with stb_ds.h: the system's, or else one with a pinned download.
set(stb_commit 40adb995abeea13612ad73bda031c90e3c0cf821)
set(stb_sha256 3ef6d369f0ee324e60326160b7721b83bb52e123d4276322e993676555d0efdd)
set(GRAZE_STB_URL https://raw.githubusercontent.com/nothings/stb/${stb_commit}/stb_ds.h
  CACHE STRING "Where to fetch stb_ds.h if the system has none")

# The header is portable, so the host's copy serves a cross build too.
find_path(GRAZE_STB_DIR stb_ds.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
  CMAKE_FIND_ROOT_PATH_BOTH DOC "The folder with stb_ds.h")
if(GRAZE_STB_DIR)
  return()
endif()

message(STATUS "stb_ds.h not found: fetching ${GRAZE_STB_URL}")
set(stb_download ${PROJECT_BINARY_DIR}/stb/stb_ds.h)
file(DOWNLOAD ${GRAZE_STB_URL} ${stb_download} STATUS stb_status TLS_VERIFY ON INACTIVITY_TIMEOUT 30)
list(GET stb_status 0 stb_error)
if(stb_error)
  list(GET stb_status 1 stb_reason)
  message(FATAL_ERROR "Could not fetch stb_ds.h: ${stb_reason}. Install libstb-dev, or set GRAZE_STB_DIR.")
endif()

file(SHA256 ${stb_download} stb_found_sha256)
if(NOT stb_found_sha256 STREQUAL stb_sha256)
  file(REMOVE ${stb_download})
  message(FATAL_ERROR "Wrong checksum: ${GRAZE_STB_URL} is not stb_ds.h of commit ${stb_commit}.")
endif()
set_property(CACHE GRAZE_STB_DIR PROPERTY VALUE ${PROJECT_BINARY_DIR}/stb)
