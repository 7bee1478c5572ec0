#include "arena/runner/pgn_output.hpp"

#include <cerrno>
#include <system_error>

#include "arena/formats/pgn_writer.hpp"

namespace tiaojia::arena {

PgnOutput::PgnOutput(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.empty()) return;
  // Unbuffered, so that a game is one write and arenas can share the file.
  file_.rdbuf()->pubsetbuf(nullptr, 0);
  file_.open(path_, std::ios::app | std::ios::binary);
  if (!file_)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

void PgnOutput::clear() {
  if (is_regular_file(path_)) resize_file(path_, 0);
}

void PgnOutput::add(const ReadyEvent& event, const PlayedGame& game) {
  if (path_.empty() || !file_) return;
  const Fixture& fixture = game.fixture;
  file_ << to_pgn(game.record, event.record, event.variants[fixture.variant],
                  event.players[fixture.p1], event.players[fixture.p2]);
  if (!file_)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

}  // namespace tiaojia::arena
