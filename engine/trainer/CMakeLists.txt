tiaojia_program(tiaojia-train Tiaojia::learning CLI11::CLI11 fmt::fmt)
tiaojia_optimise_lightly(tiaojia-train)
