tiaojia_library(search PUBLIC Tiaojia::eval PRIVATE Threads::Threads)
tiaojia_always_optimise(tiaojia_search)
