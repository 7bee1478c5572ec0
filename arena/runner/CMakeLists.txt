tiaojia_library(runner PUBLIC Tiaojia::tournament Tiaojia::report
                PRIVATE Tiaojia::text fmt::fmt spdlog::spdlog nlohmann_json::nlohmann_json)
