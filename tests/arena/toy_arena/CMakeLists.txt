tiaojia_program(toy-arena Tiaojia::arena_cli Tiaojia::schedulers)
