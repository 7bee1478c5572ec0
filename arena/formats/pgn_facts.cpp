#include "arena/formats/pgn_facts.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/foreign_words.hpp"
#include "arena/formats/move_comment.hpp"
#include "arena/formats/pgn_writer.hpp"
#include "arena/formats/skipped_games.hpp"

namespace tiaojia::arena {
namespace {

struct KnownTags {
  std::string_view white, black, result, event, variant, fen, reason;
  std::string_view event_id, game_number, pair;
  std::string_view white_name, white_id, black_name, black_id, variant_name, variant_id;
  std::string_view round, termination, red;
  std::string_view unused;
};

struct KnownTag {
  std::string_view name;
  std::string_view KnownTags::* value;
  bool reserved = true;
};

constexpr std::array<KnownTag, 24> known_tags = {{
    {"White", &KnownTags::white},
    {"Black", &KnownTags::black},
    {"Result", &KnownTags::result},
    {"Round", &KnownTags::round, false},
    {"Event", &KnownTags::event},
    {"Variant", &KnownTags::variant},
    {"FEN", &KnownTags::fen},
    {"Reason", &KnownTags::reason},
    {"EventId", &KnownTags::event_id},
    {"GameNumber", &KnownTags::game_number},
    {"Pair", &KnownTags::pair},
    {"WhiteName", &KnownTags::white_name},
    {"WhiteId", &KnownTags::white_id},
    {"BlackName", &KnownTags::black_name},
    {"BlackId", &KnownTags::black_id},
    {"VariantName", &KnownTags::variant_name},
    {"VariantId", &KnownTags::variant_id},
    {"Red", &KnownTags::red},  // Moves first in xiangqi.
    {"Termination", &KnownTags::termination, false},
    {"SetUp", &KnownTags::unused},
    {"Started", &KnownTags::unused},
    {"ReasonDetail", &KnownTags::unused},
    {"VariantRules", &KnownTags::unused},
    {"EscapedMoves", &KnownTags::unused},
}};

const KnownTag* known_tag(std::string_view name) {
  for (const KnownTag& tag : known_tags) {
    if (tag.name.size() == name.size() && same_tag(tag.name, name)) return &tag;
  }
  return nullptr;
}

/// PGN writes "?" or "-" for what is not known.
std::string_view known_value(std::string_view value) {
  value = trimmed(value);
  return value == "?" || value == "-" ? std::string_view() : value;
}

EndReason reason_of(const KnownTags& tags) {
  if (!tags.reason.empty()) {
    if (const auto reason = end_reason_named(lower_case(tags.reason))) return *reason;
  }
  return tags.termination.empty() ? EndReason::unknown : foreign_end_reason(tags.termination);
}

/// The first moves, as far as cutechess-cli and fastchess mark them {book}.
std::string_view book_moves(const PgnGame& game) {
  std::size_t length = 0;
  for (std::string_view comments = game.comments; comments.starts_with("book");) {
    length = game.moves.find(' ', length + 1);
    if (length == std::string::npos) break;
    comments.remove_prefix(comments.find('\n') + 1);
  }
  return std::string_view(game.moves).substr(0, length);
}

std::uint64_t opening_key_of(const PgnGame& game, const KnownTags& tags) {
  if (!tags.pair.empty()) return text_key(tags.pair);
  const std::string_view book = book_moves(game);
  if (!tags.fen.empty() || !book.empty()) return text_key(tags.fen, book);
  const std::string_view round = known_value(tags.round);
  return round.empty() ? 0 : text_key(round.substr(0, round.find('.')));
}

std::string_view read_result(const PgnGame& game, std::string_view tag, GameResult& result) {
  const auto tagged = foreign_result(tag);
  const auto ended = foreign_result(game.terminator);
  if (tagged && ended && tagged != ended)
    return "the Result tag and the moves give different results";
  if (!tagged && !ended)
    return game.terminator == "*" || trimmed(tag) == "*" ? "the game is unfinished"
                                                         : no_result_reason;
  result = tagged ? *tagged : *ended;
  return {};
}

/// Returns nothing if the game is longer than max_plies_with_stats.
std::optional<std::vector<MoveStats>> stats_of(const PgnGame& game) {
  std::vector<MoveStats> stats;
  for (std::size_t start = 0, ply = 0; start < game.comments.size(); ++ply) {
    const std::size_t end = std::min(game.comments.find('\n', start), game.comments.size());
    const std::string_view comment = std::string_view(game.comments).substr(start, end - start);
    start = end + 1;
    const MoveStats known = comment.empty() ? MoveStats() : parse_move_comment(comment);
    if (known == MoveStats()) continue;
    if (stats.empty()) {
      const std::size_t plies = count_plies(game.moves);
      if (plies > max_plies_with_stats) return std::nullopt;
      stats.resize(plies);
    }
    stats[ply] = known;
  }
  return stats;
}

}  // namespace

PgnFacts::PgnFacts(const PgnGame& game) : fault(game.fault), number(game.number) {
  if (!fault.empty()) return;
  KnownTags tags;
  for (const auto& [name, value] : game.tags) {
    if (const KnownTag* known = known_tag(name)) tags.*known->value = value;
  }
  opening = trimmed(tags.fen);
  reason = reason_of(tags);
  opening_key = opening_key_of(game, tags);
  if (!tags.event_id.empty() && parse_ordinal(tags.game_number) > 0) {
    const auto named = [](std::string_view label, std::string_view name, std::string_view id) {
      return Identity{std::string(label), std::string(name.empty() ? label : name),
                      std::string(id)};
    };
    event = tags.event;
    event_uid = tags.event_id;
    number = parse_ordinal(tags.game_number);
    pair = parse_ordinal(tags.pair);
    p1 = named(tags.white, tags.white_name, tags.white_id);
    p2 = named(tags.black, tags.black_name, tags.black_id);
    variant = named(tags.variant, tags.variant_name, tags.variant_id);
  } else {
    const auto read_name = [](Identity& identity, std::string_view value) {
      if (!value.empty()) identity.label = identity.name = normalized_name(known_value(value));
    };
    if (!tags.event.empty()) event = normalized_name(known_value(tags.event));
    read_name(p1, tags.white.empty() ? tags.red : tags.white);
    read_name(p2, tags.black);
    read_name(variant, tags.variant);
  }
  if (event_uid.empty() && (is_bye(p1.name) || is_bye(p2.name))) {
    fault = bye_reason;
  } else if (p1.label.empty() || p2.label.empty()) {
    fault = no_player_reason;
  } else if (!event_uid.empty() && game.terminator.empty()) {
    fault = cut_off_reason;
  } else {
    fault = read_result(game, tags.result, result);
    if (fault == no_result_reason) unreadable = tags.result;
  }
}

std::string escaped_move(std::string_view move) {
  std::string text = "m";
  for (const unsigned char byte : move) {
    const bool plain = std::isalnum(byte) != 0 || byte == '-' || byte == ',';
    text += plain ? std::string(1, byte) : fmt::format("_{:02x}", byte);
  }
  return text;
}

std::string exact_moves(const PgnGame& game) {
  if (game.tag("EscapedMoves").empty()) return game.moves;
  std::string moves;
  for (std::string_view word : split_at(game.moves)) {
    if (!moves.empty()) moves += ' ';
    if (word.size() > 1 && word[0] == 'm') word.remove_prefix(1);
    for (std::size_t i = 0; i < word.size(); ++i) {
      unsigned char byte = 0;
      const char* const digits = word.data() + i + 1;
      // Do not decode a space, which would split the move in two.
      const bool escaped = word[i] == '_' && i + 2 < word.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                           !trimmed(std::string(1, byte)).empty();
      moves += escaped ? static_cast<char>(byte) : word[i];
      if (escaped) i += 2;
    }
  }
  return moves;
}

bool is_reserved_tag(std::string_view name) {
  const KnownTag* known = known_tag(name);
  return known != nullptr && known->reserved;
}

ParsedGame parsed_game(const PgnGame& game) {
  const PgnFacts facts(game);
  if (!facts.fault.empty()) return {{}, facts.fault, std::string(facts.unreadable)};
  auto stats = stats_of(game);
  if (!stats) return {{}, too_many_stats_reason};
  PortableGame portable{.event = facts.event,
                        .event_uid = std::string(facts.event_uid),
                        .variant = facts.variant,
                        .rules = std::string(game.tag("VariantRules")),
                        .p1 = facts.p1,
                        .p2 = facts.p2,
                        .opening_key = facts.opening_key};
  GameRecord& record = portable.record;
  record.number = facts.number;
  record.pair = facts.pair;
  record.result = facts.result;
  record.reason = facts.reason;
  record.round = parse_ordinal(game.tag("Round"));
  record.opening = facts.opening;
  record.moves = exact_moves(game);
  record.stats = std::move(*stats);
  record.detail = game.tag("ReasonDetail");
  record.started = game.tag("Started");
  const NamedValues derived = derived_pgn_tags(record);
  for (const auto& tag : game.tags) {
    if (!is_reserved_tag(tag.first) && std::ranges::find(derived, tag) == derived.end()) {
      record.tags.push_back(tag);
    }
  }
  return {std::move(portable), {}};
}

}  // namespace tiaojia::arena
