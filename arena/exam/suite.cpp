#include "arena/exam/suite.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>
#include <span>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/words.hpp"
#include "arena/exam/opponent.hpp"
#include "arena/model/stored_rules.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/game_audit.hpp"
#include "engine/solver/held_out.hpp"

namespace tiaojia::arena {

std::span<const std::pair<std::string_view, std::string_view>> suite_files();

namespace {

constexpr int longest_walk = 120;
/// After this many random walks without a new question, the unfilled kinds count as exhausted.
constexpr int fruitless_walks = 20'000;
/// The same limit for positions whose moves are all probed, which takes far longer.
constexpr int fruitless_probes = 2000;

/// Samples equally many questions for each goal, and spreads the wins evenly over the depths. Half
/// of each kind are quiet, since random play leaves a piece hanging far more often than good play.
class SuiteDrawer {
 public:
  SuiteDrawer(const VariantPtr& variant, const Tablebase& tables, std::uint64_t seed)
      : variant_(variant),
        tables_(tables),
        layout_(*variant),
        random_(seed),
        // Nothing is trained on a game this small, and its held-out sixteenth is too few positions.
        takes_any_position_(Tablebase(variant).probe(variant->start).has_value()) {}

  std::vector<Question> draw(int wanted) {
    // The quota of an exhausted kind goes to the other kinds.
    for (std::size_t before = -1; before != drawn_ && std::cmp_less(drawn_, wanted);) {
      before = drawn_;
      const auto open = std::ranges::count(kinds_, false, &Kind::is_dry);
      if (open == 0) break;
      room_ += (wanted - drawn_ + open - 1) / open;
      fill();
    }
    std::vector<Question> suite;
    for (std::size_t rank = 0; rank < room_; ++rank) {
      for (Kind& kind : kinds_) {
        if (rank < kind.questions.size() && std::ssize(suite) < wanted)
          suite.push_back(std::move(kind.questions[rank]));
      }
    }
    return suite;
  }

 private:
  struct Kind {
    std::vector<Question> questions;
    bool is_dry = false;
  };

  static constexpr std::size_t goals = 3;

  /// Null if the kind is full. A draw has no depth, so it can fill any band.
  Kind* open_kind(Goal goal, Value value, bool quiet) {
    for (int band = 0; band < depth_bands; ++band) {
      // Neighbouring kinds differ in goal, band or quietness, so even a short exam is mixed.
      Kind& kind = kinds_.at(static_cast<int>(goal) +
                             goals * (band + depth_bands * ((band + (quiet ? 1 : 0)) % 2)));
      if ((goal == Goal::hold || band == depth_band(value.plies)) && is_open(kind)) return &kind;
    }
    return nullptr;
  }

  bool is_open(const Kind& kind) const { return !kind.is_dry && kind.questions.size() < room_; }

  void fill() {
    const auto open = [&](const Kind& kind) { return is_open(kind); };
    for (walks_ = probes_ = 0; walks_ < fruitless_walks && probes_ < fruitless_probes &&
                               std::ranges::any_of(kinds_, open);
         ++walks_) {
      if (stop_signal_came()) throw Interrupted();
      consider(after_random_play());
    }
    for (Kind& kind : kinds_) kind.is_dry = kind.is_dry || is_open(kind);
  }

  bool may_ask(const Position& position) const {
    return takes_any_position_ || is_held_out(layout_, position);
  }

  /// Plays a random number of random moves, and then more until the position may be asked.
  Position after_random_play() {
    Position position = variant_->start;
    for (int plies = 1 + random_.below(longest_walk);
         (plies > 0 || (plies > -longest_walk && !may_ask(position))) &&
         can_move(*variant_, position);
         --plies)
      position = play(*variant_, position, random_move(*variant_, position, random_));
    // At ply 1, no first-move ban applies and the longest win fits in the ply limit.
    position.ply = 1;
    return position;
  }

