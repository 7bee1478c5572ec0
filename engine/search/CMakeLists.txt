tiaojia_library(search PUBLIC Tiaojia::rules PRIVATE Threads::Threads)
tiaojia_always_optimise(tiaojia_search)

file(GLOB networks CONFIGURE_DEPENDS networks/*.bin)
tiaojia_embed(tiaojia_search tiaojia::network::weights_files ${networks})
