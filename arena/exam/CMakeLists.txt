tiaojia_library(exam PUBLIC Tiaojia::model Tiaojia::solver PRIVATE fmt::fmt nlohmann_json::nlohmann_json NEVER store)
tiaojia_optimise_lightly(tiaojia_exam)

file(GLOB suite CONFIGURE_DEPENDS suite_1/*.txt)
tiaojia_embed(tiaojia_exam tiaojia::arena::suite_files ${suite})
