tiaojia_tests(report Tiaojia::report Tiaojia::match Tiaojia::text Tiaojia::test_support fmt::fmt
              nlohmann_json::nlohmann_json)
add_dependencies(report_tests tiaojia-arena)
