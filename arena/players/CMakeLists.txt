tiaojia_library(players PUBLIC Tiaojia::match PRIVATE LibArchive::LibArchive fmt::fmt nlohmann_json::nlohmann_json
                NEVER store)
tiaojia_optimise_lightly(tiaojia_players)
