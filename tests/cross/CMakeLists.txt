# The tests that start no program, built for another system as one unit, since the headers of
# GoogleTest cost more than the tests do. scripts/test-cross runs them.
set(TIAOJIA_GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "The source of GoogleTest")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_compile_options(-O0)

set(gtest ${TIAOJIA_GOOGLETEST_SOURCE}/googletest)
set(gmock ${TIAOJIA_GOOGLETEST_SOURCE}/googlemock)
add_library(test_libraries OBJECT ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc
            ${gmock}/src/gmock-all.cc)
target_include_directories(test_libraries PRIVATE ${gtest} ${gmock})
target_include_directories(test_libraries SYSTEM PUBLIC ${gtest}/include ${gmock}/include)
target_compile_options(test_libraries PRIVATE -w)

file(GLOB sources CONFIGURE_DEPENDS ../protocol/*.cpp ../engine/eval/*.cpp ../engine/rules/*.cpp
     ../engine/search/*.cpp ../engine/support/*.cpp)
add_executable(cross_tests ${sources} ../engine/solver/instructions_test.cpp ../support/files.cpp)
target_include_directories(cross_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(cross_tests PRIVATE TIAOJIA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           TIAOJIA_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
                           TIAOJIA_TEST_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(cross_tests PRIVATE test_libraries Tiaojia::protocol Tiaojia::search
                      Tiaojia::solver nlohmann_json::nlohmann_json)
if(WIN32)
  # A Windows object file otherwise holds at most 32,767 sections, and each template takes several.
  target_compile_options(cross_tests PRIVATE -Wa,-mbig-obj)
  target_compile_options(test_libraries PRIVATE -Wa,-mbig-obj)
endif()
