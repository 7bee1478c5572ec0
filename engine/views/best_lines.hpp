#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/rules/game.hpp"
#include "engine/views/page_json.hpp"
#include "protocol/replies.hpp"

namespace tiaojia {

// What an engine has said so far of one position. The game must outlive this.
class BestLines {
 public:
  BestLines(const Game& game, protocol::Dialect dialect) : game_(game), dialect_(dialect) {}

  void note(const protocol::Info& info);
  // Takes the engine's move, which need not be the first of its best line. Throws RulesError.
  void conclude(const std::string& move);
  // The lines, with the best score first; and the engine's move, once it has concluded.
  PageJson view() const;

 private:
  const Game& game_;
  protocol::Dialect dialect_;
  std::map<std::int64_t, protocol::Info> lines_;
  std::optional<std::int64_t> nodes_;
  std::optional<std::string> move_;
};

}  // namespace tiaojia
