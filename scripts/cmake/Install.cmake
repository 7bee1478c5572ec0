# What `cmake --install` and CPack deliver, besides the libraries and the Python module.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tiaojia)
install(DIRECTORY protocol ratings DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY engine/support engine/rules DESTINATION ${headers}/engine
        FILES_MATCHING PATTERN *.hpp PATTERN variants EXCLUDE)
install(FILES engine/solver/error.hpp engine/solver/tablebase.hpp
        DESTINATION ${headers}/engine/solver)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Tiaojia)
install(EXPORT Tiaojia NAMESPACE Tiaojia:: FILE TiaojiaTargets.cmake DESTINATION ${config})
# A project that was written for version 1 still builds.
write_basic_package_version_file(TiaojiaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/TiaojiaConfig.cmake
              ${PROJECT_BINARY_DIR}/TiaojiaConfigVersion.cmake DESTINATION ${config})
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME Unspecified)

if(NOT TIAOJIA_PROGRAMS)
  return()
endif()

install(TARGETS tiaojia DESTINATION ${CMAKE_INSTALL_BINDIR})
if(TIAOJIA_ARENA)
  install(TARGETS tiaojia-arena DESTINATION ${CMAKE_INSTALL_BINDIR})
endif()
install(DIRECTORY docs/examples/ DESTINATION ${CMAKE_INSTALL_DATADIR}/tiaojia
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN *.db* EXCLUDE)
# The manual keeps its shape, so that its links hold.
set(manual ${CMAKE_INSTALL_DATADIR}/doc/tiaojia)
install(DIRECTORY docs DESTINATION ${manual}
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN *.db* EXCLUDE)
install(FILES README.md DESTINATION ${manual} OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tiaojia)
set(CPACK_PACKAGE_CONTACT "The Tiaojia maintainers" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION
    "Plays and solves tiaojiaqi and related games, and referees and rates matches\nbetween engines.")
set(CPACK_STRIP_FILES ON)
# The Python module's folder depends on the real prefix, which CPack would otherwise hide.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libfmt-dev, libtomlplusplus-dev, libzstd-dev, nlohmann-json3-dev, parallel, sqlite3")
include(CPack)
