#include "arena/match/played_variant.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <system_error>

#include "arena/base/words.hpp"
#include "arena/match/builtin_arbiter.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/model/stored_rules.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {
namespace {

bool is_built_in(const Variant& variant) {
  if (std::ranges::count(builtin_names(), variant.name) == 0) return false;
  return variant_record(builtin_definition(variant.name)).fingerprint ==
         variant_record(variant).fingerprint;
}

std::mutex variant_files_mutex;
std::vector<std::filesystem::path> variant_files;

void remove_temporary_file(const std::filesystem::path* path) {
  const std::scoped_lock lock(variant_files_mutex);
  std::erase(variant_files, *path);
  unlink(path->c_str());
  delete path;
}

}  // namespace

PlayedVariant::PlayedVariant(VariantPtr rules) : rules_(std::move(rules)) {
  if (is_built_in(*rules_)) return;
  constexpr std::string_view suffix = ".toml";
  std::string path = absolute(std::filesystem::temp_directory_path()) / "tiaojia-variant-XXXXXX";
  path += suffix;
  const int descriptor = mkstemps(path.data(), suffix.size());
  if (descriptor >= 0) {
    close(descriptor);
    file_ = {new std::filesystem::path(path), remove_temporary_file};
    const std::scoped_lock lock(variant_files_mutex);
    variant_files.emplace_back(path);
  }
  if (descriptor < 0 || !(std::ofstream(path) << to_toml(*rules_)).flush()) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
  // A sandbox may run an engine as another user.
  permissions(*file_, std::filesystem::perms::group_read | std::filesystem::perms::others_read,
              std::filesystem::perm_options::add);
}

std::vector<std::filesystem::path> PlayedVariant::files_in_use() {
  const std::scoped_lock lock(variant_files_mutex);
  return variant_files;
}

const std::string& PlayedVariant::name() const {
  return rules_ ? rules_->name : referee_->settings.name;
}

const std::string& PlayedVariant::option_value() const {
  if (rules_) return rules_->name;
  for (const auto& [option, value] : referee_->settings.options) {
    if (is_variant_option(option)) return value;
  }
  return name();
}

bool PlayedVariant::answers_to(std::string_view name) const {
  if (rules_) return tiaojia::answers_to(*rules_, name);
  return same_ignoring_case(name, option_value()) || same_ignoring_case(name, this->name());
}

std::unique_ptr<Arbiter> PlayedVariant::arbiter() const {
  if (referee_) return std::make_unique<ProgramArbiter>(*this);
  return std::make_unique<BuiltinArbiter>(Game(rules_));
}

}  // namespace tiaojia::arena
