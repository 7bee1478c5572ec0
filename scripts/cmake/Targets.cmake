# A folder is a target: these functions make one from every source file of the calling folder.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-adds round differently, and every build must choose the same moves.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # clang 19 reports a deprecated call inside the std::stable_sort of libstdc++ 12.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(TIAOJIA_WERROR)
  add_compile_options(-Werror)
endif()
if(TIAOJIA_NATIVE)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-march=native)
  else()
    add_compile_options(-mcpu=native)
  endif()
endif()
if(TIAOJIA_SANITIZE)
  add_compile_options(-fsanitize=${TIAOJIA_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TIAOJIA_SANITIZE})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Layers.cmake)

function(tiaojia_folder_sources result)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Adds the folders that match the patterns and hold a CMakeLists.txt, in the patterns' order.
function(tiaojia_add_subfolders)
  foreach(pattern IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS ${pattern}/CMakeLists.txt)
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# tiaojia_library(NAME [PUBLIC libs...] [PRIVATE libs...] [NEVER names...]) makes Tiaojia::NAME.
# NEVER names libraries of ours that it must not link, not even through others.
function(tiaojia_library name)
  cmake_parse_arguments(given "" "" NEVER ${ARGN})
  tiaojia_check_links(${name} "${given_UNPARSED_ARGUMENTS}" "${given_NEVER}")
  tiaojia_folder_sources(sources)
  add_library(tiaojia_${name} STATIC ${sources})
  add_library(Tiaojia::${name} ALIAS tiaojia_${name})
  set_target_properties(tiaojia_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(tiaojia_${name} PUBLIC cxx_std_20)
  tiaojia_offer_own_headers(tiaojia_${name})
  target_link_libraries(tiaojia_${name} ${given_UNPARSED_ARGUMENTS})
endfunction()

# tiaojia_public_libraries(NAME...) readies the libraries that other projects may link.
function(tiaojia_public_libraries)
  list(TRANSFORM ARGN PREPEND tiaojia_)
  # They go into shared objects too, such as the Python module, and should lose no inlining by it.
  set_target_properties(${ARGN} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  foreach(library IN LISTS ARGN)
    target_compile_options(${library} PRIVATE -fno-semantic-interposition)
  endforeach()
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS ${ARGN} EXPORT Tiaojia COMPONENT development
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tiaojia)
  else()
    # A project that fetches this one builds only what it links.
    set_target_properties(${ARGN} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# tiaojia_program(NAME libs...) makes bin/NAME.
function(tiaojia_program name)
  tiaojia_folder_sources(sources)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE TIAOJIA_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# tiaojia_embed(TARGET FUNCTION files...) builds the files into TARGET. FUNCTION is a qualified
# name, declared as: std::span<const std::pair<std::string_view, std::string_view>> FUNCTION();
# and gives each file's name and contents, in the order listed. A file in a subfolder of the
# caller's is named by its path within that subfolder.
function(tiaojia_embed target function)
  string(MAKE_C_IDENTIFIER ${function} stem)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}"
            -P ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# For the targets whose loops would make the tests of a debug build too slow.
function(tiaojia_always_optimise target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O2>)
endfunction()

# For the targets that are mostly library templates and have no hot loop: it shortens the build.
function(tiaojia_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
