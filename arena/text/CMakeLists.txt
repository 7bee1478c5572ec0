find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tiaojia_library(text PRIVATE Boost::headers fmt::fmt OpenSSL::Crypto)
