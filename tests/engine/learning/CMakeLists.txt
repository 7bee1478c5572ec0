tiaojia_tests(learning Tiaojia::learning Tiaojia::test_support)
add_dependencies(learning_tests tiaojia)
