#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include "arena/base/unicode.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

bool Store::add_answer(RowId event, const AnswerRecord& answer) {
  bool added = false;
  transaction([&] {
    auto& insert = prepared("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    SQLite::bind(insert, event, answer.number, answer.player, answer.variant, answer.position,
                 valid_utf8(answer.move), static_cast<int>(answer.fault.value_or(EndReason{})),
                 valid_utf8(answer.detail));
    added = insert.exec() == 1;
  });
  return added;
}

void Store::read_answers(RowId event, const std::function<void(const AnswerRecord&)>& visit) {
  reading([&] {
    auto& rows = prepared(
        "SELECT number, player, variant, position, move, fault, detail FROM answers WHERE event = "
        "? ORDER BY number");
    for (rows.bind(1, event); rows.executeStep();) {
      const auto fault = static_cast<EndReason>(rows.getColumn(5).getInt());
      visit({rows.getColumn(0).getInt64(), rows.getColumn(1).getInt64(),
             rows.getColumn(2).getInt64(), rows.getColumn(3).getString(),
             rows.getColumn(4).getString(), is_forfeit(fault) ? std::optional(fault) : std::nullopt,
             rows.getColumn(6).getString()});
    }
  });
}

}  // namespace tiaojia::arena
