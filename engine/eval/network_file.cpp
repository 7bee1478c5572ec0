#include "engine/eval/network_file.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <span>
#include <sstream>

#include "engine/eval/policy.hpp"
#include "engine/eval/shipped.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/compression.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::network {
namespace {

constexpr std::string_view version = "2";
constexpr std::string_view first_version = "1";
// The widest network of the largest board takes about four fifths of this.
constexpr std::size_t most_file_bytes = 8'000'000;

static_assert(std::endian::native == std::endian::little);

template <typename T>
void append_bytes(std::string& bytes, const std::vector<T>& values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

template <typename T>
void read_values(std::istream& in, std::span<T> values) {
  in.read(reinterpret_cast<char*>(values.data()), values.size_bytes());
}

// Format 1 has only one output. It scores alike as a network that is sure of a decisive result.
void read_later_layers(std::istream& in, Weights& weights, bool has_both_outputs) {
  const BucketLayout at(weights.width);
  weights.later.resize(buckets * at.size);
  for (int bucket = 0; bucket < buckets; ++bucket) {
    const auto values = std::span(weights.later).subspan(bucket * at.size, at.size);
    values[at.decisive_bias] = 1 << neuron_bits;
    read_values(in, has_both_outputs ? values : values.first(at.decisive));
  }
}

// False if the contents are not what their first line says.
bool read_contents(std::string contents, bool is_current, NetworkFile& file) {
  std::istringstream in(std::move(contents));
  Weights& weights = file.weights;
  int inputs = 0;
  int policy_rows = 0;
  in >> file.variant_name >> weights.pieces >> inputs >> weights.width;
  if (is_current) in >> policy_rows;
  std::getline(in >> std::ws, file.rules);
  if (weights.pieces < 1 || weights.pieces > max_points || weights.width < width_step ||
      weights.width > most_width || weights.width % width_step != 0 || inputs < 1 ||
      policy_rows < 0 ||
      std::max(inputs, policy_rows) > static_cast<int>(most_file_bytes) / weights.width) {
    return false;
  }
  weights.first.resize(inputs * weights.width);
  weights.policy.resize(policy_rows * weights.width);
  read_values(in, std::span(weights.first));
  read_later_layers(in, weights, is_current);
  read_values(in, std::span(weights.policy));
  return in && in.peek() == std::char_traits<char>::eof();
}

}  // namespace

bool NetworkFile::fits_board_of(const Variant& variant) const {
  return std::ssize(weights.first) == Encoder(variant).inputs() * weights.width &&
         (weights.policy.empty() ||
          std::ssize(weights.policy) == PolicyRows(variant).size() * weights.width);
}

std::string NetworkFile::objection_to(const Variant& variant) const {
  if (rules != rules_signature(variant)) {
    return fmt::format("{} was made for other rules (of a variant {}) than those of {}", source,
                       excerpt(variant_name), excerpt(variant.name));
  }
  if (!fits_board_of(variant)) return source + " is damaged";
  const int pieces = count(variant.start.occupied());
  if (pieces < fewest_pieces(variant, weights) || pieces > weights.pieces) {
    return fmt::format("{} was made for {} pieces, and {} starts with {}", source, weights.pieces,
                       excerpt(variant.name), pieces);
  }
  return {};
}

std::string to_file_bytes(const Variant& variant, const Weights& weights) {
  std::string contents = fmt::format(
      "{} {} {} {} {}\n{}\n", variant.name, weights.pieces, weights.first.size() / weights.width,
      weights.width, weights.policy.size() / weights.width, rules_signature(variant));
  append_bytes(contents, weights.first);
  append_bytes(contents, weights.later);
  append_bytes(contents, weights.policy);
  return fmt::format("{}{}\n{}", magic, version, compress(contents, Repeats::rare));
}

NetworkFile parse_network_file(std::string_view bytes, const std::string& source) {
  const std::size_t line_end = bytes.find('\n');
  if (!bytes.starts_with(magic) || line_end == std::string_view::npos) {
    throw std::runtime_error(source + " is damaged, or is not a network");
  }
  const auto given = bytes.substr(magic.size(), line_end - magic.size());
  if (given != version && given != first_version) {
    throw std::runtime_error(
        fmt::format("{} has network format {}, and this program reads formats up to {}", source,
                    excerpt(given), version));
  }
  NetworkFile file;
  file.source = source;
  auto contents = decompress(bytes.substr(line_end + 1), most_file_bytes);
  if (!contents || !read_contents(std::move(*contents), given == version, file)) {
    throw std::runtime_error(source + " is damaged");
  }
  return file;
}

NetworkFile load_network_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > most_file_bytes) {
    throw std::runtime_error(fmt::format("{} is not a network, which has at most {}", path.string(),
                                         size_text(most_file_bytes)));
  }
  std::string bytes(error ? 0 : size, '\0');
  if (error || !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw std::runtime_error(fmt::format("cannot read the network {}: {}", path.string(),
                                         error ? error.message() : std::strerror(errno)));
  }
  return parse_network_file(bytes, path.string());
}

std::optional<NetworkFile> builtin_network_file(const Variant& variant) {
  const std::string rules = rules_signature(variant);
  for (const std::string& name : shipped_names()) {
    const std::filesystem::path path = name;
    if (rules_signature(builtin_definition(path.stem().string())) == rules) {
      return parse_network_file(shipped_bytes(name), name);
    }
  }
  return {};
}

}  // namespace tiaojia::network
