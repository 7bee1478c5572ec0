#include "arena/schedulers/cheapest_matching.hpp"

#define LEMON_ONLY_TEMPLATES
#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace tiaojia::arena {

std::vector<int> cheapest_matching(int count, const std::vector<PossiblePair>& pairs) {
  using Graph = lemon::SmartGraph;
  Graph graph;
  for (int node = 0; node < count; ++node) graph.addNode();
  Graph::EdgeMap<std::int64_t> weights(graph);
  for (const auto& [one, other, cost] : pairs) {
    weights[graph.addEdge(Graph::nodeFromId(one), Graph::nodeFromId(other))] = -cost;
  }
  lemon::MaxWeightedPerfectMatching matching(graph, weights);
  if (!matching.run()) return {};
  std::vector<int> partners(count);
  for (int node = 0; node < count; ++node)
    partners[node] = Graph::id(matching.mate(Graph::nodeFromId(node)));
  return partners;
}

}  // namespace tiaojia::arena
