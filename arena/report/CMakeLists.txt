tiaojia_library(report PUBLIC Tiaojia::ratings Tiaojia::store
                PRIVATE Tiaojia::rules Tiaojia::text Boost::headers fmt::fmt
                        nlohmann_json::nlohmann_json)
