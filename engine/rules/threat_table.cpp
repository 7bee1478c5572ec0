#include "engine/rules/threat_table.hpp"

namespace tiaojia {

ThreatTable::ThreatTable(const Variant& variant) {
  for (const Point arrival : PointsOf(variant.board.all())) {
    const std::uint32_t mark = std::uint32_t{1} << (arrival % 32);
    int helped = 0;
    int carries = 0;
    for (const Pattern& pattern : variant.patterns.at(arrival)) {
      if (pattern.helper != 0) {
        const int lane = helped++ % lanes;
        as_helper_.at(lowest(pattern.helper))[lane] |= mark;
        as_victim_.at(lowest(pattern.victims)).beside_helper[lane] |= mark;
      } else {
        const int lane = carries++ % (lanes / 2);
        as_victim_.at(lowest(pattern.victims)).carried[lane] |= mark;
        as_victim_.at(highest(pattern.victims)).carried[lane + lanes / 2] |= mark;
      }
    }
  }
}

}  // namespace tiaojia
