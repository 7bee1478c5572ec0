#include "arena/pool/job_queue.hpp"

#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

/// Pairs among three players.
std::vector<Job> queued_games(int pairs) {
  EventSpec event;
  event.players.resize(3);
  const auto spec = std::make_shared<const EventSpec>(event);
  std::vector<Job> jobs;
  for (int game = 0; game < 2 * pairs; ++game) {
    const int pair = game / 2;
    jobs.push_back({.number = game + 1,
                    .pair = pair + 1,
                    .round = pair / 3 + 1,
                    .p1 = (pair + game % 2) % 3,
                    .p2 = (pair + 1 - game % 2) % 3,
                    .spec = spec});
  }
  return jobs;
}

TEST(JobQueue, EachJobIsPlayedOnceAndEachPairOnOneHost) {
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    JobQueue queue(1);
    queue.add_remote_slots(6);
    queue.add(queued_games(30));
    std::multiset<std::int64_t> played;
    std::map<std::int64_t, std::set<int>> hosts;
    while (queue.size() > 0) {
      const int host = random.below(3);
      const std::vector<Job> jobs =
          host == 0 ? queue.take({0, 1}) : queue.borrow_pairs(random.below(4), random.below(4));
      if (host != 0 && random.below(3) == 0) {
        queue.give_back(jobs);
        continue;
      }
      for (const Job& job : jobs) {
        played.insert(job.number);
        hosts[job.pair].insert(host);
      }
    }
    EXPECT_EQ(played.size(), 60U) << seed;
    EXPECT_EQ(std::set(played.begin(), played.end()).size(), 60U) << seed;
    for (const auto& [pair, its_hosts] : hosts) EXPECT_EQ(its_hosts.size(), 1U) << seed;
  }
}

TEST(JobQueue, NoHostKeepsAReserveWhileAnotherCouldBeIdle) {
  JobQueue queue(0);
  queue.add_remote_slots(8);
  queue.add(queued_games(6));
  EXPECT_EQ(queue.borrow_pairs(2, 100).size(), 4U);
  EXPECT_EQ(queue.borrow_pairs(0, 100).size(), 0U);
}

TEST(JobQueue, JobsThatAreGivenBackGoFirst) {
  JobQueue queue(0);
  queue.add(queued_games(3));
  queue.give_back(queue.borrow_pairs(1, 0));
  EXPECT_EQ(queue.borrow_pairs(1, 0).at(0).number, 1);
}

}  // namespace
}  // namespace tiaojia::arena
