tiaojia_library(worker PUBLIC Tiaojia::solver Tiaojia::openings Tiaojia::players PRIVATE fmt::fmt
                NEVER store)
