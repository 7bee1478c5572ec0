#include "engine/python/batch.hpp"

#include <map>
#include <random>

#include "engine/python/vec_env.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::python {
namespace {

struct NamedEncoding {
  explicit NamedEncoding(const Variant& variant) : encoding(variant), moves(encoding.actions()) {
    for (int action = 0; action < encoding.actions(); ++action) {
      moves[action] = to_text(variant.board, encoding.move(action));
    }
  }

  Encoding encoding;
  py::tuple moves;
};

const NamedEncoding& named_encoding_of(const VariantPtr& rules) {
  // Never destroyed, since Python is gone by then.
  static auto& known = *new std::map<VariantPtr::weak_type, NamedEncoding, std::owner_less<>>;
  if (const auto found = known.find(rules); found != known.end()) return found->second;
  std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
  return known.emplace(rules, NamedEncoding(*rules)).first->second;
}

std::vector<Position> observed_positions(const VariantPtr& rules, const py::object& array) {
  const Encoding& encoding = encoding_of(rules);
  const py::tuple shape = array.attr("shape");
  if (shape.size() != 2 || shape[1].cast<std::int64_t>() != encoding.observation_size()) {
    throw py::value_error(py::str("observations of {} have the shape (n, {}), not {}")
                              .format(rules->name, encoding.observation_size(), shape));
  }
  const auto observations = Array<float>::converted(array);
  std::vector<Position> positions(py::len(array));
  for (std::size_t index = 0; index < positions.size(); ++index) {
    try {
      positions[index] = encoding.position_of(observations.row(index));
    } catch (const RulesError& error) {
      throw RulesError("bad observation " + std::to_string(index) + ": " + error.what());
    }
  }
  return positions;
}

std::vector<Position> listed_positions(const VariantPtr& rules, const py::object& items,
                                       const GameVisitor& on_game) {
  std::vector<Position> positions;
  VariantPtr checked = rules;  // comparing rules is slow
  const auto add = [&](const VariantPtr& its_rules, const Position& position) {
    if (its_rules != checked) require_same_rules(rules, its_rules);
    checked = its_rules;
    positions.push_back(position);
  };
  for (const py::handle item : items) {
    if (py::isinstance<py::str>(item)) {
      positions.push_back(parse_fen(rules->board, item.cast<std::string>()));
    } else if (py::isinstance<VariantPosition>(item)) {
      const auto& given = item.cast<const VariantPosition&>();
      add(given.rules, given.position);
    } else if (py::isinstance<Game>(item)) {
      const auto& game = item.cast<const Game&>();
      add(game.shared_variant(), game.position());
      if (on_game) on_game(positions.size() - 1, game);
    } else {
      throw py::type_error(py::str("item {} is a {}, not a Position, a Game or a FEN")
                               .format(positions.size(), py::type::of(item).attr("__name__")));
    }
  }
  return positions;
}

py::tuple symmetries_of(const SharedVariant& variant) {
  const Encoding& encoding = encoding_of(variant.rules);
  const std::vector<Symmetry>& all = variant.rules->symmetries;
  const auto of_observations = Array<std::int64_t>::empty(all.size(), encoding.observation_size());
  const auto of_actions = Array<std::int64_t>::empty(all.size(), encoding.actions());
  for (std::size_t index = 0; index < all.size(); ++index) {
    encoding.permute_observation(all[index], of_observations.row(index));
    encoding.permute_actions(all[index], of_actions.row(index));
  }
  return py::make_tuple(of_observations.object(), of_actions.object());
}

py::object observation_of(const VariantPosition& self) {
  const Encoding& encoding = encoding_of(self.rules);
  const auto observation = Array<float>::empty(encoding.observation_size());
  encoding.observe(self.position, observation.items());
  return observation.object();
}

py::object mask_of(const VariantPosition& self) {
  const Encoding& encoding = encoding_of(self.rules);
  const auto mask = Array<bool>::empty(encoding.actions());
  std::vector<Word> room(encoding.words_per_set());
  write_mask(encoding.find_legal(self.position, room), mask.items());
  return mask.object();
}

VariantPosition position_from_observation(const SharedVariant& variant, const py::object& one) {
  const py::object array = numpy().attr("asarray")(py::make_tuple(one));
  if (const py::tuple shape = numpy().attr("shape")(one); shape.size() != 1)
    throw py::value_error(
        py::str("an observation is one row, and not of the shape {}").format(shape));
  return {variant.rules, observed_positions(variant.rules, array).front()};
}

}  // namespace

const Encoding& encoding_of(const VariantPtr& rules) { return named_encoding_of(rules).encoding; }

py::dict moves_by_action(const VariantPtr& rules, const Position& position) {
  const auto& [encoding, names] = named_encoding_of(rules);
  py::dict by_action;
  for (const Move move : legal_moves(*rules, position)) {
    const int action = encoding.action(move);
    by_action[py::int_(action)] = names[action];
  }
  return by_action;
}

std::vector<Position> positions_in(const VariantPtr& rules, const py::object& batch,
                                   const GameVisitor& on_game) {
  if (py::isinstance<VecEnv>(batch)) {
    const auto& env = batch.cast<const VecEnv&>();
    require_same_rules(rules, env.rules());
    return env.positions();
  }
  if (py::isinstance<py::str>(batch) || py::hasattr(batch, "__fspath__")) {
    throw py::type_error("put a FEN in a list, and read a book with read_book");
  }
  if (py::isinstance<Game>(batch) || py::isinstance<VariantPosition>(batch))
    throw py::type_error("put a single Game or Position in a list");
  if (py::isinstance<py::int_>(batch))
    throw py::type_error("positions are wanted here, not a number; give a seed as seed=");
  if (py::hasattr(batch, "__array__")) {
    const py::object array = numpy().attr("asarray")(batch);
    const auto kind = array.attr("dtype").attr("kind").cast<char>();
    if (kind != 'O' && kind != 'U') return observed_positions(rules, array);
  }
  return listed_positions(rules, batch, on_game);
}

Random seeded(const Seed& seed) {
  if (seed) return Random(*seed);
  static std::random_device device;  // making one is slow on a virtual machine
  return Random(std::uint64_t{device()} << 32 | device());
}

void bind_encoding(py::module_& module) {
  py::reinterpret_borrow<py::class_<SharedVariant>>(module.attr("Variant"))
      .def_property_readonly(
          "actions", [](const SharedVariant& self) { return named_encoding_of(self.rules).moves; })
      .def("symmetries", &symmetries_of);
  py::reinterpret_borrow<py::class_<VariantPosition>>(module.attr("Position"))
      .def_static("from_observation", &position_from_observation, py::arg("variant"),
                  py::arg("observation"))
      .def("observation", &observation_of)
      .def("mask", &mask_of)
      .def("moves",
           [](const VariantPosition& self) { return moves_by_action(self.rules, self.position); });
}

}  // namespace tiaojia::python
