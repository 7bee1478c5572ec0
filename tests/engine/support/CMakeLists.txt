tiaojia_tests(support Tiaojia::support)
