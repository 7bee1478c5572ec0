#include <gmock/gmock.h>

#include <future>
#include <map>

#include "arena/tournament/game_queue.hpp"

namespace tiaojia::arena {
namespace {

/// Three games, in each of which the last one's winner meets a newcomer.
class WinnerStays : public Pairer {
 public:
  std::vector<Fixture> next_pair() override {
    if (given_ == 3 || (given_ > 0 && !results_.contains(given_))) return {};
    if (given_ > 0 && results_[given_] == GameResult::p2win) holder_ = given_;
    ++given_;
    return {{.number = given_, .p1 = holder_, .p2 = given_}};
  }
  bool awaits_results() const override { return given_ < 3; }
  void add_result(std::int64_t number, GameResult result) override { results_[number] = result; }
  void withdraw(int) override {}

 private:
  int given_ = 0;
  int holder_ = 0;
  std::map<std::int64_t, GameResult> results_;
};

TEST(GameQueue, WaitsForTheResultsThatAPairerNeeds) {
  const std::atomic<bool> stop = false;
  GameQueue queue(std::make_unique<WinnerStays>(), 4, false);
  queue.take(stop);
  queue.add_result({.number = 1, .result = GameResult::p2win});
  const Fixture second = queue.take(stop).at(0);
  EXPECT_EQ(std::tuple(second.number, second.p1), std::tuple(2, 1));
  auto third = std::async(std::launch::async, [&] { return queue.take(stop); });
  EXPECT_EQ(third.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  queue.add_result({.number = 2, .result = GameResult::p2win});
  EXPECT_EQ(third.get().at(0).p1, 2);
  EXPECT_TRUE(queue.take(stop).empty());
}

TEST(GameQueue, AStopEndsTheWait) {
  std::atomic<bool> stop = false;
  GameQueue queue(std::make_unique<WinnerStays>(), 4, false);
  queue.take(stop);
  auto second = std::async(std::launch::async, [&] { return queue.take(stop); });
  stop = true;
  EXPECT_TRUE(second.get().empty());
}

}  // namespace
}  // namespace tiaojia::arena
