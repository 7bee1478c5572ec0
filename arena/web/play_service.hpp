#pragma once

#include "arena/web/analysis.hpp"
#include "arena/web/engine_pool.hpp"
#include "arena/web/table_shelf.hpp"
#include "arena/web/variant_shelf.hpp"

namespace tiaojia::arena {

/// Answers the play view and the analysis. Each request holds its whole game, so nothing is kept
/// for a visitor. A request picks among the engines, variants and strategies that are on offer, and
/// none of its text reaches an engine. Any thread may call this; what cannot be answered throws.
class PlayService {
 public:
  PlayService(const ServeSettings& settings, TableShelf& tables);

  PageJson offers() const;
  PageJson position(const PageJson& request);
  PageJson map(const PageJson& request);
  /// Turns pasted text into the members of a request.
  PageJson read(const PageJson& request);
  PageJson engine_move(const PageJson& request);
  /// Checks the request now, and returns the work.
  std::function<void(const AnalysisSink&)> analysis(const PageJson& request);

 private:
  struct Opponent {
    EngineSettings settings;
    std::vector<std::string> variants{};
    std::optional<protocol::OptionDeclaration> strategy{}, skill{}, lines{};
    bool reads_tables = false;
    bool learns_rules = false;

    bool plays(const ShelvedVariant& variant) const;
  };
  /// A position, and the engine that is to think about it.
  struct Question {
    std::size_t opponent;
    EngineSettings engine;
    PlayedVariant variant;
    Game game;
    protocol::Go go;
    Micros allowance;
  };

  Opponent meet(const EngineSettings& settings) const;
  EngineSettings engine_for(const Opponent& opponent, const PageJson& request) const;
  Question question_of(const PageJson& request);
  void consult(const Question& question,
               const std::function<void(Engine&, std::string& complaint)>& work);

  const ServeSettings& settings_;
  TableShelf& tables_;
  VariantShelf variants_;
  std::vector<Opponent> opponents_;
  EnginePool pool_;
};

}  // namespace tiaojia::arena
