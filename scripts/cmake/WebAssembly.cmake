# What emscripten needs besides its own toolchain file.
add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)
# For std::jthread.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
# A page is downloaded, so there zstd's size counts for more than its speed.
set(zstd_options -Oz -DZSTD_NO_INLINE)
