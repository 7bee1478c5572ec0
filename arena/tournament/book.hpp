#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/match/played_variant.hpp"

namespace tiaojia::arena {

/// Positions, as an arbiter gives them.
using Book = std::vector<std::string>;

inline constexpr std::size_t max_book_megabytes = 64;

/// The positions of a book: PGN, or on each line a FEN, a list of moves, or a FEN and moves.
/// No more than `plies` moves are taken from each. The text must be normalized (text_file.hpp).
/// Throws for a bad or finished position, naming `source` and the line, and for an empty book.
Book parse_book(std::string_view text, const std::string& source, const PlayedVariant& variant,
                std::optional<int> plies = {});

/// The book that -openings file= names for a variant: that file, or VARIANT.txt (.epd, .pgn) in
/// that folder, or the shipped one. Nothing if the last two have none.
std::optional<Book> read_book(const std::filesystem::path& path, const PlayedVariant& variant,
                              std::optional<int> plies, const std::string& encoding = "");

/// One position a line, and back.
std::string book_text(const Book& book);
Book stored_book(std::string_view text);

}  // namespace tiaojia::arena
