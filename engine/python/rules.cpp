#include "engine/python/bindings.hpp"
#include "engine/rules/board_text.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/rules_text.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::python {
namespace {

using Names = std::vector<std::string>;
using Fen = std::optional<std::string>;

const char* side_name(Side side) { return side == Side::x ? "x" : "o"; }

Side named_side(std::string_view name) {
  if (name != "x" && name != "o") throw RulesError("a side is x or o, not " + excerpt(name));
  return name == "x" ? Side::x : Side::o;
}

template <typename Moves>
Names move_names(const Board& board, const Moves& moves) {
  Names names;
  names.reserve(moves.size());
  for (const Move move : moves) names.push_back(to_text(board, move));
  return names;
}

VariantPosition position_from(const SharedVariant& variant, const Fen& fen) {
  return {variant.rules, fen ? parse_fen(variant.rules->board, *fen) : variant.rules->start};
}

std::vector<Names> line_names(const Board& board) {
  std::vector<Names> lines;
  for (const Line& line : board.lines()) {
    lines.emplace_back();
    for (const Point point : line) lines.back().push_back(board.name(point));
  }
  return lines;
}

// A built-in variant is pickled as its name, and any other as a file that stands alone.
using VariantState = std::pair<std::string, std::optional<std::string>>;

VariantState state_of_variant(const SharedVariant& variant) {
  static const Names built_in = builtin_names();
  const std::string& name = variant.rules->name;
  if (std::ranges::count(built_in, name) != 0 && builtin_variant(name) == variant.rules)
    return {name, {}};
  return {name, to_toml(*variant.rules)};
}

SharedVariant variant_of_state(const VariantState& state) {
  if (!state.second) return named_variant(state.first);
  // Positions come many at a time, and making a variant's tables takes a millisecond.
  static std::pair<std::string, VariantPtr> last;
  if (!last.second || last.first != *state.second)
    last = {*state.second, parse_variant(*state.second)};
  return {last.second};
}

using PositionState = std::pair<VariantState, std::string>;
using GameState = std::pair<PositionState, Names>;

PositionState state_of_position(const VariantPosition& self) {
  return {state_of_variant({self.rules}), to_fen(self.rules->board, self.position)};
}

VariantPosition position_of_state(const PositionState& state) {
  return position_from(variant_of_state(state.first), state.second);
}

GameState state_of_game(const Game& game) {
  return {state_of_position({game.shared_variant(), game.positions().front()}),
          move_names(game.variant().board, game.moves())};
}

Game game_of_state(const GameState& state) {
  const auto [rules, first] = position_of_state(state.first);
  Game game(rules, first);
  for (const std::string& move : state.second) game.play(move);
  return game;
}

void bind_variant(py::module_& module) {
  using Self = const SharedVariant&;
  make_class<SharedVariant>(module, "Variant")
      .def(py::init([](std::string_view name) { return named_variant(name); }),
           py::arg("name") = std::string(default_variant))
      .def_static(
          "from_file",
          [](const std::filesystem::path& path) { return SharedVariant{load_variant_file(path)}; },
          py::arg("path"))
      .def_property_readonly("name", [](Self self) { return self.rules->name; })
      .def_property_readonly("title", [](Self self) { return self.rules->title; })
      .def_property_readonly("ply_limit", [](Self self) { return self.rules->switches.ply_limit; })
      .def_property_readonly(
          "points", [](Self self) { return self.rules->board.names(self.rules->board.all()); })
      .def_property_readonly("lines", [](Self self) { return line_names(self.rules->board); })
      .def_property_readonly("rules", [](Self self) { return describe_rules(*self.rules); })
      .def(
          "answers_to",
          [](Self self, std::string_view name) { return answers_to(*self.rules, name); },
          py::arg("name"))
      .def(
          "__eq__",
          [](Self self, Self other) {
            return self.rules == other.rules || to_toml(*self.rules) == to_toml(*other.rules);
          },
          py::is_operator())
      .def("__hash__", [](Self self) { return py::hash(py::str(self.rules->name)); })
      .def(py::pickle(&state_of_variant, &variant_of_state))
      .def("__repr__", [](Self self) { return "<Variant " + self.rules->name + ">"; });
}

void bind_position(py::module_& module) {
  using Self = const VariantPosition&;
  const auto fen = [](Self self) { return to_fen(self.rules->board, self.position); };
  make_class<VariantPosition>(module, "Position")
      .def(py::init(&position_from), py::arg("variant"), py::arg("fen") = py::none())
      .def_property_readonly("variant", [](Self self) { return SharedVariant{self.rules}; })
      .def_property_readonly("fen", fen)
      .def_property_readonly("side", [](Self self) { return side_name(self.position.side); })
      .def_property_readonly("ply", [](Self self) { return self.position.ply; })
      .def(
          "pieces",
          [](Self self, std::string_view side) {
            return self.rules->board.names(self.position.pieces(named_side(side)));
          },
          py::arg("side"))
      .def("diagram",
           [](Self self) {
             return draw_board(*self.rules, self.position) + "\n" +
                    describe_position(self.rules->board, self.position);
           })
      .def("legal_moves",
           [](Self self) {
             return move_names(self.rules->board, legal_moves(*self.rules, self.position));
           })
      .def(
          "captures",
          [](Self self, std::string_view text) {
            const Move move = parse_move(*self.rules, self.position, text);
            return self.rules->board.names(taken_by(*self.rules, self.position, move));
          },
          py::arg("move"))
      .def(
          "after",
          [](Self self, std::string_view text) {
            const Move move = parse_move(*self.rules, self.position, text);
            return VariantPosition{self.rules, play(*self.rules, self.position, move)};
          },
          py::arg("move"))
      .def(
          "__eq__",
          [](Self self, Self other) {
            return self.position.repeats(other.position) && same_rules(self.rules, other.rules);
          },
          py::is_operator())
      .def(py::pickle(&state_of_position, &position_of_state))
      .def("__hash__", [](Self self) { return self.position.hash(); })
      .def("__repr__",
           [fen](Self self) { return "<Position " + self.rules->name + " " + fen(self) + ">"; });
}

std::optional<std::string> winner_of(const Game& game) {
  const Result result = game.outcome().result;
  if (result != Result::p1win && result != Result::p2win) return std::nullopt;
  return side_name(result == Result::p1win ? Side::x : Side::o);
}

void bind_game(py::module_& module) {
  using Self = const Game&;
  const auto copy = [](Self self) { return self; };
  make_class<Game>(module, "Game")
      .def(py::init([](const SharedVariant& variant, const Fen& fen) {
             return Game(variant.rules, position_from(variant, fen).position);
           }),
           py::arg("variant"), py::arg("fen") = py::none())
      .def_property_readonly("variant",
                             [](Self self) { return SharedVariant{self.shared_variant()}; })
      .def_property_readonly(
          "position",
          [](Self self) { return VariantPosition{self.shared_variant(), self.position()}; })
      .def_property_readonly(
          "history", [](Self self) { return move_names(self.variant().board, self.moves()); })
      .def_property_readonly("over", &Game::over)
      .def_property_readonly("result", [](Self self) { return to_text(self.outcome().result); })
      .def_property_readonly("reason", [](Self self) { return to_text(self.outcome().ending); })
      .def_property_readonly("winner", &winner_of)
      .def("legal_moves",
           [](Self self) { return move_names(self.variant().board, self.legal_moves()); })
      .def("play", py::overload_cast<std::string_view>(&Game::play), py::arg("move"))
      .def("undo",
           [](Game& self) {
             if (self.moves().empty()) throw RulesError("there is no move to take back");
             self.undo();
           })
      .def(py::pickle(&state_of_game, &game_of_state))
      .def("copy", copy)
      .def("__copy__", copy)
      .def("__deepcopy__", [](Self self, const py::dict& /*memo*/) { return self; })
      .def("__repr__",
           [](Self self) { return "<Game " + self.variant().name + " " + self.fen() + ">"; });
}

}  // namespace

SharedVariant named_variant(std::string_view name) {
  return {builtin_variant(builtin_variant(name)->name)};
}

bool same_rules(const VariantPtr& left, const VariantPtr& right) {
  return left == right || rules_signature(*left) == rules_signature(*right);
}

void require_same_rules(const VariantPtr& wanted, const VariantPtr& given) {
  if (same_rules(wanted, given)) return;
  throw RulesError("a position of " + wanted->name +
                   " is needed, and this has the other rules of " + given->name);
}

void bind_rules(py::module_& module) {
  py::register_exception<RulesError>(module, "RulesError", PyExc_ValueError);
  module.def("variants", &builtin_names);
  bind_variant(module);
  bind_position(module);
  bind_game(module);
}

}  // namespace tiaojia::python
