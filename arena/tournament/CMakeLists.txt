tiaojia_library(tournament PUBLIC Tiaojia::audit Tiaojia::settings Tiaojia::standings
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json NEVER transfer)
tiaojia_optimise_lightly(tiaojia_tournament)

# LEMON's headers use members of std::allocator that C++20 removed.
find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)
target_include_directories(tiaojia_tournament SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})
set_source_files_properties(cheapest_matching.cpp PROPERTIES COMPILE_OPTIONS -std=c++17
                            SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB books CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/books/*.txt)
tiaojia_embed(tiaojia_tournament tiaojia::arena::book_files ${books})
