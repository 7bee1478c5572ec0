tiaojia_library(check PUBLIC Tiaojia::match PRIVATE Tiaojia::text fmt::fmt)
