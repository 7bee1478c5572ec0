tiaojia_library(support PUBLIC Threads::Threads)
tiaojia_always_optimise(tiaojia_support)
