tiaojia_library(solver PUBLIC Tiaojia::rules
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
# The loops over colourings are only vectorised at this level.
target_compile_options(tiaojia_solver PRIVATE $<$<CONFIG:Release>:-O3>)
tiaojia_always_optimise(tiaojia_solver)
