tiaojia_library(settings PUBLIC Tiaojia::match Tiaojia::ratings
                PRIVATE Tiaojia::text fmt::fmt tomlplusplus::tomlplusplus)
