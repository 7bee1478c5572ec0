tiaojia_library(store PRIVATE Tiaojia::text SQLiteCpp SQLite::SQLite3 fmt::fmt)
