tiaojia_tests(trainer Tiaojia::test_support)
add_dependencies(trainer_tests tiaojia tiaojia-train)
