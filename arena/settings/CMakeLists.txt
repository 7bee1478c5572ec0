tiaojia_library(settings PUBLIC Tiaojia::model PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
