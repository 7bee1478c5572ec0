# find_package(Tiaojia) gives Tiaojia::rules, Tiaojia::protocol, Tiaojia::ratings and Tiaojia::solver.
include(CMakeFindDependencyMacro)

# The libraries are static, so their users link these too.
find_dependency(Threads)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(tomlplusplus)
find_dependency(zstd)

include(${CMAKE_CURRENT_LIST_DIR}/TiaojiaTargets.cmake)
