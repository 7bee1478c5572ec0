tiaojia_library(eval PUBLIC Tiaojia::rules NEVER solver)
tiaojia_always_optimise(tiaojia_eval)

file(GLOB networks CONFIGURE_DEPENDS networks/*.bin)
tiaojia_embed(tiaojia_eval tiaojia::network::weights_files ${networks})
