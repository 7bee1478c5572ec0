tiaojia_tests(engine_cli Tiaojia::test_support nlohmann_json::nlohmann_json)
add_dependencies(engine_cli_tests tiaojia)
