#include "engine/python/vec_env.hpp"

#include <algorithm>
#include <functional>

#include "engine/python/processor.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::python {
namespace {

int random_action(ActionSet set, Random& random) {
  int total = 0;
  for (const Word word : set) total += count(word);
  const int chosen = random.below(total);
  // No branch asks which word holds it, since that is a guess.
  int index = 0;
  int before = 0;
  for (int seen = 0; const Word word : set) {
    seen += count(word);
    index += static_cast<int>(seen <= chosen);
    before = std::max(before, seen & -static_cast<int>(seen <= chosen));
  }
  return 64 * index + lowest(scatter_tuned(bit(chosen - before), set[index]));
}

const History& random_start(const std::vector<History>& starts, Random& random) {
  return starts[random.below(static_cast<int>(starts.size()))];
}

// Variants that share their moves may still differ in the ply limit and in the first move's ban.
Game replayed_under(const VariantPtr& rules, const Game& game) {
  Game again(rules, game.positions().front());
  for (const Move move : game.moves()) again.play(to_text(rules->board, move));
  return again;
}

std::vector<History> unfinished_games_in(const VariantPtr& rules, const py::object& batch) {
  std::vector<std::pair<std::size_t, History>> played;
  const std::vector<Position> positions =
      positions_in(rules, batch, [&](std::size_t index, const Game& game) {
        played.emplace_back(index, game.shared_variant() == rules
                                       ? unfinished_history(game)
                                       : unfinished_history(replayed_under(rules, game)));
      });
  std::vector<History> games;
  games.reserve(positions.size());
  for (const Position& position : positions) games.push_back(unfinished_history({rules, position}));
  for (auto& [index, history] : played) games[index] = std::move(history);
  return games;
}

EnvState first_state(const VariantPtr& rules, std::int64_t size, const Seed& seed,
                     const py::object& given_starts) {
  if (size < 1) throw py::value_error("n must be at least 1, not " + std::to_string(size));
  const auto starts = std::make_shared<const std::vector<History>>(unfinished_games_in(
      rules, given_starts.is_none() ? py::make_tuple(VariantPosition{rules, rules->start})
                                    : given_starts));
  if (starts->empty()) throw py::value_error("starts holds no position");
  EnvState state{rules, seeded(seed), starts, {}, {}};
  state.games.reserve(size);
  for (std::int64_t index = 0; index < size; ++index) {
    state.reached.push_back(state.games.emplace_back(random_start(*starts, state.random)).position);
  }
  return state;
}

template <typename Items, typename PositionOf>
py::object sides_to_move(const Items& items, PositionOf position_of) {
  const auto sides = Array<std::int8_t>::empty(items.size());
  std::ranges::transform(
      items, sides.items().begin(),
      [](const Position& position) { return static_cast<std::int8_t>(position.side); },
      position_of);
  return sides.object();
}

}  // namespace

VecEnv::VecEnv(const VariantPtr& rules, std::int64_t size, const Seed& seed,
               const py::object& starts)
    : VecEnv(first_state(rules, size, seed, starts)) {}

VecEnv::VecEnv(EnvState state)
    : rules_(std::move(state.rules)),
      encoding_(encoding_of(rules_)),
      random_(state.random),
      starts_(std::move(state.starts)),
      reached_(std::move(state.reached)),
      next_(state.games.size()),
      legal_(state.games.size()),
      room_(state.games.size() * encoding_.words_per_set()) {
  episodes_.reserve(state.games.size());
  for (History& game : state.games) episodes_.emplace_back(*rules_, std::move(game));
  for (std::size_t index = 0; index < size(); ++index)
    find_legal(index, episodes_[index].position());
}

EnvState VecEnv::state() const {
  EnvState state{rules_, random_, starts_, {}, reached_};
  state.games.reserve(size());
  for (const Episode& episode : episodes_) state.games.push_back(episode.history());
  return state;
}

