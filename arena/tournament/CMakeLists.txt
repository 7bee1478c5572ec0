tiaojia_library(tournament PUBLIC Tiaojia::audit Tiaojia::settings Tiaojia::store
                PRIVATE Tiaojia::formats fmt::fmt nlohmann_json::nlohmann_json NEVER transfer)
tiaojia_optimise_lightly(tiaojia_tournament)
