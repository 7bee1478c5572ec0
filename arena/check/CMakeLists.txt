tiaojia_library(check PUBLIC Tiaojia::match PRIVATE fmt::fmt)
