#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arena/exam/marks.hpp"
#include "arena/exam/suite.hpp"
#include "engine/rules/game.hpp"

// Every task asks for one move at a time. The tablebase marks the move and gives the opponent's
// replies, which are stored with the answer. So the stored answers alone decide the next questions
// and the results. A table is needed only to mark a new answer.
namespace tiaojia::arena {

/// One question. The same answers lead to the same questions under the same indexes, and asking for
/// more positions changes none of them.
struct Prompt {
  static constexpr std::int64_t max_index = std::int64_t{max_positions} * 1'000'000;

  std::int64_t index = 0;
  int opening = 0;      ///< The line of the suite that it starts from.
  std::string moves{};  ///< The moves from that line's position.
  Position position{};  ///< The position after `moves`.
};

/// What the search for ways to beat a player has found.
struct Exploits {
  struct Line {
    Side side;  ///< The player's.
    ExamAnswer answer;
  };
  struct Safety {
    enum class State { lost, beaten, open, safe };  ///< `lost`: the start is a theoretical loss.
    State state = State::lost;
    int plies = 0;  ///< If beaten or open: the player makes no losing move in this many plies.
  };

  std::vector<Line> lines{};  ///< The shortest first.
  std::array<Safety, 2> sides{};
  int questions = 0;
  int repeated = 0;  ///< How many of the questions were repeats.
  int varied = 0;    ///< How many of the repeats got a different answer.
};

/// The exploit task fills only `exploits`. The other tasks fill only `answers`.
struct SheetResult {
  ExamAnswers answers{};
  Exploits exploits{};
};

/// One player's progress through one variant's exam.
class Sheet {
 public:
  using Answers = std::map<std::int64_t, AnswerRecord>;  ///< By index.

  /// The suite and the answers must outlive the sheet. The suite must also outlive the result.
  Sheet(const Suite& suite, const Answers& answers) : suite_(suite), answers_(answers) {}
  virtual ~Sheet() = default;

  /// Gives each unanswered question once. Answers may lead to more.
  std::optional<Prompt> next_prompt();
  /// Sets a new answer's value and replies. Throws TableError.
  void mark(std::int64_t index, AnswerRecord& answer) const;
  /// Call it once the answer of that index has been added. Throws Damaged if it does not fit.
  void take(std::int64_t index);

  bool is_finished() const { return open_.empty(); }
  /// An estimate, if the answers decide the next questions. It is 0 only at the end.
  virtual std::int64_t questions_left() const { return std::ssize(open_); }
  /// Call it only when the sheet is finished.
  virtual SheetResult result() const = 0;

 protected:
  void ask(Prompt prompt);
  /// Whether any question is unanswered, apart from the one passed to follow().
  bool is_waiting() const { return !open_.empty(); }
  Game game_at(int opening, std::string_view moves) const;

  /// The game is at the question, and the answer is a legal move.
  virtual void judge(const Prompt& prompt, Game& game, AnswerRecord& answer) const = 0;
  virtual void follow(const Prompt& prompt, const AnswerRecord& answer) = 0;

  const Suite& suite() const { return suite_; }
  const Answers& answers() const { return answers_; }

 private:
  friend std::unique_ptr<Sheet> make_sheet(const Suite&, int, const Answers&);
  void follow_answered();

  const Suite& suite_;
  const Answers& answers_;
  std::map<std::int64_t, Prompt> open_;
  std::deque<std::int64_t> unsent_;
  std::deque<std::int64_t> answered_;  ///< Answered, but not yet passed to follow().
};

/// Returns a sheet that has already processed the existing answers.
std::unique_ptr<Sheet> make_sheet(const Suite& suite, int positions, const Sheet::Answers& answers);

// For make_sheet.
std::unique_ptr<Sheet> win_sheet(const Suite& suite, int positions, const Sheet::Answers& answers);
std::unique_ptr<Sheet> exploit_sheet(const Suite& suite, int positions,
                                     const Sheet::Answers& answers);

/// Converts the stored answer that ends a line. `is_right` is left false.
ExamAnswer end_of_line(const Prompt& prompt, const AnswerRecord& answer);

}  // namespace tiaojia::arena
