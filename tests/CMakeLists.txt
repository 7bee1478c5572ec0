find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_compile_definitions(TIAOJIA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        TIAOJIA_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
                        TIAOJIA_TEST_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# tiaojia_tests(NAME libs...) makes test-bin/NAME_tests from the calling folder.
function(tiaojia_tests name)
  tiaojia_program(${name}_tests GTest::gmock GTest::gtest_main rapidcheck ${ARGN})
  # Test code gains nothing from optimising, and compiles several times faster without.
  target_compile_options(${name}_tests PRIVATE -O0)
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${name}_tests PRIVATE <gmock/gmock.h> <chrono> <filesystem>)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600 LABELS ${name} ENVIRONMENT RC_PARAMS=seed=20261)
endfunction()

tiaojia_add_subfolders(support protocol engine/*)
if(TIAOJIA_ARENA)
  tiaojia_add_subfolders(arena cmake fuzz mock_engine ratings)
endif()
