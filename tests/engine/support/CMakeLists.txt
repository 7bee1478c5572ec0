tiaojia_tests(support Tiaojia::support Tiaojia::test_support)
