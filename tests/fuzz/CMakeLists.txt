# libFuzzer targets, in the sanitize preset only. Each NAME_fuzzer.cpp starts from seeds/NAME.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT TIAOJIA_SANITIZE MATCHES "address")
  return()
endif()

# The parsers are compiled once more, with the coverage counters that would slow the other tests.
set(root ${PROJECT_SOURCE_DIR})
file(GLOB parsers CONFIGURE_DEPENDS ${root}/protocol/*.cpp ${root}/engine/support/*.cpp
     ${root}/engine/support/platform/posix.cpp ${root}/engine/support/platform/linux.cpp
     ${root}/engine/rules/*.cpp ${root}/arena/base/*.cpp ${root}/arena/model/*.cpp
     ${root}/arena/formats/*.cpp ${root}/arena/settings/*.cpp ${root}/arena/process/*.cpp
     ${root}/arena/match/*.cpp ${root}/arena/openings/book.cpp)
foreach(source IN LISTS parsers)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

add_library(fuzzed_parsers STATIC ${parsers})
# No compile commands, so that clang-tidy does not read these sources twice.
set_target_properties(fuzzed_parsers PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                      EXPORT_COMPILE_COMMANDS OFF)
file(GLOB variants CONFIGURE_DEPENDS ${root}/engine/rules/variants/*.toml)
tiaojia_embed(fuzzed_parsers tiaojia::builtin_variant_files ${variants})
file(GLOB books CONFIGURE_DEPENDS ${root}/arena/openings/books/*.zst)
tiaojia_embed(fuzzed_parsers tiaojia::arena::book_files ${books})
target_include_directories(fuzzed_parsers PUBLIC ${root})
target_compile_options(fuzzed_parsers PUBLIC -fsanitize=fuzzer-no-link)
target_link_libraries(fuzzed_parsers PRIVATE Tiaojia::ratings Boost::headers fmt::fmt ICU::uc OpenSSL::Crypto
                      nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus zstd::libzstd_shared
                      ${CSV_LIBRARY})

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzzer.cpp)
foreach(source IN LISTS sources)
  string(REPLACE "_fuzzer.cpp" "" name ${source})
  add_executable(${name}_fuzzer ${source})
  target_link_libraries(${name}_fuzzer PRIVATE fuzzed_parsers -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
  # Every run tries the same inputs. So there is no folder to keep new ones in, and none are made
  # from compared values, which include addresses.
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  list(JOIN seeds "," seeds)
  add_test(NAME fuzz.${name} COMMAND ${name}_fuzzer -seed=1 -runs=2000 -use_cmp=0 -verbosity=0
                                     -seed_inputs=${seeds})
  set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz TIMEOUT 600)
endforeach()
