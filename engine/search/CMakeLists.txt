tiaojia_library(search PUBLIC Tiaojia::rules PRIVATE Threads::Threads)
tiaojia_always_optimise(tiaojia_search)
