#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/model/records.hpp"

// What people and other programs write for a result, a bye, a variant and a game's end.
namespace tiaojia::arena {

/// Takes both scores ("1 - 0", "0,5:0,5"), player 1's alone ("1", "½") or a word ("draw").
std::optional<GameResult> foreign_result(std::string_view text);

/// Whether the name stands for the missing opponent of a bye.
bool is_bye(std::string_view name);

/// Our name for what another program calls a variant: a built-in one's name for its title or
/// alias, "standard" for chess or for none, and otherwise the text in lower case.
std::string foreign_variant_name(std::string_view text);

/// Our reason for what another program calls a game's end, as in PGN's Termination tag.
EndReason foreign_end_reason(std::string_view text);

/// Warns of each of `names` that differs only in letter case from another, or from one of `others`.
void warn_of_letter_case(const std::vector<std::string>& names,
                         const std::vector<std::string>& others = {});

}  // namespace tiaojia::arena
