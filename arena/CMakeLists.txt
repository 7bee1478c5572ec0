# In dependency order: a folder can link only those before it.
tiaojia_add_subfolders(base model process store formats transfer standings settings match check
                       players openings exam worker pool remote schedulers event display runner web cli)
tiaojia_program(tiaojia-arena Tiaojia::arena_cli)
