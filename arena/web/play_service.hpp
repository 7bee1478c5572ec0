#pragma once

#include "arena/web/engine_pool.hpp"
#include "arena/web/page_json.hpp"
#include "arena/web/serve.hpp"
#include "arena/web/table_shelf.hpp"

namespace tiaojia::arena {

/// Answers the play view. Each request holds its whole game, so nothing is kept for a visitor.
/// A request picks among the engines, variants and strategies that are on offer, and none of its
/// text reaches an engine. Any thread may call this; what cannot be answered throws.
class PlayService {
 public:
  PlayService(const ServeSettings& settings, TableShelf& tables);

  PageJson offers() const;
  PageJson position(const PageJson& request) const;
  PageJson engine_move(const PageJson& request);

 private:
  struct Opponent {
    EngineSettings settings;
    std::vector<std::string> variants{};
    std::optional<protocol::OptionDeclaration> strategy{}, skill{};
    bool reads_tables = false;
  };

  Opponent meet(const EngineSettings& settings) const;
  const PlayedVariant& variant_of(const PageJson& request) const;
  Game game_of(const PageJson& request) const;
  EngineSettings engine_for(const Opponent& opponent, const PageJson& request) const;

  const ServeSettings& settings_;
  TableShelf& tables_;
  std::vector<Opponent> opponents_;
  EnginePool pool_;
};

}  // namespace tiaojia::arena
