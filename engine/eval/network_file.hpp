#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/eval/weights.hpp"

namespace tiaojia::network {

constexpr std::string_view magic = "tiaojia network ";  // how every version of the file begins

// Weights with the rules that they are for. The format is described in docs/networks.md.
struct NetworkFile {
  std::string source;  // what errors call it
  std::string variant_name;
  std::string rules;
  Weights weights;

  // Whether it has as many inputs and moves as the board gives, which is enough to learn on from
  // it.
  bool fits_board_of(const Variant& variant) const;
  // Why it cannot play the variant from its start; empty if it can.
  std::string objection_to(const Variant& variant) const;
};

std::string to_file_bytes(const Variant& variant, const Weights& weights);

// These throw std::runtime_error, naming the source or the path.
NetworkFile parse_network_file(std::string_view bytes, const std::string& source);
NetworkFile load_network_file(const std::filesystem::path& path);

// The shipped one for these rules, whatever the variant is called.
std::optional<NetworkFile> builtin_network_file(const Variant& variant);

}  // namespace tiaojia::network
