tiaojia_add_subfolders(support rules solver)
if(TIAOJIA_PROGRAMS)
  tiaojia_add_subfolders(eval search learning frontend cli trainer)
endif()
