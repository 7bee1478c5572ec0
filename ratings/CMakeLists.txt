tiaojia_library(ratings PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:Boost::headers>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 says this falsely of its own AVX-512 headers, which Eigen uses in a native build.
  target_compile_options(tiaojia_ratings PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
endif()
