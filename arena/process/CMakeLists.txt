tiaojia_library(process PUBLIC Threads::Threads PRIVATE Tiaojia::text Boost::headers fmt::fmt)
