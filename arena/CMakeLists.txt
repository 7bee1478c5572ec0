tiaojia_add_subfolders(*)
