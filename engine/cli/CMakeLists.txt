tiaojia_program(tiaojia Tiaojia::frontend Tiaojia::learning CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
