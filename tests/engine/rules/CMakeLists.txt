tiaojia_tests(rules Tiaojia::rules nlohmann_json::nlohmann_json)
