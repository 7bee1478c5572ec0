#pragma once

#include <chrono>
#include <nlohmann/json.hpp>
#include <optional>

// The JSON of the standard library's types that the model uses.
namespace nlohmann {

template <typename Value>
struct adl_serializer<std::optional<Value>> {
  static void to_json(json& stored, const std::optional<Value>& value) {
    stored = value ? json(*value) : json();
  }
  static void from_json(const json& stored, std::optional<Value>& value) {
    Value given{};
    value = stored.is_null() ? std::nullopt : std::optional(stored.get_to(given));
  }
};

template <typename Count, typename Unit>
struct adl_serializer<std::chrono::duration<Count, Unit>> {
  using Time = std::chrono::duration<Count, Unit>;
  static void to_json(json& stored, Time time) { stored = time.count(); }
  static void from_json(const json& stored, Time& time) { time = Time(stored.get<Count>()); }
};

}  // namespace nlohmann
