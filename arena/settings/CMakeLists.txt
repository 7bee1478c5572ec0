tiaojia_library(settings PUBLIC Tiaojia::model PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
tiaojia_optimise_lightly(tiaojia_settings)
