tiaojia_library(store PUBLIC Tiaojia::model PRIVATE SQLiteCpp SQLite3::SQLite3 fmt::fmt
                nlohmann_json::nlohmann_json)
