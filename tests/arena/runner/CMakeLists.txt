tiaojia_tests(runner Tiaojia::test_support Tiaojia::audit Tiaojia::text SQLite::SQLite3
              nlohmann_json::nlohmann_json)
add_dependencies(runner_tests tiaojia-arena tiaojia mock-engine)
