tiaojia_library(tournament PUBLIC Tiaojia::settings Tiaojia::audit
                PRIVATE Tiaojia::report Tiaojia::text fmt::fmt nlohmann_json::nlohmann_json)
