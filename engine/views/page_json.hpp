#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>

// What the page and its source say to each other; arena/web/page/types.d.ts describes each shape.
namespace tiaojia {

using PageJson = nlohmann::json;

// A request that cannot be answered, with its HTTP status.
struct Refusal : std::runtime_error {
  enum Status {
    bad = 400,
    forbidden = 403,
    missing = 404,
    too_large = 413,
    engine = 502,
    busy = 503
  };

  // With a `kind` and a `subject` the page can say it in another language.
  Refusal(Status why, const std::string& message, std::string_view its_kind = "",
          std::string_view its_subject = "")
      : std::runtime_error(message), status(why), kind(its_kind), subject(its_subject) {}

  Status status;
  std::string kind;
  std::string subject;
};

inline PageJson error_view(const std::exception& error) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  if (refusal == nullptr) return {{"error", error.what()}, {"status", 500}};
  return {{"error", error.what()},
          {"status", refusal->status},
          {"kind", refusal->kind},
          {"subject", refusal->subject}};
}

inline std::string page_text(const PageJson& value) {
  return value.dump(-1, ' ', false, PageJson::error_handler_t::replace);
}

template <typename T>
void set_if_known(PageJson& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

}  // namespace tiaojia
