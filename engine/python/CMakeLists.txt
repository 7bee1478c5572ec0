# The system's Python, unless told otherwise: the first on the PATH is often a private one.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin DOC "The Python to build the module for")
find_package(Python3 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(SKBUILD)
  find_package(pybind11 CONFIG REQUIRED)
elseif(Python3_FOUND)
  find_package(pybind11 CONFIG QUIET)
endif()
if(NOT pybind11_FOUND)
  message(STATUS "The Python module is left out: it needs Python's headers and pybind11")
  return()
endif()

# The build folder's python/ is laid out as installed, so it can go on PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/tiaojia)
file(GLOB files CONFIGURE_DEPENDS tiaojia/*.py tiaojia/*.pyi tiaojia/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files)
  configure_file(${file} ${package} COPYONLY)
endforeach()

tiaojia_folder_sources(sources)
Python3_add_library(tiaojia_python MODULE WITH_SOABI ${sources})
tiaojia_offer_own_headers(tiaojia_python)
target_link_libraries(tiaojia_python PRIVATE Tiaojia::protocol Tiaojia::solver pybind11::headers)
target_compile_definitions(tiaojia_python PRIVATE TIAOJIA_VERSION="${PROJECT_VERSION}")
set_target_properties(tiaojia_python PROPERTIES OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${package})
if(TIAOJIA_SANITIZE)
  # Python cannot load a sanitized module. The target stays, for clang-tidy.
  set_target_properties(tiaojia_python PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

if(SKBUILD)
  set(destination tiaojia)
else()
  # Asked when installing, since --prefix may be given only then.
  install(CODE "execute_process(
    COMMAND \"${Python3_EXECUTABLE}\" \"${CMAKE_CURRENT_SOURCE_DIR}/install_folder.py\"
            \"\${CMAKE_INSTALL_PREFIX}\"
    OUTPUT_VARIABLE python_folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)")
  set(destination "\${python_folder}/tiaojia")
endif()
install(TARGETS tiaojia_python DESTINATION "${destination}")
install(FILES ${files} DESTINATION "${destination}")
