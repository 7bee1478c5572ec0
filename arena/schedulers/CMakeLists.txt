tiaojia_library(schedulers PUBLIC Tiaojia::model
                PRIVATE Tiaojia::exam fmt::fmt nlohmann_json::nlohmann_json
                NEVER store process settings)
tiaojia_optimise_lightly(tiaojia_schedulers)

# LEMON's headers use members of std::allocator that C++20 removed.
target_include_directories(tiaojia_schedulers SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})
set_source_files_properties(cheapest_matching.cpp PROPERTIES COMPILE_OPTIONS -std=c++17
                            SKIP_UNITY_BUILD_INCLUSION ON)
