if(NOT TIAOJIA_PROGRAMS OR NOT UNIX)
  return()
endif()

# Python runs a zip archive as a script, so the program is one file that works from any folder.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py tiaojia_xboard/*.py)
set(shebang ${CMAKE_CURRENT_BINARY_DIR}/shebang)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/modules.zip)
set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tiaojia-xboard)
file(CONFIGURE OUTPUT ${shebang} CONTENT "#!/usr/bin/env python3\n")
add_custom_command(
  OUTPUT ${program}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${archive} --format=zip ${modules}
  COMMAND ${CMAKE_COMMAND} -E cat ${shebang} ${archive} > ${program}
  COMMAND chmod +x ${program}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${modules}
  VERBATIM)
add_custom_target(tiaojia-xboard ALL DEPENDS ${program})
# A build of only the engine can then be installed too.
add_dependencies(tiaojia tiaojia-xboard)
install(PROGRAMS ${program} DESTINATION ${CMAKE_INSTALL_BINDIR})
