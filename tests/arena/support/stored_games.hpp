#pragma once

#include <string>
#include <vector>

#include "arena/model/stored_rules.hpp"
#include "arena/store/store.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::test {

/// An event of two players as a run would store it. Each game depends only on its number.
struct StoredEvent {
  std::string name = "match";
  std::string uid = "uid-1";
  arena::PlayerRecord first{.name = "new", .fingerprint = "f1", .limits = "tc=2+0.02"};
  arena::PlayerRecord second{.name = "old", .fingerprint = "f2", .limits = "tc=2+0.02"};
  VariantPtr variant = builtin_variant("tiaojiaqi");
  int pairs = 6;
  arena::Shard shard{};
  std::uint64_t seed = 1;

  arena::GameRecord game(int number) const {
    arena::GameRecord record;
    record.number = number;
    record.round = record.pair = (number + 1) / 2;
    std::uint64_t luck = scramble(seed * 1000 + number);
    record.result = static_cast<arena::GameResult>(luck % 3);
    record.reason = static_cast<arena::EndReason>(1 + number % 9);
    record.detail = number % 2 == 0 ? "" : "said {\"no\"} \\n\nand left; C:\\";
    record.started = "2026-01-31T09:30:00Z";
    Game played(variant);
    if (record.pair % 2 == 0) played = Game(variant, after_one_move());
    record.opening = played.fen();
    for (int ply = 0; ply < 30 && !played.over(); ++ply) {
      luck = scramble(luck);
      const MoveList moves = played.legal_moves();
      played.play(moves[luck % moves.size()]);
      record.moves += (ply == 0 ? "" : " ") + to_text(variant->board, played.moves().back());
      record.stats.push_back({.micros = luck % 99999,
                              .depth = ply,
                              .nodes = luck % 777,
                              .score = ply - 9,
                              .clock_ms = 2000 - ply});
    }
    return record;
  }

  Position after_one_move() const {
    Game played(variant);
    played.play(played.legal_moves()[0]);
    return played.position();
  }

  void write(const std::string& database) const {
    arena::Store store(database, arena::Store::Mode::create);
    arena::EventRecord event{{}, 0, uid, name};
    event.seed = seed;
    event.stages = {{2, pairs}};
    event.planned_games = 2 * pairs;
    event.players = {{store.add_player(first).id}, {store.add_player(second).id}};
    event.variants = {{store.add_variant(arena::variant_record(*variant))}};
    if (shard.count > 1) event.shards = {shard};
    store.save_event(event);
    for (int number = 1; number <= 2 * pairs; ++number) {
      arena::GameRecord record = game(number);
      record.event = event.id;
      record.variant = event.variants[0].id;
      record.p1 = event.players[1 - number % 2].id;
      record.p2 = event.players[number % 2].id;
      if (shard.holds(record.pair)) store.add_game(record);
    }
  }
};

inline std::vector<arena::GameRecord> games_in(const std::string& database) {
  arena::Store store(database, arena::Store::Mode::existing);
  std::vector<arena::GameRecord> games;
  store.read_games({}, [&](const arena::GameRecord& game) { games.push_back(game); });
  return games;
}

inline std::vector<arena::EventRecord> events_in(const std::string& database) {
  return arena::Store(database, arena::Store::Mode::existing).events();
}

}  // namespace tiaojia::test
