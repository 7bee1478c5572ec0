# Each NAME_command.cpp is the command NAME; see command.hpp.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cpp)
list(TRANSFORM commands REPLACE "(.*)_command\\.cpp" "TIAOJIA_COMMAND(\\1)\n")
list(JOIN commands "" commands)
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

tiaojia_program(tiaojia-arena Tiaojia::check Tiaojia::exam Tiaojia::runner Tiaojia::standings Tiaojia::transfer
                Tiaojia::web CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(tiaojia-arena PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(tiaojia-arena PRIVATE <CLI/CLI.hpp> <fmt/format.h>)
endif()
tiaojia_optimise_lightly(tiaojia-arena)
