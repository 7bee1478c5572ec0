tiaojia_library(views PUBLIC Tiaojia::solver Tiaojia::protocol nlohmann_json::nlohmann_json
                PRIVATE fmt::fmt NEVER search)
tiaojia_optimise_lightly(tiaojia_views)
