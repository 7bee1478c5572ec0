tiaojia_library(runner PUBLIC Tiaojia::model
                PRIVATE Tiaojia::display Tiaojia::event fmt::fmt spdlog::spdlog NEVER settings)
tiaojia_optimise_lightly(tiaojia_runner)
