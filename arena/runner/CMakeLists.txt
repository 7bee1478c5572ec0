tiaojia_library(runner PUBLIC Tiaojia::tournament
                PRIVATE Tiaojia::display Tiaojia::standings fmt::fmt spdlog::spdlog)
