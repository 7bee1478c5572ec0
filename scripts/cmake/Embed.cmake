# Writes OUTPUT, a C++ source whose FUNCTION returns the name and bytes of each of FILES.
string(REGEX MATCH "^(.*)::([^:]+)$" unused ${FUNCTION})
set(space ${CMAKE_MATCH_1})
set(name ${CMAKE_MATCH_2})
file(WRITE ${OUTPUT} "#include <span>\n#include <string_view>\n#include <utility>\n"
     "namespace ${space} {\n"
     "std::span<const std::pair<std::string_view, std::string_view>> ${name}() {\n"
     "static constexpr std::pair<std::string_view, std::string_view> files[] = {\n")
foreach(path IN LISTS FILES)
  cmake_path(ABSOLUTE_PATH path)
  cmake_path(RELATIVE_PATH path OUTPUT_VARIABLE relative)
  cmake_path(GET path FILENAME file_name)
  if(relative MATCHES "^[^./]+/(.*)")
    set(file_name ${CMAKE_MATCH_1})
  endif()
  file(SIZE ${path} size)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(APPEND ${OUTPUT} "{\"${file_name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(APPEND ${OUTPUT} "};\nreturn files;\n}\n}\n")
