tiaojia_library(formats PUBLIC Tiaojia::model
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${CSV_LIBRARY} NEVER store)
