# The folders mirror those of arena/. They make one program, since GoogleTest's headers would
# otherwise be compiled once for each.
tiaojia_tests(arena Tiaojia::test_support Tiaojia::event Tiaojia::exam Tiaojia::pool Tiaojia::settings
              SQLite3::SQLite3 fmt::fmt nlohmann_json::nlohmann_json)
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/(benchmark|toy_arena|web)/[^/]*$")
target_sources(arena_tests PRIVATE ${sources})
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(arena_tests PRIVATE <fmt/format.h> <nlohmann/json.hpp>)
endif()
add_dependencies(arena_tests tiaojia-arena tiaojia mock-engine toy-arena)

tiaojia_add_subfolders(benchmark toy_arena web)
