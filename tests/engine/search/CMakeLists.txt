tiaojia_tests(search Tiaojia::search Tiaojia::solver Tiaojia::test_support)
