#include "engine/python/vec_env.hpp"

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

}  // namespace

VecEnv::VecEnv(VariantPtr rules, std::int64_t size, const Seed& seed, const py::object& starts)
    : rules_(std::move(rules)), encoding_(encoding_of(rules_)), random_(seeded(seed)) {
  if (size < 1) throw py::value_error("n must be at least 1, not " + std::to_string(size));
  starts_ = unfinished_positions_in(
      starts.is_none() ? py::make_tuple(VariantPosition{rules_, rules_->start}) : starts);
  if (starts_.empty()) throw py::value_error("starts holds no position");
  episodes_.assign(size, Episode(*rules_, starts_.front()));
  legal_.resize(size);
  room_.resize(size * encoding_.words_per_set());
  for (std::int64_t index = 0; index < size; ++index) restart(index, random_.pick(starts_));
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

py::object VecEnv::turn() const {
  const auto sides = Array<std::int8_t>::empty(size());
  std::ranges::transform(episodes_, sides.items().begin(), [](const Episode& episode) {
    return static_cast<std::int8_t>(episode.position().side);
  });
  return sides.object();
}

py::tuple VecEnv::reset(const py::object& positions, const Seed& seed) {
  std::vector<Position> given;
  if (!positions.is_none()) {
    given = unfinished_positions_in(positions);
    if (given.size() != size()) {
      throw py::value_error(
          py::str("{} games need as many positions, not {}").format(size(), given.size()));
    }
  }
  const Views views(size(), encoding_);
  if (seed) random_ = Random(*seed);
  for (std::size_t index = 0; index < size(); ++index) {
    restart(index, given.empty() ? random_.pick(starts_) : given[index]);
    views.set(index, episodes_[index].position(), legal_[index]);
  }
  return py::make_tuple(views.observations.object(), views.masks.object());
}

py::tuple VecEnv::step(const py::object& actions) {
  const Array<std::int64_t> numbers = action_numbers(actions);
  const Views views(size(), encoding_);
  const auto rewards = Array<float>::empty(size());
  const auto done = Array<bool>::empty(size());
  const std::vector<Position> next = positions_after(numbers.items());
  run_tuned([&] {
    advance(numbers.items(), next, rewards.items(), done.items());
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

std::vector<Position> VecEnv::positions_after(std::span<const std::int64_t> actions) {
  std::vector<Position> next(size());
  run_tuned([&] {
    for (std::size_t index = 0; index < size(); ++index) {
      const std::int64_t action = actions[index];
      if (action < 0 || action >= 64 * std::ssize(legal_[index]) ||
          !contains(legal_[index][action / 64], static_cast<int>(action % 64))) {
        refuse(index, action);
      }
      next[index] =
          play(*rules_, episodes_[index].position(), encoding_.move(static_cast<int>(action)));
    }
  });
  return next;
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
    if (done[index]) restart(index, random_.pick(starts_));
  }
}

[[gnu::noinline]] void VecEnv::restart(std::size_t index, const Position& first) {
  episodes_[index].restart(first);
  find_legal(index, first);
}

inline void VecEnv::find_legal(std::size_t index, const Position& position) {
  const std::size_t words = encoding_.words_per_set();
  legal_[index] = encoding_.find_legal(position, std::span(room_).subspan(index * words, words));
}

std::vector<Position> VecEnv::unfinished_positions_in(const py::object& batch) const {
  std::vector<Position> found = positions_in(rules_, batch);
  for (const Position& position : found) {
    if (const Game game(rules_, position); game.over()) {
      throw RulesError("a game cannot start from " + game.fen() + ", where it is over (" +
                       std::string(to_text(game.outcome().ending)) + ")");
    }
  }
  return found;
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
      .def("__len__", &VecEnv::size)
      .def("reset", &VecEnv::reset, py::arg("positions") = py::none(), py::kw_only(),
           py::arg("seed") = py::none())
      .def("step", &VecEnv::step, py::arg("actions"))
      .def("random_actions", &VecEnv::random_actions)
      .def(
          "game",
          [](Self self, std::int64_t index) { return self.episode(index).to_game(self.rules()); },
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
      .def("__repr__", [](Self self) {
        return py::str("<VecEnv of {} games of {}>").format(self.size(), self.rules()->name);
      });
}

}  // namespace tiaojia::python
