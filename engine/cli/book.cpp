#include <fmt/format.h>

#include "engine/cli/commands.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia {

void print_book(Engine& engine, const BookRequest& request, BookSearches searches) {
  const Variant& variant = engine.game().variant();
  const std::vector<Position> book = request.kind == BookKind::unbalanced
                                         ? unbalanced_book(engine, request, searches)
                                         : make_book(variant, engine.tables(), request);
  if (book.empty())
    throw std::runtime_error(
        fmt::format("{} has no such opening within {} plies; try more --plies, or another --kind",
                    variant.name, request.most_plies));
  constexpr std::array kinds{"random", "drawn but sharp", "won, but only after many plies",
                             "unbalanced, by search"};
  // In a blocking game, every reachable win may be short.
  const bool may_be_short = request.kind == BookKind::long_wins && !variant.switches.captures();
  fmt::print("# {} openings of {}: {}\n", book.size(), variant.name,
             may_be_short ? "won positions that can occur, the longest wins first"
                          : kinds[static_cast<int>(request.kind)]);
  for (const Position& position : book) fmt::print("{}\n", to_fen(variant.board, position));
  if (std::ssize(book) < request.size)
    fmt::print(stderr, "Found only {} such openings within {} plies.\n", book.size(),
               request.most_plies);
}

}  // namespace tiaojia
