#include "engine/solver/assemble.hpp"

#include "engine/rules/notation.hpp"
#include "engine/solver/table_file.hpp"

// Turns a finished journal into a table file. The journal lists positions by ply, and the table
// lists values by position. For each chunk, every ply's record is read and its positions get that
// ply as their distance. Positions in no record are draws. Chunks are compressed in parallel and
// written in order, so only a few are in memory at once.

namespace tiaojia {
namespace {

struct PackedChunk {
  std::vector<std::string> blocks;
  TableSummary summary;
  std::size_t longest_win_entry = 0;
};

PackedChunk pack_chunk(const Space& space, const Journal& journal, std::size_t chunk) {
  const int pieces = space.pieces;
  const std::size_t size = journal.chunk_entries();
  const std::size_t first_slot = chunk * size >> pieces;
  const std::size_t slots = std::min(size >> pieces, space.index.size() - first_slot);
  const Colouring all = space.colourings() - 1;
  PackedChunk packed;
  TableSummary& summary = packed.summary;
  std::vector<int> images(slots);
  for (std::size_t slot = 0; slot < slots; ++slot) {
    images[slot] =
        space.layout.symmetries() / space.layout.self_symmetries(space.index[first_slot + slot]);
    summary.positions += images[slot] * (all - 1);
  }

  std::string low(slots << pieces, '\0');
  std::string high = low;
  for (int ply = 0; ply < journal.plies(); ++ply) {
    const std::array codes{encode({Verdict::win, ply}), encode({Verdict::loss, ply})};
    std::array<std::uint64_t, 2> counts{};
    journal.read(ply, chunk).for_each([&](std::size_t index, Verdict verdict) {
      const std::size_t lost = verdict == Verdict::loss ? 1 : 0;
      const std::size_t entry = space.index_in_plane(index, verdict) - chunk * size;
      if ((entry & all) == 0) return;
      if (lost == 0 && counts[0] == 0) packed.longest_win_entry = chunk * size + entry;
      counts[lost] += images[entry >> pieces];
      low[entry] = static_cast<char>(codes[lost]);
      if (codes[lost] > 0xFF) high[entry] = static_cast<char>(codes[lost] >> 8);
    });
    if (counts[0] != 0) summary.longest_win = ply;
    summary.wins += counts[0];
    summary.losses += counts[1];
    summary.by_ply.push_back(counts[0] + counts[1]);
  }

  for (std::size_t slot = 0; slot < slots; slot += slots_per_block(pieces)) {
    const std::size_t length = std::min(slots_per_block(pieces), slots - slot);
    const Occupancy* first = &space.index.all()[first_slot + slot];
    packed.blocks.push_back(TableWriter::pack({{first, first + length},
                                               low.substr(slot << pieces, length << pieces),
                                               high.substr(slot << pieces, length << pieces)}));
  }
  return packed;
}

void add_counts(const Space& space, const PackedChunk& chunk, TableSummary& total) {
  total.positions += chunk.summary.positions;
  total.wins += chunk.summary.wins;
  total.losses += chunk.summary.losses;
  total.by_ply.resize(chunk.summary.by_ply.size());
  std::ranges::transform(total.by_ply, chunk.summary.by_ply, total.by_ply.begin(), std::plus());
  if (chunk.summary.longest_win <= total.longest_win) return;
  total.longest_win = chunk.summary.longest_win;
  Position position = space.position_at(chunk.longest_win_entry);
  position.ply = position.repeats(space.variant->start) ? 1 : 0;
  total.longest_win_fen = to_fen(space.variant->board, position);
}

}  // namespace

void assemble_table(const Space& space, const Journal& journal, const File& file,
                    const Workers& workers) {
  TableWriter writer(file);
  TableSummary summary{.pieces = space.pieces, .stored = space.entries()};
  std::size_t slot = 0;
  const std::size_t batch = static_cast<std::size_t>(workers.threads) * 8;
  for (std::size_t first = 0; first < journal.chunks(); first += batch) {
    std::vector<PackedChunk> chunks(std::min(batch, journal.chunks() - first));
    in_parallel(workers.threads, chunks.size(), [&](std::size_t index) {
      chunks[index] = pack_chunk(space, journal, first + index);
    });
    for (const PackedChunk& chunk : chunks) {
      add_counts(space, chunk, summary);
      for (const std::string& block : chunk.blocks) {
        writer.add(space.index[slot], block);
        slot += slots_per_block(space.pieces);
      }
    }
    workers.on_progress(Stage::writing_table, static_cast<double>(first + chunks.size()) /
                                                  static_cast<double>(journal.chunks()));
  }
  while (!summary.by_ply.empty() && summary.by_ply.back() == 0) summary.by_ply.pop_back();
  writer.finish(*space.variant, summary);
}

}  // namespace tiaojia
