tiaojia_tests(web Tiaojia::test_support Tiaojia::rules Tiaojia::web httplib::httplib
              fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(web_tests tiaojia-arena tiaojia mock-engine)
