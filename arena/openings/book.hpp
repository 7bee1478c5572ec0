#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "arena/match/played_variant.hpp"

namespace tiaojia::arena {

struct Book {
  std::string lines{};  ///< An opening on each, with its newline.
  /// Whether the lines are checked positions. A long book's lines stay as written, since checking
  /// all of them would delay the first game.
  bool checked = true;
};

inline constexpr std::size_t max_book_megabytes = 1024;

/// A book is PGN, or has on each line a FEN, a list of moves, or a FEN and moves. No more than
/// `plies` moves are taken from each. The text must be normalized (text_file.hpp). Throws for an
/// empty book, and for a bad or finished position among those that it checks, naming the line.
Book parse_book(std::string_view text, const std::string& source, const PlayedVariant& variant,
                std::optional<int> plies = {}, std::optional<bool> checked = {});

/// Reads a variant's book as -openings file= names it: a file, a folder with VARIANT.txt (.epd,
/// .pgn), or the shipped book. It is empty if the folder or the shipped books omit the variant.
Book read_book(const std::filesystem::path& path, const PlayedVariant& variant,
               std::optional<int> plies = {}, const std::string& encoding = "",
               std::optional<bool> checked = {});

/// Plays out a line of an unchecked book. Throws RulesError.
std::string position_of_line(std::string_view line, const PlayedVariant& variant, Arbiter& game,
                             std::optional<int> plies);

/// The blocking games are too small to have a long book.
bool has_long_builtin_book(const PlayedVariant& variant);

}  // namespace tiaojia::arena
