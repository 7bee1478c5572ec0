tiaojia_library(frontend PUBLIC Tiaojia::search Tiaojia::solver Tiaojia::protocol PRIVATE fmt::fmt Threads::Threads)
target_compile_definitions(tiaojia_frontend PRIVATE TIAOJIA_VERSION="${PROJECT_VERSION}")
tiaojia_always_optimise(tiaojia_frontend)
