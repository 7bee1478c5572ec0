tiaojia_library(display PUBLIC Tiaojia::model PRIVATE fmt::fmt nlohmann_json::nlohmann_json
                NEVER store)
tiaojia_optimise_lightly(tiaojia_display)
