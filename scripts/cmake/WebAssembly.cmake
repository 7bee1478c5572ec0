# The engine's libraries for emscripten, under the names that find_package gives them elsewhere.
set(TIAOJIA_ZSTD_SOURCE "" CACHE PATH "The source of zstd")
set(TIAOJIA_HOST_HEADERS /usr/include CACHE PATH "The folder with fmt, nlohmann and toml++")

add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)
# For std::jthread.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)

# These three work as headers alone. The rest of the host's folder would hide emscripten's libc.
set(headers ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${headers})
foreach(folder fmt nlohmann toml++)
  file(CREATE_LINK ${TIAOJIA_HOST_HEADERS}/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()
foreach(library fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus Threads::Threads)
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
target_compile_options(zstd PRIVATE -Oz -w)
target_compile_definitions(zstd PRIVATE ZSTD_NO_INLINE)
