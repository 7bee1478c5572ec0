tiaojia_library(test_support PUBLIC Threads::Threads)
target_compile_options(tiaojia_test_support PRIVATE -O0)
