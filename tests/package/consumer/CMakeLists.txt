# An outside project that uses what the example bot does not: the ratings and the tables.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)
find_package(Tiaojia 1 REQUIRED)

# Every installed header must compile with only what is installed.
get_target_property(root Tiaojia::rules INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE ${root} ${root}/*.hpp)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/every_header.hpp ${headers})

add_executable(consumer main.cpp)
target_include_directories(consumer PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(consumer PRIVATE Tiaojia::ratings Tiaojia::solver)
