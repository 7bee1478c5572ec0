tiaojia_library(audit PUBLIC Tiaojia::match Tiaojia::solver)
