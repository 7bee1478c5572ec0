tiaojia_tests(search Tiaojia::search Tiaojia::solver Tiaojia::test_support)
add_dependencies(search_tests tiaojia-train)
