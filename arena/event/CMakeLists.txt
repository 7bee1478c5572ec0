tiaojia_library(event PUBLIC Tiaojia::schedulers Tiaojia::standings Tiaojia::worker
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json NEVER settings transfer)
tiaojia_optimise_lightly(tiaojia_event)
