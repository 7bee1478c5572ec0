tiaojia_library(web PUBLIC Tiaojia::match
                PRIVATE Tiaojia::event Tiaojia::views httplib::httplib fmt::fmt
                        nlohmann_json::nlohmann_json Threads::Threads)
if(httplib_VERSION VERSION_LESS 0.22)
  target_compile_definitions(tiaojia_web PRIVATE TIAOJIA_METER_REQUESTS)
endif()

file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
tiaojia_embed(tiaojia_web tiaojia::arena::page_files ${page})
tiaojia_optimise_lightly(tiaojia_web)