const Episode& VecEnv::episode(std::int64_t index) const {
  if (index < 0 || index >= std::ssize(episodes_)) {
    throw py::index_error(py::str("the games are 0 to {}, not {}").format(size() - 1, index));
  }
  return episodes_[index];
}

std::vector<Position> VecEnv::positions() const {
  std::vector<Position> all(size());
  std::ranges::transform(episodes_, all.begin(), &Episode::position);
  return all;
}

py::object VecEnv::turn() const { return sides_to_move(episodes_, &Episode::position); }

py::object VecEnv::final_turn() const { return sides_to_move(reached_, std::identity{}); }

py::object VecEnv::final_observations() const {
  const auto observations = Array<float>::empty(size(), encoding_.observation_size());
  for (std::size_t index = 0; index < size(); ++index) {
    encoding_.observe(reached_[index], observations.row(index));
  }
  return observations.object();
}

py::tuple VecEnv::reset(const py::object& positions, const Seed& seed) {
  std::vector<History> given;
  if (!positions.is_none()) {
    given = unfinished_games_in(rules_, positions);
    if (given.size() != size()) {
      throw py::value_error(
          py::str("{} games need as many positions, not {}").format(size(), given.size()));
    }
  }
  const Views views(size(), encoding_);
  if (seed) random_ = Random(*seed);
  for (std::size_t index = 0; index < size(); ++index) {
    restart(index, given.empty() ? random_start(*starts_, random_) : given[index]);
    reached_[index] = episodes_[index].position();
    views.set(index, reached_[index], legal_[index]);
  }
  return py::make_tuple(views.observations.object(), views.masks.object());
}

py::tuple VecEnv::step(const py::object& actions) {
  const Array<std::int64_t> numbers = action_numbers(actions);
  const Views views(size(), encoding_);
  const auto rewards = Array<float>::empty(size());
  const auto done = Array<bool>::empty(size());
  find_next(numbers.items());
  reached_.swap(next_);
  run_tuned([&] {
    advance(numbers.items(), reached_, rewards.items(), done.items());
    for (std::size_t index = 0; index < size(); ++index) {
      views.set(index, episodes_[index].position(), legal_[index]);
    }
  });
  return py::make_tuple(views.observations.object(), views.masks.object(), rewards.object(),
                        done.object());
}

py::object VecEnv::random_actions() {
  const auto actions = Array<std::int64_t>::empty(size());
  run_tuned([&] {
    for (std::size_t index = 0; index < size(); ++index) {
      actions[index] = random_action(legal_[index], random_);
    }
  });
  return actions.object();
}

void VecEnv::find_next(std::span<const std::int64_t> actions) {
  run_tuned([&] {
    for (std::size_t index = 0; index < size(); ++index) {
      const std::int64_t action = actions[index];
      if (action < 0 || action >= 64 * std::ssize(legal_[index]) ||
          !contains(legal_[index][action / 64], static_cast<int>(action % 64))) {
        refuse(index, action);
      }
      next_[index] =
          play(*rules_, episodes_[index].position(), encoding_.move(static_cast<int>(action)));
    }
  });
}

inline void VecEnv::advance(std::span<const std::int64_t> actions, std::span<const Position> next,
                            std::span<float> rewards, std::span<bool> done) {
  // In a loop of their own, the waits for the histories overlap.
  for (std::size_t index = 0; index < size(); ++index) episodes_[index].prefetch(next[index]);
  for (std::size_t index = 0; index < size(); ++index) {
    const Position& position = next[index];
    const Side mover = episodes_[index].position().side;
    const bool repeated =
        episodes_[index].advance(encoding_.move(static_cast<int>(actions[index])), position);
    find_legal(index, position);
    const bool decided = legal_[index].empty();
    // With an extra turn to make, it is the mover that is blocked.
    const bool mover_lost = decided && position.side == mover && position.enemy != 0;
    rewards[index] = mover_lost ? -1 : static_cast<float>(decided);
    done[index] = decided || repeated || position.ply >= rules_->switches.ply_limit;
    if (done[index]) restart(index, random_start(*starts_, random_));
  }
}

