tiaojia_tests(protocol Tiaojia::protocol)
