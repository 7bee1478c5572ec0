tiaojia_program(tiaojia Tiaojia::frontend CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
