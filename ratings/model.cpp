#include "ratings/model.hpp"

namespace tiaojia::ratings {

SymmetricMatrix assemble(const Pairings& pairings, const std::vector<bool>& held,
                         const std::function<Share(const Pairing&)>& share_of) {
  const std::size_t variants = pairings.variant_count;
  std::vector<double> diagonal(pairings.parameter_count());
  std::vector<double> mixed(pairings.player_count * variants);
  SymmetricMatrix matrix;
  matrix.rows.reserve(pairings.all.size() + mixed.size() + diagonal.size());
  matrix.values.reserve(matrix.rows.capacity());
  const auto add = [&](Index row, Index column, double value) {
    if (held[row] || held[column] || value == 0) return;
    if (matrix.rows.back() != static_cast<int>(row)) {
      matrix.rows.push_back(static_cast<int>(row));
      matrix.values.push_back(0);
    }
    matrix.values.back() += value;
  };

  // A pairing touches no column before that of its low player, so each is complete in its turn.
  auto pairing = pairings.all.begin();
  for (Index column = 0; column < pairings.parameter_count(); ++column) {
    matrix.column_starts.push_back(static_cast<int>(matrix.rows.size()));
    matrix.rows.push_back(static_cast<int>(column));
    matrix.values.push_back(0);
    for (; pairing != pairings.all.end() && pairing->low == column; ++pairing) {
      const Share share = share_of(*pairing);
      add(pairing->high, column, -share.lead);
      diagonal[column] += share.lead;
      diagonal[pairing->high] += share.lead;
      diagonal[pairings.advantage_parameter(pairing->variant)] += share.advantage;
      mixed[column * variants + pairing->variant] += share.mixed;
      mixed[pairing->high * variants + pairing->variant] -= share.mixed;
    }
    for (Index variant = 0; column < pairings.player_count && variant < variants; ++variant) {
      add(pairings.advantage_parameter(variant), column, mixed[column * variants + variant]);
    }
    matrix.diagonal(column) = held[column] ? 1 : diagonal[column];
  }
  matrix.column_starts.push_back(static_cast<int>(matrix.rows.size()));
  return matrix;
}

}  // namespace tiaojia::ratings
