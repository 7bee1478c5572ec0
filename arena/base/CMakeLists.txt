tiaojia_library(base PUBLIC Tiaojia::protocol Tiaojia::support
                PRIVATE fmt::fmt ICU::uc OpenSSL::Crypto NEVER rules)
