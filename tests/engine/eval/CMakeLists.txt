tiaojia_tests(eval Tiaojia::eval)
