#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include "arena/base/unicode.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {
namespace {

/// A reply may be empty.
Words parse_replies(std::string_view text) {
  Words replies;
  for (std::size_t end = 0; (end = text.find(';')) != std::string_view::npos;
       text.remove_prefix(end + 1))
    replies.emplace_back(text.substr(0, end));
  return replies;
}

}  // namespace

bool Store::add_answer(RowId event, const AnswerRecord& answer) {
  bool added = false;
  transaction([&] {
    auto& insert = prepared("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    std::string replies;
    for (const std::string& reply : answer.replies) replies += reply + ';';
    SQLite::bind(insert, event, answer.number, answer.player, answer.variant, answer.position,
                 valid_utf8(answer.move), static_cast<int>(answer.fault.value_or(EndReason{})),
                 valid_utf8(answer.detail), answer.value, replies);
    added = insert.exec() == 1;
  });
  return added;
}

void Store::read_answers(RowId event, const std::function<void(const AnswerRecord&)>& visit) {
  reading([&] {
    auto& rows = prepared(
        "SELECT number, player, variant, position, move, fault, detail, value, replies FROM "
        "answers WHERE event = "
        "? ORDER BY number");
    for (rows.bind(1, event); rows.executeStep();) {
      const auto fault = static_cast<EndReason>(rows.getColumn(5).getInt());
      visit({rows.getColumn(0).getInt64(), rows.getColumn(1).getInt64(),
             rows.getColumn(2).getInt64(), rows.getColumn(3).getString(),
             rows.getColumn(4).getString(), is_forfeit(fault) ? std::optional(fault) : std::nullopt,
             rows.getColumn(6).getString(), rows.getColumn(7).getInt(),
             parse_replies(rows.getColumn(8).getText())});
    }
  });
}

}  // namespace tiaojia::arena
