#include "arena/event/event_variants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/base/digest.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/event/known_players.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/openings/book.hpp"
#include "arena/players/identity.hpp"
#include "arena/schedulers/formats.hpp"
#include "arena/worker/trials.hpp"
#include "engine/solver/game_audit.hpp"

namespace tiaojia::arena {
namespace {

/// Starts the referee once, and computes the variant's fingerprint from its files and options.
/// `before` is the stored variant that it should match, or null.
void identify_referee(EventVariant& variant, const EventVariant* before, Store* store,
                      VariantCache& cache, Words& notes) {
  const bool is_given = variant.fingerprint.empty();
  const Participant& referee = *variant.referee;
  for (const std::string& remark : hold_referee_trial(variant, cache))
    notes.push_back("the referee " + remark);
  if (store == nullptr) {
    variant.fingerprint = PlayerIdentity(without_limits(referee)).fingerprint();
    return;
  }
  const VariantRecord now = KnownPlayers(*store).variant_of(referee);
  variant.fingerprint = now.fingerprint;
  if (before == nullptr) return;
  const Joins joins = store->joins("variant");
  const std::string change = change_in(without_limits(*before->referee), without_limits(referee));
  if (change.empty() || joins(now.id) == joins(before->id)) {
    variant.fingerprint = before->fingerprint;
  } else if (!is_given) {
    throw std::runtime_error(fmt::format(
        "the referee of {} has changed since the event began: {}. Undo that, or start "
        "a new event. If the rules are the same, join can then combine the two variants",
        printable(variant.name), change));
  }
}

/// Prefers the built-in book, because random openings need over a hundred times as many games. A
/// stored event keeps its openings, even if the default or the shipped books have changed.
void choose_openings(EventRequest& request, const EventRecord* stored, VariantCache& cache) {
  EventSpec& spec = request.spec;
  const auto is_builtin = [](const EventSpec& event) {
    return event.openings.book == OpeningSettings::builtin;
  };
  const auto has_long_book = [&](const EventVariant& variant) {
    return has_long_builtin_book(cache.played(variant));
  };
  if (!request.chose_openings && (spec.sprt || format_of(spec).prefers_book) &&
      (stored != nullptr ? is_builtin(*stored) : std::ranges::any_of(spec.variants, has_long_book)))
    spec.openings.book = OpeningSettings::builtin;
  if (stored == nullptr) return;
  for (std::size_t i = 0; i < std::min(spec.variants.size(), stored->variants.size()); ++i) {
    spec.variants[i].book.checked = stored->variants[i].book.checked;
    if (is_builtin(spec) && is_builtin(*stored)) spec.variants[i].book = stored->variants[i].book;
  }
}

/// Empty if the variant has no book.
std::string book_lines(const EventRequest& request, EventVariant& variant, bool is_new,
                       Store* store, const PlayedVariant& played) {
  const OpeningSettings& openings = request.spec.openings;
  const std::string known = variant.book.digest;
  if (request.books.contains(known)) return request.books.at(known);
  if (std::string lines = store != nullptr ? store->book(known) : ""; !lines.empty()) return lines;
  if (openings.book.empty()) return "";
  Book book =
      read_book(openings.book, played, openings.plies, request.encoding,
                is_new && known.empty() ? std::nullopt : std::optional(variant.book.checked));
  variant.book.checked = book.checked;
  variant.book.digest = book.lines.empty() ? "" : digest(book.lines);
  if (!known.empty() && known != variant.book.digest)
    throw std::runtime_error(openings.book.string() + " has changed since the event began");
  return std::move(book.lines);
}

void require_openings(EventRequest& request, VariantCache& cache) {
  const OpeningSettings& openings = request.spec.openings;
  Words without_book;
  for (const EventVariant& variant : request.spec.variants) {
    const PlayedVariant& played = cache.played(variant);
    if (variant.book.size > 0 && openings.start > variant.book.size) {
      request.notes.push_back(
          fmt::format("-openings start={} is past the {} of {}, so it wraps around to the first",
                      openings.start, counted(variant.book.size, "opening"), variant.name));
    }
    if (variant.book.size > 0) continue;
    without_book.push_back(variant.name);
    if (played.arbiter()->outcome())
      throw std::runtime_error(
          fmt::format("{} is already over in its starting position", variant.name));
    if (played.referee() && !played.referee()->lists_moves && openings.plies > 0)
      throw std::runtime_error(
          "-openings plies= needs a book, or a referee that answers query moves");
  }
  if (openings.book.empty() || without_book.empty()) return;
  const std::string lack =
      fmt::format("{} has no book for {}", openings.book.string(), fmt::join(without_book, ", "));
  if (without_book.size() == request.spec.variants.size()) throw std::runtime_error(lack);
  request.notes.push_back(lack + "; random openings are used there");
}

void require_tables(EventRequest& request, const std::vector<std::string>& books,
                    VariantCache& cache) {
  const EventSpec& spec = request.spec;
  Words lacking;
  for (std::size_t i = 0; const EventVariant& variant : spec.variants) {
    const std::string& lines = books[i++];
    const Game first = game_from(cache.played(variant).rules(),
                                 variant.book.checked ? lines.substr(0, lines.find('\n')) : "");
    const std::string lack =
        lack_of_table(cache.tables(variant, spec.session.table_folder), first.position());
    if (!lack.empty()) lacking.push_back("-tables: " + lack);
  }
  if (lacking.size() == spec.variants.size()) throw std::runtime_error(lacking.front());
  request.notes.insert(request.notes.end(), lacking.begin(), lacking.end());
}

}  // namespace

std::vector<std::string> prepare_variants(EventRequest& request, const EventRecord* stored,
                                          Store* store, VariantCache& cache) {
  for (EventVariant& variant : request.spec.variants) {
    if (!variant.referee) continue;
    std::optional<EventVariant> before;
    if (!variant.fingerprint.empty()) before = variant;
    for (std::size_t i = 0; stored != nullptr && i < stored->variants.size(); ++i) {
      if (stored->variants[i].referee && stored->variants[i].name == variant.name)
        before = stored->variants[i];
    }
    identify_referee(variant, before ? &*before : nullptr, store, cache, request.notes);
  }
  choose_openings(request, stored, cache);
  std::vector<std::string> books;
  for (EventVariant& variant : request.spec.variants) {
    books.push_back(book_lines(request, variant, stored == nullptr, store, cache.played(variant)));
    variant.book.size = std::ranges::count(books.back(), '\n');
  }
  require_openings(request, cache);
  if (request.spec.tables.any()) require_tables(request, books, cache);
  return books;
}

Words referee_remarks(const EventSpec& spec, VariantCache& cache) {
  Words lines;
  for (const EventVariant& variant : spec.variants) {
    const auto& program = cache.played(variant).referee();
    if (!program) continue;
    lines.push_back(printable(
        fmt::format("Referee of {}: {}", variant.name, program->settings.command_line())));
    if (!program->lists_moves) {
      lines.emplace_back(
          "  It does not answer query moves: legality is not checked, and no opening is random");
    }
    if (!program->gives_positions) {
      lines.emplace_back(
          "  It does not answer query fen: a book's positions are not checked, and an opening's "
          "moves are stored as part of the game");
    }
  }
  return lines;
}

}  // namespace tiaojia::arena
