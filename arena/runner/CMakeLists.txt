tiaojia_library(runner PUBLIC Tiaojia::model
                PRIVATE Tiaojia::display Tiaojia::event Tiaojia::remote fmt::fmt NEVER settings)
tiaojia_optimise_lightly(tiaojia_runner)
