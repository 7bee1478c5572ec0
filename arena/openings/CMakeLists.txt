tiaojia_library(openings PUBLIC Tiaojia::match PRIVATE Tiaojia::formats fmt::fmt NEVER store)

file(GLOB books CONFIGURE_DEPENDS books/*.zst)
tiaojia_embed(tiaojia_openings tiaojia::arena::book_files ${books})
