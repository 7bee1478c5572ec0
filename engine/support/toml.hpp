#pragma once

// toml++ asserts things that a malformed file, such as "a = [}", makes false. A debug build would
// abort, and with NDEBUG the compiler would assume them. Without them it reports a syntax error.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
