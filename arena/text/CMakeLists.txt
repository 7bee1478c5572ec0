find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tiaojia_library(text PUBLIC Tiaojia::protocol Tiaojia::rules
                PRIVATE Boost::headers fmt::fmt OpenSSL::Crypto)
