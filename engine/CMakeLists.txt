tiaojia_add_subfolders(rules solver)
if(TIAOJIA_PROGRAMS)
  tiaojia_add_subfolders(search frontend cli trainer)
endif()
