#include "engine/frontend/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {

Engine::Engine() : game_(builtin_variant(default_variant)), strategy_entry_(strategies().data()) {}

void Engine::choose_variant(std::string_view name) {
  chosen_variant_ = name;
  resolve_variant();
}

void Engine::set_variant_file(const std::string& path) {
  file_variant_ = path.empty() ? nullptr : load_variant_file(path);
  resolve_variant();
}

void Engine::resolve_variant() {
  VariantPtr variant = file_variant_;
  try {
    if (!variant || (!chosen_variant_.empty() && !answers_to(*variant, chosen_variant_))) {
      variant = builtin_variant(chosen_variant_.empty() ? default_variant : chosen_variant_);
    }
  } catch (const RulesError& error) {
    variant_problem_ = error.what();
    return;
  }
  variant_problem_.clear();
  if (variant == game_.shared_variant()) return;
  game_ = Game(variant);
  tables_ = std::make_unique<Tablebase>(variant, table_folder_);
  strategy_.reset();
}

void Engine::choose_strategy(std::string_view name) {
  std::vector<std::string_view> names;
  for (const StrategyEntry& entry : strategies()) {
    names.push_back(entry.name);
    if (entry.name != lower_case(name)) continue;
    if (std::exchange(strategy_entry_, &entry) != &entry) strategy_.reset();
    return;
  }
  throw std::invalid_argument(
      fmt::format("unknown strategy {}; there are {}", excerpt(name), fmt::join(names, ", ")));
}

void Engine::change_settings(const std::function<void(SearchSettings&)>& change) {
  SearchSettings changed = settings_;
  change(changed);
  if (changed == settings_) return;
  // Memory that cannot be had is refused here, and not at the next search. The network is left
  // out, since the variant that it is for may be set later.
  if (changed.hash_megabytes > settings_.hash_megabytes) {
    strategy_entry_->make(game_.shared_variant(),
                          {.hash_megabytes = changed.hash_megabytes, .uses_network = false});
  }
  strategy_.reset();
  settings_ = changed;
}

void Engine::set_network_file(const std::string& path) {
  const bool written = lower_case(path) == "none";
  std::shared_ptr<const network::NetworkFile> file;
  if (!written && !path.empty()) {
    file = std::make_shared<const network::NetworkFile>(network::load_network_file(path));
  }
  change_settings([&](SearchSettings& settings) {
    settings.uses_network = !written;
    settings.network = file;
  });
}

void Engine::set_seed(std::uint64_t seed) {
  seed_ = seed;
  random_ = Random(seed);
}

void Engine::set_table_folder(const std::string& path) {
  if (std::error_code ignored; !path.empty() && !std::filesystem::is_directory(path, ignored)) {
    throw std::invalid_argument(fmt::format("there is no folder of tables at '{}'", path));
  }
  tables_ = std::make_unique<Tablebase>(game_.shared_variant(), path);
  table_folder_ = path;
}

const Game& Engine::game() const {
  if (!variant_problem_.empty()) throw RulesError(variant_problem_);
  return game_;
}

Game& Engine::game() {
  std::as_const(*this).game();
  return game_;
}

void Engine::new_game() {
  game_ = Game(game_.shared_variant());
  random_ = Random(seed_);
  if (strategy_ && std::exchange(strategy_used_, false)) strategy_->new_game();
}

void Engine::prepare() {
  if (!strategy_) strategy_ = strategy_entry_->make(game_.shared_variant(), settings_);
}

Move Engine::think(const Budget& budget, std::vector<Move> moves,
                   std::function<void(const Report&)> report) {
  if (moves.empty()) moves = legal_move_vector(game().variant(), game().position());
  if (!report) report = [](const Report&) {};
  prepare();
  strategy_used_ = true;
  Task task{game(), std::move(moves), budget, random_, std::move(report)};
  if (strategy_entry_->uses_tables) {
    task.oracle = [this](const Position& position) { return tables_->value(position); };
  }
  return strategy_->choose(task);
}

}  // namespace tiaojia
