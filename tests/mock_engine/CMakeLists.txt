tiaojia_program(mock-engine Tiaojia::protocol Tiaojia::rules)