[[gnu::noinline]] void VecEnv::restart(std::size_t index, const History& start) {
  episodes_[index].restart(start);
  find_legal(index, start.position);
}

inline void VecEnv::find_legal(std::size_t index, const Position& position) {
  const std::size_t words = encoding_.words_per_set();
  legal_[index] = encoding_.find_legal(position, std::span(room_).subspan(index * words, words));
}

Array<std::int64_t> VecEnv::action_numbers(const py::object& actions) const {
  const py::object array = numpy().attr("asarray")(actions);
  if (const py::object shape = array.attr("shape"); !shape.equal(py::make_tuple(size()))) {
    throw py::value_error(
        py::str("actions must have the shape ({},), not {}").format(size(), shape));
  }
  const py::object dtype = array.attr("dtype");
  if (const auto kind = dtype.attr("kind").cast<char>(); kind != 'i' && kind != 'u') {
    throw py::type_error(py::str("actions must be integers, not {}").format(dtype));
  }
  return Array<std::int64_t>::converted(array);
}

[[gnu::noinline]] void VecEnv::refuse(std::size_t index, std::int64_t action) const {
  const Position& position = episodes_[index].position();
  std::string cause = "the actions are 0 to " + std::to_string(encoding_.actions() - 1);
  try {
    if (action >= 0 && action < encoding_.actions()) {
      parse_move(*rules_, position,
                 to_text(rules_->board, encoding_.move(static_cast<int>(action))));
    }
  } catch (const RulesError& error) {
    cause = error.what();
  }
  throw RulesError(py::str("action {} in game {} ({}): {}")
                       .format(action, index, to_fen(rules_->board, position), cause));
}

void bind_vec_env(py::module_& module) {
  using Self = const VecEnv&;
  const auto copy = [](Self self) { return std::make_unique<VecEnv>(self.state()); };
  make_class<VecEnv>(module, "VecEnv")
      .def(py::init([](const std::variant<SharedVariant, std::string>& variant, std::int64_t size,
                       const Seed& seed, const py::object& starts) {
             const auto* name = std::get_if<std::string>(&variant);
             return std::make_unique<VecEnv>(
                 name ? named_variant(*name).rules : std::get<0>(variant).rules, size, seed,
                 starts);
           }),
           py::arg("variant"), py::arg("n"), py::arg("seed") = py::none(),
           py::arg("starts") = py::none())
      .def_property_readonly("variant", [](Self self) { return SharedVariant{self.rules()}; })
      .def_property_readonly("turn", &VecEnv::turn)
      .def_property_readonly("final_observations", &VecEnv::final_observations)
      .def_property_readonly("final_turn", &VecEnv::final_turn)
      .def("__len__", &VecEnv::size)
      .def("reset", &VecEnv::reset, py::arg("positions") = py::none(), py::kw_only(),
           py::arg("seed") = py::none())
      .def("step", &VecEnv::step, py::arg("actions"))
      .def("random_actions", &VecEnv::random_actions)
      .def(
          "game",
          [](Self self, std::int64_t index) {
            return self.episode(index).history().to_game(self.rules());
          },
          py::arg("i"))
      .def(
          "fen",
          [](Self self, std::int64_t index) {
            return to_fen(self.rules()->board, self.episode(index).position());
          },
          py::arg("i"))
      .def(
          "moves",
          [](Self self, std::int64_t index) {
            return moves_by_action(self.rules(), self.episode(index).position());
          },
          py::arg("i"))
      .def(py::pickle(
          [](Self self) { return to_pickle(self.state()); },
          [](const py::tuple& state) { return std::make_unique<VecEnv>(from_pickle(state)); }))
      .def("copy", copy)
      .def("__copy__", copy)
      .def("__deepcopy__", [copy](Self self, const py::dict& /*memo*/) { return copy(self); })
      .def("__repr__", [](Self self) {
        return py::str("<VecEnv of {} games of {}>").format(self.size(), self.rules()->name);
      });
}

}  // namespace tiaojia::python
