#include "protocol/commands.hpp"

#include "engine/python/bindings.hpp"

namespace tiaojia::python {
namespace {

using namespace protocol;

// A command as a tuple of its verb and its fields, for Python's match statement.
struct AsTuple {
  py::tuple operator()(const Handshake& command) const { return py::make_tuple(to_line(command)); }
  py::tuple operator()(IsReady) const { return py::make_tuple("isready"); }
  py::tuple operator()(NewGame) const { return py::make_tuple("newgame"); }
  py::tuple operator()(Quit) const { return py::make_tuple("quit"); }
  py::tuple operator()(Stop) const { return py::make_tuple("stop"); }
  py::tuple operator()(PonderHit) const { return py::make_tuple("stop"); }
  py::tuple operator()(const SetOption& option) const {
    return py::make_tuple("setoption", option.name, option.value);
  }
  py::tuple operator()(const SetPosition& position) const {
    return py::make_tuple("position", position.fen, position.moves);
  }
  py::tuple operator()(const PlayMoves& play) const { return py::make_tuple("moves", play.moves); }
  py::tuple operator()(const Query& query) const { return py::make_tuple("query", query.topic); }
  py::tuple operator()(const Malformed& line) const {
    return py::make_tuple("malformed", line.verb, line.problem);
  }
  py::tuple operator()(const Go& go) const {
    if (go.perft) return py::make_tuple("malformed", "go", "this engine has no perft");
    py::dict fields;
    const auto add = [&](const char* name, const std::optional<std::int64_t>& number) {
      if (number) fields[name] = *number;
    };
    add("p1time", go.p1time);
    add("p2time", go.p2time);
    add("p1inc", go.p1inc);
    add("p2inc", go.p2inc);
    add("movestogo", go.movestogo);
    add("movetime", go.movetime);
    add("depth", go.depth);
    add("nodes", go.nodes);
    add("mate", go.mate);
    return py::make_tuple("go", fields, go.searchmoves, go.infinite || go.ponder);
  }
  template <typename Ignored>
  py::tuple operator()(const Ignored&) const {
    return py::tuple();
  }
};

}  // namespace

void bind_commands(py::module_& module) {
  module.def(
      "parse_command",
      [](std::string_view line) { return std::visit(AsTuple{}, parse_command(line)); },
      py::arg("line"));
  module.def(
      "parse_line",
      [](std::string_view line) {
        const auto [command, skipped] = parse_line(line);
        return py::make_tuple(std::visit(AsTuple{}, command), skipped);
      },
      py::arg("line"));
}

}  // namespace tiaojia::python
