# The arena's libraries, where a test through the program could not reach or try enough cases.
tiaojia_tests(tournament Tiaojia::test_support Tiaojia::tournament Tiaojia::text)
