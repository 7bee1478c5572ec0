tiaojia_library(search PUBLIC Tiaojia::eval PRIVATE Threads::Threads NEVER solver)
tiaojia_always_optimise(tiaojia_search)
