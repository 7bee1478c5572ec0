tiaojia_library(check PUBLIC Tiaojia::match PRIVATE fmt::fmt)
tiaojia_optimise_lightly(tiaojia_check)
