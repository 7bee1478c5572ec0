tiaojia_library(frontend PUBLIC Tiaojia::search Tiaojia::solver Tiaojia::protocol PRIVATE fmt::fmt Threads::Threads)
target_compile_definitions(tiaojia_frontend PRIVATE TIAOJIA_VERSION="${PROJECT_VERSION}")
tiaojia_always_optimise(tiaojia_frontend)
# In a browser, threads would need headers that static hosts do not send.
target_compile_definitions(tiaojia_frontend PRIVATE
                           TIAOJIA_MAX_THREADS=$<IF:$<PLATFORM_ID:Emscripten>,1,256>)
