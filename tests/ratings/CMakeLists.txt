tiaojia_tests(ratings Tiaojia::ratings nlohmann_json::nlohmann_json)
