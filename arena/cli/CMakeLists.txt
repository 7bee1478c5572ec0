# Each NAME_command.cpp is the command NAME; see command.hpp.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cpp)
list(TRANSFORM commands REPLACE "(.*)_command\\.cpp" "TIAOJIA_COMMAND(\\1)\n")
list(JOIN commands "" commands)
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

tiaojia_library(arena_cli PRIVATE Tiaojia::check Tiaojia::display Tiaojia::event Tiaojia::exam Tiaojia::remote Tiaojia::runner Tiaojia::settings
                Tiaojia::transfer Tiaojia::web CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(tiaojia_arena_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(tiaojia_arena_cli PRIVATE TIAOJIA_VERSION="${PROJECT_VERSION}")
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(tiaojia_arena_cli PRIVATE <CLI/CLI.hpp> <fmt/format.h>)
endif()
tiaojia_optimise_lightly(tiaojia_arena_cli)
