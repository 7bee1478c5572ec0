find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tiaojia_library(remote PUBLIC Tiaojia::pool
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto NEVER store settings)
target_compile_definitions(tiaojia_remote PRIVATE TIAOJIA_VERSION="${PROJECT_VERSION}")
tiaojia_optimise_lightly(tiaojia_remote)
