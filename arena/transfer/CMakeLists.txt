tiaojia_library(transfer PUBLIC Tiaojia::formats Tiaojia::store PRIVATE SQLiteCpp fmt::fmt
                nlohmann_json::nlohmann_json)
