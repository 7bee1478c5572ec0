tiaojia_tests(ratings Tiaojia::ratings Tiaojia::support nlohmann_json::nlohmann_json)
