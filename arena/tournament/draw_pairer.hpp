#pragma once

#include "arena/tournament/draw.hpp"
#include "arena/tournament/pairer.hpp"

namespace tiaojia::arena {

/// A Swiss, a knockout or a placing. The draw changes only when a result is added, which the thread
/// that stores does, so that thread may read it at any time.
class DrawPairer : public Pairer {
 public:
  /// The draw has the results of earlier runs already.
  DrawPairer(Draw& draw, Draw::Chooser choose) : draw_(draw), choose_(std::move(choose)) {}

  std::vector<Fixture> next_pair() override {
    while (next_pair_ <= draw_.pairs()) {
      if (auto games = draw_.games_of_pair(next_pair_++); !games.empty()) return games;
    }
    return {};
  }
  bool awaits_results() const override { return !draw_.is_over(); }
  void add_result(std::int64_t number, GameResult result) override {
    draw_.add_result(number, result);
    draw_.advance(choose_);
  }
  void withdraw(int) override {}

 private:
  Draw& draw_;
  Draw::Chooser choose_;
  std::int64_t next_pair_ = 1;
};

}  // namespace tiaojia::arena
