# In dependency order: a folder can link only those before it.
tiaojia_add_subfolders(base model process store formats transfer standings match check audit exam
                       settings tournament display runner web cli)
