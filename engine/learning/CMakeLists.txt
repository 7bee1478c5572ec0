tiaojia_library(learning PUBLIC Tiaojia::search Tiaojia::solver PRIVATE Eigen3::Eigen fmt::fmt)
target_compile_options(tiaojia_learning PRIVATE $<$<CONFIG:Release>:-O3> -fno-trapping-math)
tiaojia_always_optimise(tiaojia_learning)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 says this falsely of its own AVX-512 headers, which Eigen uses in a native build.
  target_compile_options(tiaojia_learning PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
endif()
