#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>

// What the page and the server say to each other; page/types.d.ts describes each shape.
namespace tiaojia::arena {

using PageJson = nlohmann::json;

/// A request that cannot be answered, with its HTTP status.
struct Refusal : std::runtime_error {
  enum Status {
    bad = 400,
    forbidden = 403,
    missing = 404,
    too_large = 413,
    engine = 502,
    busy = 503
  };

  Refusal(Status why, const std::string& message) : std::runtime_error(message), status(why) {}

  Status status;
};

inline std::string page_text(const PageJson& value) {
  return value.dump(-1, ' ', false, PageJson::error_handler_t::replace);
}

template <typename T>
void set_if_known(PageJson& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

}  // namespace tiaojia::arena
