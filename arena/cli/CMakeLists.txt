# Each NAME_command.cpp is the command NAME; see command.hpp.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cpp)
list(TRANSFORM commands REPLACE "(.*)_command\\.cpp" "TIAOJIA_COMMAND(\\1)\n")
list(JOIN commands "" commands)
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

# The program links the library of every other folder here, which is named after that folder.
file(GLOB libraries CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/arena
     ${PROJECT_SOURCE_DIR}/arena/*/CMakeLists.txt)
list(REMOVE_ITEM libraries cli/CMakeLists.txt)
list(TRANSFORM libraries REPLACE "(.*)/CMakeLists.txt" "Tiaojia::\\1")

tiaojia_program(tiaojia-arena ${libraries} CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(tiaojia-arena PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(tiaojia-arena PRIVATE <CLI/CLI.hpp> <fmt/format.h>)
endif()
