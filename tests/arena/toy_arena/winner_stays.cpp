// The arena with one more format, added as any would be: this file, and one line that names it.
#include "arena/cli/program.hpp"
#include "arena/schedulers/formats.hpp"
#include "arena/schedulers/pairing_scheduler.hpp"

namespace tiaojia::arena {
namespace {

/// The winner of each match stays, and meets the player who is next in the list.
class WinnerStays : public PairingScheduler {
 public:
  using PairingScheduler::PairingScheduler;

 private:
  std::vector<Match> next_matches() override {
    if (event.pairings.empty()) return {{.first = 0, .second = 1}};
    if (next_round() == event.rounds()) return {};
    const Match& last = event.pairings.back();
    const auto [holders, challengers] = score(event.pairings.size() - 1).half_points;
    const int holder = holders >= challengers ? last.first : last.second;
    const auto after = [&](int player) {
      return static_cast<int>((player + 1) % event.players.size());
    };
    const int next = after(last.second);
    return {
        {.round = next_round(), .first = holder, .second = next == holder ? after(next) : next}};
  }
};

EventFormat winner_stays_format() {
  return {.name = "winnerstays",
          .title = "Winner stays",
          .rounds = [](const EventSpec& spec, auto asked) { return rounds_or(spec, asked, 10); },
          .scheduler = make_scheduler<WinnerStays>};
}

}  // namespace
}  // namespace tiaojia::arena

int main(int argc, char** argv) {
  using namespace tiaojia::arena;
  formats().push_back(winner_stays_format());
  return run_program({argv + 1, argv + argc});
}
