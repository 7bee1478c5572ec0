#pragma once

#include "arena/match/builtin_arbiter.hpp"
#include "arena/model/event_settings.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia::arena {

/// The built-in rules, and the adjudication of -tables.
class TableArbiter : public BuiltinArbiter {
 public:
  TableArbiter(const VariantPtr& rules, const Tablebase& tables, const TableThresholds& thresholds)
      : BuiltinArbiter(Game(rules)), tables_(tables), thresholds_(thresholds) {}

  void start(std::string_view position) override;
  void play(std::string_view move) override;
  std::optional<Ruling> outcome() const override { return ruling_; }

 private:
  std::optional<Ruling> judge();

  const Tablebase& tables_;
  TableThresholds thresholds_;
  int drawn_plies_ = -1;
  std::optional<Ruling> ruling_;
};

}  // namespace tiaojia::arena
