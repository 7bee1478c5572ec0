tiaojia_library(report PUBLIC Tiaojia::ratings Tiaojia::store
                PRIVATE Tiaojia::match Tiaojia::rules Tiaojia::text fmt::fmt
                        nlohmann_json::nlohmann_json)
