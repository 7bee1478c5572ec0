cmake_minimum_required(VERSION 3.25)
project(Layers LANGUAGES CXX)
include(../../../scripts/cmake/Targets.cmake)

# Three folders of one empty header and one source, made in the build folder.
set(PROJECT_SOURCE_DIR ${PROJECT_BINARY_DIR}/source)
function(add_layer name header links)
  set(folder ${PROJECT_SOURCE_DIR}/${name})
  file(WRITE ${folder}/${name}.hpp "")
  file(WRITE ${folder}/${name}.cpp "#include \"${header}/${header}.hpp\"\n")
  file(WRITE ${folder}/CMakeLists.txt "tiaojia_library(${name} ${links})\n")
  add_subdirectory(${folder} ${name})
endfunction()

add_layer(lower lower "")
add_layer(middle lower "PRIVATE Tiaojia::lower")
add_layer(upper ${HEADER} "${LINKS}")
