tiaojia_library(match PUBLIC Tiaojia::model Tiaojia::process PRIVATE fmt::fmt NEVER store)
