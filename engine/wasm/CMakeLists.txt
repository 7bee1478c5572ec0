tiaojia_program(module Tiaojia::frontend Tiaojia::views)
set_target_properties(module PROPERTIES SUFFIX .mjs)

file(GLOB networks CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/engine/eval/networks
     ${PROJECT_SOURCE_DIR}/engine/eval/networks/*.tjn)
list(JOIN networks " " networks)
target_compile_definitions(module PRIVATE TIAOJIA_NETWORKS="${networks}")

# A higher level would run wasm-opt, and conda-forge's is too old for its emscripten.
target_link_options(module PRIVATE -O1)
# The search recurses, and a list of moves takes 29 kB of the stack.
target_link_options(module PRIVATE --no-entry -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH
                    -sENVIRONMENT=worker -sEXPORT_ES6
                    -sEXPORTED_RUNTIME_METHODS=ccall,FS)
