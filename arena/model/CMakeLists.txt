tiaojia_library(model PUBLIC Tiaojia::base Tiaojia::ratings Tiaojia::rules
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
