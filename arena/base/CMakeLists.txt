find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ICU REQUIRED COMPONENTS uc)
tiaojia_library(base PUBLIC Tiaojia::protocol Tiaojia::support
                PRIVATE fmt::fmt ICU::uc OpenSSL::Crypto NEVER rules)
