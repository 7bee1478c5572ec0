tiaojia_library(audit PUBLIC Tiaojia::solver)
