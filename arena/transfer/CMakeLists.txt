tiaojia_library(transfer PUBLIC Tiaojia::formats Tiaojia::store PRIVATE SQLiteCpp fmt::fmt)
