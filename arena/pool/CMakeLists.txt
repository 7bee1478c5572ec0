tiaojia_library(pool PUBLIC Tiaojia::worker PRIVATE fmt::fmt spdlog::spdlog NEVER store settings)
tiaojia_optimise_lightly(tiaojia_pool)
