tiaojia_library(runner PUBLIC Tiaojia::tournament
                PRIVATE Tiaojia::display Tiaojia::standings fmt::fmt spdlog::spdlog)
tiaojia_optimise_lightly(tiaojia_runner)
