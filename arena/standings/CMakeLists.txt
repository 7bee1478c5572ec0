tiaojia_library(standings PUBLIC Tiaojia::formats Tiaojia::store
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
