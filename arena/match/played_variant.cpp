#include "arena/match/played_variant.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "arena/text/digest.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {
namespace {

bool is_built_in(const Variant& variant) {
  if (std::ranges::count(builtin_names(), variant.name) == 0) return false;
  return variant_record(builtin_definition(variant.name)).fingerprint ==
         variant_record(variant).fingerprint;
}

void remove_temporary_file(const std::filesystem::path* path) {
  unlink(path->c_str());
  delete path;
}

}  // namespace

VariantRecord variant_record(const Definition& variant) {
  const std::string identity = rules_signature(variant) + '\n' +
                               to_fen(variant.board, variant.start) + '\n' +
                               std::to_string(variant.switches.ply_limit);
  return {.name = variant.name, .fingerprint = digest(identity), .definition = to_toml(variant)};
}

PlayedVariant::PlayedVariant(VariantPtr rules) : rules_(std::move(rules)) {
  if (is_built_in(*rules_)) return;
  constexpr std::string_view suffix = ".toml";
  std::string path = absolute(std::filesystem::temp_directory_path()) / "tiaojia-variant-XXXXXX";
  path += suffix;
  const int descriptor = mkstemps(path.data(), suffix.size());
  if (descriptor >= 0) {
    close(descriptor);
    file_ = {new std::filesystem::path(path), remove_temporary_file};
  }
  if (descriptor < 0 || !(std::ofstream(path) << to_toml(*rules_)).flush()) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
  // A sandbox may run an engine as another user.
  permissions(*file_, std::filesystem::perms::group_read | std::filesystem::perms::others_read,
              std::filesystem::perm_options::add);
}

}  // namespace tiaojia::arena
