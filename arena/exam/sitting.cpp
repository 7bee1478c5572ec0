#include "arena/exam/sitting.hpp"

#include <fmt/format.h>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/match/referee.hpp"
#include "engine/rules/notation.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia::arena {
namespace {

/// Keeps one player's process for as long as its questions come.
class Examiner {
 public:
  Examiner(const HostMaker& make_host, std::function<void(bool starting)> check_player)
      : make_host_(make_host), check_player_(std::move(check_player)) {}

  ExamAnswer ask(const EngineSettings& player, const PlayedVariant& variant,
                 const Question& question, std::uint64_t seed) {
    for (;;) {
      const int continued = times_continued();
      ExamAnswer answer = ask_once(player, variant, question, seed);
      // A shutdown, or time that passed while the arena was suspended, is no engine's fault.
      if (stop_signal_came()) throw Interrupted();
      if (!answer.fault || times_continued() == continued) return answer;
    }
  }

 private:
  void get_ready(const EngineSettings& player, const PlayedVariant& variant, std::uint64_t seed) {
    if (std::exchange(player_, &player) == &player && engine_ && engine_->usable() &&
        !player.restart_each_game) {
      try {
        check_player_(false);
        engine_->new_game(variant, seed);
        return;
      } catch (const EngineFault&) {
        // One that died after its last answer has lost nothing.
        engine_.reset();
      }
    }
    check_player_(true);
    engine_.emplace(player, make_host_(player.name)).new_game(variant, seed);
  }

  ExamAnswer ask_once(const EngineSettings& player, const PlayedVariant& variant,
                      const Question& question, std::uint64_t seed) {
    try {
      get_ready(player, variant, seed);
    } catch (const EngineFault& fault) {
      return {.question = &question, .fault = fault.reason, .detail = fault.what()};
    }
    const Variant& rules = *variant.rules();
    const auto arbiter = variant.arbiter();
    arbiter->start(to_fen(rules.board, question.position));
    const GameClock clock(player.limits);
    const Turn turn = referee_turn(*arbiter, *engine_, {clock, clock});
    if (turn.forfeit)
      return {.question = &question,
              .move = printable(turn.answer.move, 80),
              .fault = turn.forfeit->reason,
              .detail = turn.forfeit->detail};
    const std::string move =
        to_text(rules.board, parse_move(rules, question.position, turn.answer.move));
    return {&question, move,
            std::ranges::find(question.choices, move, &Question::Choice::move)->value,
            std::ranges::count(question.right_moves(), move) > 0};
  }

  const HostMaker& make_host_;
  std::function<void(bool)> check_player_;
  const EngineSettings* player_ = nullptr;
  std::optional<Engine> engine_;
};

}  // namespace

std::vector<std::vector<Sheet>> sit_exam(const std::vector<EngineSettings>& players,
                                         const std::vector<Paper>& papers, std::uint64_t seed,
                                         int concurrency, const HostMaker& make_host,
                                         const Invigilator& invigilator) {
  std::vector<std::vector<Sheet>> sheets;
  std::vector<std::pair<std::size_t, std::size_t>> asked;
  for (const Paper& paper : papers) {
    for (std::size_t i = 0; i < paper.questions.size(); ++i) asked.emplace_back(sheets.size(), i);
    sheets.emplace_back(players.size(), Sheet(paper.questions.size()));
  }
  const std::size_t jobs = players.size() * asked.size();
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  std::vector<std::atomic<bool>> has_left(players.size());
  in_parallel(concurrency, concurrency, [&](std::size_t) {
    std::size_t player = 0;
    Examiner examiner(make_host, [&](bool starting) {
      const std::scoped_lock lock(reporting);
      invigilator.check_player(player, starting);
    });
    try {
      for (std::size_t job = next++; job < jobs; job = next++) {
        player = job / asked.size();
        if (has_left[player]) continue;
        const auto [paper, i] = asked[job % asked.size()];
        ExamAnswer& answer = sheets[paper][player][i];
        try {
          answer = examiner.ask(players[player], papers[paper].variant, papers[paper].questions[i],
                                scramble(scramble(seed) + i));
          const std::scoped_lock lock(reporting);
          invigilator.on_answer(player, answer);
        } catch (const LaunchError& error) {
          const std::scoped_lock lock(reporting);
          if (!has_left[player].exchange(true)) invigilator.on_leaving(player, error.what());
        }
      }
    } catch (...) {
      next = jobs;
      throw;
    }
  });
  return sheets;
}

}  // namespace tiaojia::arena
