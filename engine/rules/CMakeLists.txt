tiaojia_library(rules PUBLIC Tiaojia::support
                PRIVATE fmt::fmt tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
tiaojia_always_optimise(tiaojia_rules)

set(variants wulu wuzifei jiazi-tiaodan wuhua tiaojiaqi tiaodan wulu-tiaojia heshang zuan-yehu
             wumaqi wumaqi-remove wumazi tiaodan-cheng nawanglun xifu-tiaojing waqi madelinette
             mu-torere)
list(TRANSFORM variants REPLACE ".+" "variants/\\0.toml")
tiaojia_embed(tiaojia_rules tiaojia::builtin_variant_files ${variants})
