tiaojia_library(match PUBLIC Tiaojia::process Tiaojia::protocol Tiaojia::rules Tiaojia::store
                PRIVATE Tiaojia::text fmt::fmt)
