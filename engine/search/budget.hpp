#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "engine/rules/variant.hpp"

namespace tiaojia {

// What a client allows for one move. Times are in milliseconds, and the clock is the mover's.
struct Limits {
  std::optional<std::int64_t> clock{}, increment{}, moves_to_go{}, movetime{}, depth{}, nodes{};

  bool timed() const { return clock || movetime; }
  bool any() const { return timed() || depth || nodes; }
};

// From 1 to 512: the nodes that a search can make in a millisecond or so, in the variant's worst
// position. With many lines and chains, one node costs as much as thousands usually do.
int poll_interval(const Variant& variant);

// Tells a search when to end. Any thread may call stop() and ponder_hit(), even before start().
class Budget {
 public:
  void start(const Limits& limits, std::int64_t overhead_ms);
  void stop() { stopped_ = true; }
  // While pondering no time counts, since the clock that runs is the opponent's.
  void ponder() { pondering_ = true; }
  void ponder_hit();
  // Where there is no other thread to call those, the search itself must look for its client.
  void before_each_poll(std::function<void()> listen) { listen_ = std::move(listen); }

  const Limits& limits() const { return limits_; }
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  bool pondering() const { return pondering_; }
  std::chrono::microseconds elapsed() const;

  // The search must end now. It reads the clock, so ask only every poll_interval() nodes.
  bool exhausted(std::uint64_t nodes) const;
  // The usual time for a move, times `factor`, has passed: a good moment to end.
  bool past_share(double factor = 1) const;
  // Time not used now can be used later, so a forced move should be played at once.
  bool saves_time() const { return limits_.clock && !pondering(); }

 private:
  using Clock = std::chrono::steady_clock;
  bool past(std::optional<double> milliseconds) const;

  Limits limits_;
  std::function<void()> listen_;
  Clock::time_point started_ = Clock::now();
  std::atomic<Clock::time_point> charged_from_ = started_;
  std::optional<double> share_ms_;
  std::optional<double> deadline_ms_;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> pondering_ = false;
};

}  // namespace tiaojia
