tiaojia_program(tiaojia-train Tiaojia::search Tiaojia::solver CLI11::CLI11 fmt::fmt)
target_compile_options(tiaojia-train PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno -fno-trapping-math)
