#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/job.hpp"
#include "arena/model/points_row.hpp"
#include "ratings/rating_list.hpp"

namespace tiaojia::arena {

/// The rating list of an event's variants, and where the event's players stand in it.
struct RatedField {
  ratings::RatingList list;
  std::vector<std::optional<ratings::Index>> indexes{};

  /// Whether the player is in the first, largest group. Different groups cannot be compared.
  bool is_linked(std::size_t player) const {
    return indexes[player] && list.players()[*indexes[player]].group == 0;
  }
};

/// What a scheduler may ask of the database, besides its event's results.
struct History {
  std::filesystem::path database;
  std::function<RatedField()> rated_field;
  std::function<std::string(const BookSpec&)> book;
  std::function<PlayerRecord(RowId)> player;
  std::function<std::vector<EventRecord>()> events;  ///< Oldest first.
  std::function<void(RowId event, const std::function<void(const AnswerRecord&)>&)> answers;
};

/// What a format adds to the end of a run.
struct Summary {
  Words warnings{};
  std::string text{};  ///< With -json, an object.
};

/// Turns an event's spec and the results so far into jobs. Given the same results it must give the
/// same jobs under the same numbers, since a resumed event asks for all of them again. It is used
/// from one thread.
class Scheduler {
 public:
  /// The scheduler reads the event's current players at each call, and adds to its pairings.
  explicit Scheduler(EventRecord& record) : event(record) {}
  virtual ~Scheduler() = default;

  /// Completes a new answer, before it is stored.
  virtual void mark(AnswerRecord&) const {}
  /// Each stored result comes once, in any order.
  virtual void add_game(const GameSummary&) {}
  virtual void add_answer(const AnswerRecord&) {}
  /// Makes the pairings that the results so far allow.
  virtual void advance() {}
  /// The jobs of the next pair, which may include stored games. Empty if no job is known yet.
  virtual std::vector<Job> next_jobs() = 0;

  /// The games that count, including future games that are certain; 0 if there is no cap.
  virtual std::int64_t planned_games(const Shard& shard) const = 0;
  /// Whether results may still call for more.
  virtual bool may_grow() const { return false; }

  /// Gives the replaced player's games to its successor. Throws RefusedChange.
  virtual void hand_over(int /*replaced*/, int /*successor*/) {}
  /// Throws if a withdrawn player can no longer come back.
  virtual void require_room_for(int /*player*/) const {}

  /// For the plan, such as "3 rounds, 24 games".
  virtual std::string size_text() const;
  virtual Words warnings() const { return {}; }
  /// A table to show during a run, in place of the standings.
  virtual std::string progress_text() const { return ""; }
  virtual Summary summary(bool /*finished*/) const { return {}; }
  /// Adds what the games alone do not show, such as byes.
  virtual void describe(std::vector<PointsRow>&) const {}
  /// A JSON object with what the page shows of this format.
  virtual std::string page_json() const { return "{}"; }

 protected:
  EventRecord& event;
};

/// A stored event cannot take what is asked for. The message is the change, and then advice.
struct RefusedChange : std::runtime_error {
  explicit RefusedChange(const std::string& change,
                         const std::string& advice = "Give this run another -event name")
      : std::runtime_error(change + ". " + advice) {}
};

}  // namespace tiaojia::arena
