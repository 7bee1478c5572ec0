tiaojia_library(support PUBLIC Threads::Threads PRIVATE zstd::libzstd_shared)
tiaojia_always_optimise(tiaojia_support)
