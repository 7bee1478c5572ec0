#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

struct IntakeSummary {
  std::int64_t added = 0;
  std::int64_t known = 0;  ///< Games that were there already.
  /// Games that were there already with another result or other moves, which were kept.
  std::int64_t differing = 0;
  std::vector<std::string> remarks;  ///< Sentences.

  /// "SOURCE: added 3 games; ..." and the remarks, a line each.
  std::string text(const std::string& source) const;
};

/// Takes in records that come from another database or a file, within the caller's transaction.
class Intake {
 public:
  explicit Intake(Store& store) : store_(store) {}

  /// A new player or variant keeps the label that it comes with, if that is free.
  RowId add_player(const PlayerRecord& player);
  RowId add_variant(const VariantRecord& variant);
  /// Sets and returns the id, and changes the name if it is taken. The uid must be new.
  RowId add_event(EventRecord& event);
  /// The same for an event that is stored under another name.
  void name_event(EventRecord& event);
  /// False if the event already has that game. Throws if the stored game has other players, which
  /// means that two different events share a uid.
  bool add_game(const GameRecord& game);

  /// Counts this many of the added games as duplicates instead.
  void count_as_known(std::int64_t games) {
    summary_.added -= games;
    summary_.known += games;
  }
  void remark(std::string sentence) { summary_.remarks.push_back(std::move(sentence)); }
  const IntakeSummary& summary() const { return summary_; }

 private:
  template <typename Record>
  RowId add_labelled(const Record& wanted, const std::string& kind, Record (Store::*add)(Record));

  Store& store_;
  IntakeSummary summary_;
};

}  // namespace tiaojia::arena
