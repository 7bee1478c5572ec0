tiaojia_program(arena-benchmark Tiaojia::test_support Tiaojia::store fmt::fmt)
add_dependencies(arena-benchmark tiaojia-arena mock-engine)