  void consider(const Position& position) {
    if (!may_ask(position)) return;
    const Place place = layout_.place_of(position);
    Game game(variant_, position);
    if (game.over() || seen_.contains({place.occupancy, place.colouring})) return;
    const Value value = value_in_game(game, tables_);
    const bool quiet = std::ranges::none_of(
        game.legal_moves(), [&](Move move) { return taken_by(*variant_, position, move) != 0; });
    const auto has_room = [&](Goal goal) { return open_kind(goal, value, quiet) != nullptr; };
    if (value.verdict == Verdict::loss ||
        !(value.verdict == Verdict::draw ? has_room(Goal::hold)
                                         : has_room(Goal::keep) || has_room(Goal::progress)))
      return;
    ++probes_;
    Question question = unvalued_question(*variant_, position);
    for (auto& [move, worth] : question.choices)
      worth = value_of_playing(game, game.parse_move(move), tables_);
    Kind* const kind = open_kind(question.goal(), value, quiet);
    if (kind == nullptr || question.chance() > 0.5) return;
    kind->questions.push_back(std::move(question));
    seen_.emplace(place.occupancy, place.colouring);
    ++drawn_;
    walks_ = probes_ = 0;
  }

  VariantPtr variant_;
  const Tablebase& tables_;
  Layout layout_;
  Random random_;
  bool takes_any_position_;
  std::array<Kind, goals * depth_bands * 2> kinds_;
  std::set<std::pair<Occupancy, Colouring>> seen_;
  std::size_t room_ = 0;  ///< The quota of each kind.
  std::size_t drawn_ = 0;
  int walks_ = 0;  ///< These two count since the last new question.
  int probes_ = 0;
};

}  // namespace

std::string suite_text(const Suite& suite) {
  std::string text = questions_text(*suite.rules, suite.questions);
  for (const auto& [side, moves] : suite.first_turns) {
    text += fmt::format("{}; {}\n", to_fen(suite.rules->board, suite.rules->start),
                        joined_moves(side_text(side), moves));
  }
  return text;
}

Suite parse_suite(const VariantPtr& rules, ExamTask task, std::string version,
                  std::string_view text) {
  if (text.empty()) throw Damaged("the positions of an exam are missing");
  Suite suite{rules, task, std::move(version)};
  if (task != ExamTask::exploit) {
    suite.questions = parse_questions(*rules, text);
    return suite;
  }
  for (const std::string_view line : split_at(text, "\n")) {
    const std::string_view turn = split_at(line, ";").at(1);
    suite.first_turns.push_back(
        {turn.starts_with('x') ? Side::x : Side::o, std::string(trimmed(turn.substr(1)))});
  }
  return suite;
}

std::vector<Question> builtin_suite(const Variant& variant) {
  return parse_questions(variant, file_for_rules(suite_files(), variant));
}

std::vector<Question> draw_suite(const VariantPtr& variant, const Tablebase& tables, int wanted,
                                 std::uint64_t seed) {
  return SuiteDrawer(variant, tables, seed).draw(wanted);
}

std::vector<Question> wins_among(const std::vector<Question>& questions) {
  std::array<int, depth_bands> counts{};
  std::map<std::pair<int, int>, const Question*> by_turns;
  for (const Question& question : questions) {
    if (question.value().verdict != Verdict::win) continue;
    const int band = depth_band(question.value().plies);
    by_turns[{counts.at(band)++, band}] = &question;
  }
  std::vector<Question> wins;
  wins.reserve(by_turns.size());
  for (const auto& [turn, question] : by_turns) wins.push_back(*question);
  return wins;
}

std::vector<Suite::FirstTurn> first_turns(const VariantPtr& variant, const Tablebase& tables) {
  Game game(variant);
  const Result result = result_of(value_in_game(game, tables), game.position().side);
  std::vector<Suite::FirstTurn> turns;
  for (const Side side : {Side::x, Side::o}) {
    if (result == win_for(opponent(side))) continue;
    for (const std::string& moves : safe_replies(game, side, tables))
      turns.push_back({side, moves});
  }
  return turns;
}

}  // namespace tiaojia::arena
