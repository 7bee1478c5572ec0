tiaojia_library(protocol)
