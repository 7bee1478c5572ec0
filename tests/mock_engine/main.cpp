// An engine that answers at once, with moves that depend only on the position and its Seed.
// Each argument is KEY=VALUE:
//   fault=NAME at=N  misbehave at the process's Nth go (default 1); see faults.cpp
//   once=FILE        but only if this process is the one to create the file
//   style=greedy     take as much as it can
//   score=TEXT       print "info ... score TEXT" with each move
//   delay=MS         think so long
//   variants=A,B     declare only these, and no VariantFile
//   quit=ignore      outlive quit and the end of its input
//   best=1,2,3       declare P1, P2, P3; the further from these, the more often it despairs
//   games=N          exit when asked for one game more

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <thread>

#include "engine/rules/catalog.hpp"
#include "engine/rules/moves.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "protocol/commands.hpp"
#include "protocol/words.hpp"
#include "tests/mock_engine/faults.hpp"

namespace tiaojia::mock {
namespace {

class MockEngine {
 public:
  explicit MockEngine(std::map<std::string, std::string> arguments)
      : arguments_(std::move(arguments)) {}

  void run() {
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
      if (line.starts_with("position ")) {
        set_position(line);
      } else if (line.starts_with("go")) {
        go();
      } else if (line == "isready") {
        say("readyok\n");
      } else if (line.ends_with("newgame")) {
        if (games_++ == number("games", -1)) return;
      } else if (line == "ugi" || line == "uci") {
        introduce(line);
      } else if (line.starts_with("setoption ")) {
        set_option(std::get<protocol::SetOption>(protocol::parse_command(line)));
      }
    }
    if (arguments_["quit"] == "ignore") hang();
  }

 private:
  int number(const std::string& key, int otherwise) const {
    return arguments_.contains(key) ? std::stoi(arguments_.at(key)) : otherwise;
  }

  void introduce(const std::string& greeting) {
    std::string text = "id name Mock\noption name Variant type combo default tiaojiaqi";
    std::istringstream named(arguments_["variants"]);
    for (std::string name; std::getline(named, name, ',');) text += " var " + name;
    if (arguments_["variants"].empty()) {
      for (const std::string& name : builtin_names()) text += " var " + name;
      text += "\noption name VariantFile type string default <empty>";
    }
    std::istringstream best(arguments_["best"]);
    for (std::string value; std::getline(best, value, ',');) {
      const std::string name = "P" + std::to_string(tunables_.size() + 1);
      tunables_[name].best = std::stoi(value);
      text += "\noption name " + name + " type spin default 50 min 0 max 100";
    }
    say(text + "\noption name Hash type spin default 1 min 1 max 64\n" +
        "option name Seed type spin default 0 min 0 max 1000000\n" + greeting + "ok\n");
  }

  void set_option(const protocol::SetOption& option) {
    if (tunables_.contains(option.name)) tunables_[option.name].value = std::stoi(option.value);
    if (option.name == "Seed") seed_ = std::stoull(option.value);
    if (option.name == "VariantFile") custom_ = load_variant_file(option.value);
    if (option.name != "Variant") return;
    variant_ = custom_ && custom_->name == option.value ? custom_ : builtin_variant(option.value);
    position_line_.clear();
  }

  /// Plays only the moves that are new, so that the benchmark's engine costs next to nothing.
  void set_position(const std::string& line) {
    const bool extends = has_moves_ && line.starts_with(position_line_) && !position_line_.empty();
    protocol::Words words(std::string_view(line).substr(extends ? position_line_.size() : 9));
    if (!extends) {
      const bool from_fen = words.next() == "fen";
      position_ = from_fen ? parse_fen(variant_->board, words.until({"moves"})) : variant_->start;
      has_moves_ = words.accept("moves");
    }
    while (!words.done()) position_ = play(*variant_, position_, read_move(words.next()));
    position_line_ = line;
  }

  /// The arena's moves are taken on trust.
  Move read_move(std::string_view text) const {
    if (text == "0000") return Move::pass();
    const auto point = [&](int at) {
      return *variant_->board.at({text[at] - 'a', text[at + 1] - '1'});
    };
    return {point(0), point(2), text.size() > 4 ? point(4) : no_point};
  }

  Move choose() const {
    Random random(position_.hash() + position_.ply + seed_);
    Move best = random_move(*variant_, position_, random);
    if (!greedy_) return best;
    const auto gain = [&](Move move) { return count(taken_by(*variant_, position_, move)); };
    for (const Move move : legal_moves(*variant_, position_)) {
      if (gain(move) > gain(best)) best = move;
    }
    return best;
  }

  bool despairs() const {
    int permille = 50;
    for (const auto& [name, option] : tunables_)
      permille += 3 * std::abs(option.value - option.best);
    return Random(position_.hash() + seed_).below(1000) < permille;
  }

  bool is_time_for_fault() {
    if (++searches_ != fault_at_ || arguments_["fault"].empty()) return false;
    const std::string& marker = arguments_["once"];
    return marker.empty() || open(marker.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0;
  }

  void go() {
    const std::string move = to_text(variant_->board, choose());
    if (is_time_for_fault()) return misbehave(arguments_["fault"], move);
    std::this_thread::sleep_for(delay_);
    if (!tunables_.empty()) score_ = despairs() ? "cp -900" : "cp 0";
    const std::string info = score_.empty() ? "" : "info depth 3 nodes 42 score " + score_ + '\n';
    say(info + "bestmove " + move + '\n');
  }

  struct Tunable {
    int best = 0;
    int value = 50;
  };

  std::map<std::string, std::string> arguments_;
  std::map<std::string, Tunable> tunables_;
  const bool greedy_ = arguments_["style"] == "greedy";
  std::string score_ = arguments_["score"];
  const std::chrono::milliseconds delay_{number("delay", 0)};
  const int fault_at_ = number("at", 1);
  int searches_ = 0;
  int games_ = 0;
  std::uint64_t seed_ = 0;
  VariantPtr variant_;
  VariantPtr custom_;
  Position position_;
  std::string position_line_;
  bool has_moves_ = false;
};

}  // namespace
}  // namespace tiaojia::mock

int main(int argc, char** argv) {
  std::map<std::string, std::string> arguments;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    arguments[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  std::ios::sync_with_stdio(false);
  tiaojia::mock::MockEngine(std::move(arguments)).run();
  // A sanitizer's search for leaks would cost more than the games do.
  _exit(0);
}
