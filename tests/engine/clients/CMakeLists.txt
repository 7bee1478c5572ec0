tiaojia_tests(clients Tiaojia::rules Tiaojia::test_support)
add_dependencies(clients_tests tiaojia)
