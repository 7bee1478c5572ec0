tiaojia_library(process PUBLIC Threads::Threads PRIVATE Tiaojia::base Boost::headers fmt::fmt
                NEVER rules)
