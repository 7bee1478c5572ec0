tiaojia_library(support PUBLIC Threads::Threads PRIVATE zstd::libzstd_shared)
tiaojia_always_optimise(tiaojia_support)

if(WIN32)
  target_sources(tiaojia_support PRIVATE platform/windows.cpp)
  # The macros of windows.h must not reach the other files.
  set_source_files_properties(platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_options(tiaojia_support INTERFACE LINKER:--wrap=mbrtowc)
elseif(LINUX)
  target_sources(tiaojia_support PRIVATE platform/posix.cpp platform/linux.cpp)
else()
  target_sources(tiaojia_support PRIVATE platform/posix.cpp platform/other_posix.cpp)
endif()
