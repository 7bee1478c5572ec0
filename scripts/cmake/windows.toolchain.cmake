# 64-bit Windows, with Debian's MinGW. Only its POSIX flavour has std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# On Windows gcc aligns the stack to only 16 bytes, and yet spills AVX registers with aligned moves.
set(CMAKE_CXX_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
# The search recurses, so every thread gets the 8 MB of stack that it has on Linux.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608")
