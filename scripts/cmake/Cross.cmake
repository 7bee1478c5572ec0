# The engine's libraries for a system that the host has no packages for, under the names that
# find_package gives them elsewhere.
set(TIAOJIA_HOST_HEADERS /usr/include CACHE PATH "The folder with the host's header-only libraries")
set(CMAKE_SKIP_INSTALL_RULES ON)
if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/WebAssembly.cmake)
endif()

# These work as headers alone. The rest of the host's folder would hide the target's own libc.
set(headers ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${headers})
foreach(folder CLI eigen3/Eigen fmt nlohmann toml++)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${TIAOJIA_HOST_HEADERS}/${folder} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(library CLI11::CLI11 Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json
                tomlplusplus::tomlplusplus Threads::Threads)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

set(zstd ${TIAOJIA_ZSTD_SOURCE}/lib)
file(GLOB sources ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c)
add_library(zstd STATIC ${sources})
add_library(zstd::libzstd_shared ALIAS zstd)
set_target_properties(zstd PROPERTIES UNITY_BUILD OFF)
target_include_directories(zstd SYSTEM PUBLIC ${zstd})
target_compile_options(zstd PRIVATE -w -DZSTD_DISABLE_ASM ${zstd_options})
# Our files are compressed at level 1. These serve higher levels, and take most of the time to build.
list(FILTER sources INCLUDE REGEX "zstd_(double_fast|lazy|opt)\\.c$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-Os;-DZSTD_NO_INLINE")
