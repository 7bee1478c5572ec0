tiaojia_tests(solver Tiaojia::solver Tiaojia::test_support nlohmann_json::nlohmann_json)
add_dependencies(solver_tests tiaojia)
