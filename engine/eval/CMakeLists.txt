tiaojia_library(eval PUBLIC Tiaojia::rules PRIVATE fmt::fmt NEVER solver)
target_compile_options(tiaojia_eval PRIVATE $<$<CONFIG:Release>:-O3>)
tiaojia_always_optimise(tiaojia_eval)

if(EMSCRIPTEN)
  # engine/wasm downloads a network when it is needed.
  set_source_files_properties(shipped.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  file(GLOB networks CONFIGURE_DEPENDS networks/*.tjn)
  tiaojia_embed(tiaojia_eval tiaojia::network::builtin_files ${networks})
endif()
