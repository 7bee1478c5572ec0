tiaojia_tests(frontend Tiaojia::rules Tiaojia::test_support nlohmann_json::nlohmann_json)
add_dependencies(frontend_tests tiaojia)
