// The strategies against the truth of solved tables.
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/search/player.hpp"
#include "tests/support/files.hpp"

namespace tiaojia::test {
namespace {

Value value_of(const Tablebase& tables, const Game& game, Move move) {
  const Position next = play(game.variant(), game.position(), move);
  return value_of_move(game.position(), next, tables.value(next));
}

// Extra turns, passes, leaps, chains and removal all change whose win an end is.
TEST(Searches, FindQuickWinsAndClaimOnlyTrueEnds) {
  for (const char* keys : {"base = 'wuzifei'", "base = 'wumazi'", "base = 'wumaqi-remove'",
                           "base = 'mu-torere'", "base = 'wulu-tiaojia'\nextra_turn = true"}) {
    const VariantPtr variant = parse_variant(std::string("name = 'mine'\n") + keys);
    for (const std::string_view name : {"alphabeta", "mcts"}) {
      Player player(name, variant);
      Random random(3);
      for (int wins = 0, others = 0; wins < 8;) {
        const Game game = scattered_game(variant, 4, random);
        const Value truth = player.tables.value(game.position());
        const bool quick = truth.verdict == Verdict::win && truth.plies <= 3;
        if (!quick && ++others > 8) continue;
        const Move move = player.choose(game, {.nodes = quick ? 200'000 : 2000});
        const auto end = player.report.end_in;
        SCOPED_TRACE(std::string(name) + " " + keys + " " + game.fen());
        ASSERT_TRUE(end || !quick);
        wins += quick ? 1 : 0;
        if (!end) continue;
        EXPECT_EQ(value_of(player.tables, game, move).verdict,
                  *end > 0 ? Verdict::win : Verdict::loss);
        EXPECT_GE(std::abs(*end), truth.plies);
      }
    }
  }
}

// If a move that is put off were never searched, a defence would be missed and a false win claimed.
TEST(Alphabeta, ThreadsThatDivideTheMovesClaimOnlyTrueEnds) {
  const VariantPtr variant = builtin_variant("wulu");
  Player player("alphabeta", variant, {.hash_megabytes = 1, .threads = 3});
  Random random(8);
  int claims = 0;
  for (int round = 0; round < 30; ++round) {
    const Game game = scattered_game(variant, 5, random);
    const Move move = player.choose(game, {.nodes = 20'000});
    const auto end = player.report.end_in;
    if (!end) continue;
    ++claims;
    EXPECT_EQ(value_of(player.tables, game, move).verdict, *end > 0 ? Verdict::win : Verdict::loss)
        << game.fen();
    EXPECT_GE(std::abs(*end), player.tables.value(game.position()).plies) << game.fen();
  }
  EXPECT_GT(claims, 3);
}

TEST(Searches, PlayWithAnyWeightsThatAFileMayHold) {
  const Game game(builtin_variant("tiaojiaqi"));
  auto file = network::builtin_network_file(game.variant()).value();
  Random random(7);
  file.weights.width = network::most_width;
  file.weights.first.assign(network::Encoder(game.variant()).inputs() * network::most_width, 0);
  file.weights.later.resize(network::buckets * network::BucketLayout(network::most_width).size);
  file.weights.policy.resize(network::PolicyRows(game.variant()).size() * network::most_width);
  for (auto& weight : file.weights.later)
    weight = static_cast<std::int16_t>(30000 + random.below(2000));
  for (std::size_t i = 0; i < file.weights.policy.size(); ++i) {
    file.weights.policy[i] = i / file.weights.width % 2 == 0 ? 127 : -128;
  }
  for (const std::string_view name : {"alphabeta", "mcts"}) {
    Player player(name, game.shared_variant(),
                  {.hash_megabytes = 1, .network = std::make_shared<network::NetworkFile>(file)});
    EXPECT_TRUE(game.legal_moves().contains(player.choose(game, {.nodes = 2000}))) << name;
  }
}

TEST(Searches, SeeTheDrawInAThirdRepetition) {
  Game game = game_at("wulu", "ooooo/ooo2/5/5/xx3 o 1");
  for (const std::string_view move : split_blanks("e5e4 a1a2 e4e5 a2a1 e5e4 a1a2 e4e5"))
    game.play(move);
  for (const std::string_view name : {"alphabeta", "mcts"}) {
    EXPECT_TRUE(Player(name, game.shared_variant()).choose(game, {.nodes = 3000}) ==
                game.parse_move("a2a1"))
        << name;
  }
}

TEST(Searches, SeeNoWinPastThePlyLimit) {
  for (const int ply : {597, 598}) {
    const Game game = game_at("tiaojiaqi", "x4/1x3/ox1x1/1xx1x/1x2x x " + std::to_string(ply));
    Player player("alphabeta", game.shared_variant());
    player.choose(game, {.depth = 8});
    EXPECT_EQ(player.report.end_in.has_value(), ply == 597);
  }
}

TEST(Mcts, KeepsItsTreeAndStaysWithinItsMemory) {
  Game game(builtin_variant("tiaojiaqi"));
  Player player("mcts", game.shared_variant());
  game.play(player.choose(game, {.nodes = 20'000}));
  EXPECT_GT(player.report.hash_permille, 990);
  EXPECT_LE(player.report.hash_permille, 1000);
  player.choose(game, {.nodes = 1});
  EXPECT_GT(player.report.hash_permille, 20);
}

std::vector<std::string> labelled(const std::string& name) {
  return lines_of(read_file(vector_path("labelled/" + name + ".txt")));
}

int errors_on_labelled(const std::string& name, SearchSettings settings,
                       std::string_view strategy = "alphabeta") {
  const VariantPtr variant = builtin_variant(name);
  settings.hash_megabytes = 1;
  Player player(strategy, variant, settings);
  const std::vector<std::string> lines = labelled(name);
  int errors = 0;
  for (const std::string& line : std::span(lines).last(300)) {
    const Game game(variant, parse_fen(variant->board, line.substr(0, line.find(';'))));
    const std::string move = to_text(variant->board, player.choose(game, {.nodes = 600}));
    errors += line.find(move, line.rfind(';')) == std::string::npos ? 1 : 0;
  }
  return errors;
}

TEST(Alphabeta, ErrsLessWithItsNetworkAndMoreAtALowSkill) {
  for (const std::string name : {"tiaojiaqi", "wuzifei", "wulu", "jiazi-tiaodan", "heshang"}) {
    const int with_network = errors_on_labelled(name, {});
    EXPECT_LE(with_network, 9) << name;
    EXPECT_GT(errors_on_labelled(name, {.uses_network = false}), with_network) << name;
    EXPECT_GT(errors_on_labelled(name, {.skill = 2}), 30) << name;
  }
}

TEST(Mcts, ErrsLessWithANetwork) {
  const auto network = std::make_shared<network::NetworkFile>(
      network::builtin_network_file(*builtin_variant("tiaojiaqi")).value());
  EXPECT_LT(2 * errors_on_labelled("tiaojiaqi", {.network = network}, "mcts"),
            errors_on_labelled("tiaojiaqi", {}, "mcts"));
}

struct Trial {
  std::size_t positions;
  std::size_t most_plies;
  std::int64_t nodes;
};

// The tables are too large for a test, so the engine defends too.
int wins_finished(const std::string& name, const std::string& kind, Trial trial) {
  const VariantPtr variant = builtin_variant(name);
  const std::vector<std::string> lines = labelled(name + "-" + kind);
  Player attacker("alphabeta", variant);
  Player defender("alphabeta", variant);
  int wins = 0;
  for (const std::string& line : std::span(lines).first(trial.positions)) {
    Game game(variant, parse_fen(variant->board, line.substr(0, line.find(';'))));
    while (!game.over() && game.moves().size() < trial.most_plies) {
      Player& mover = game.position().side == Side::x ? attacker : defender;
      game.play(mover.choose(game, {.nodes = trial.nodes}));
    }
    wins += game.outcome().result == Result::p1win ? 1 : 0;
  }
  return wins;
}

TEST(Alphabeta, FinishesLongWins) {
  EXPECT_GE(wins_finished("tiaojiaqi", "long", {.positions = 8, .most_plies = 300, .nodes = 3000}),
            6);
}

TEST(Alphabeta, TrapsALonePieceWithoutShufflingInADeepGame) {
  EXPECT_GE(wins_finished("heshang", "lone", {.positions = 5, .most_plies = 40, .nodes = 50'000}),
            4);
}

TEST(Alphabeta, ReportsNoNoiseAtALowSkill) {
  const Game game = game_at("tiaojiaqi", "ooooo/5/2x2/5/oooo1 x 1");
  for (int skill = 0; skill < full_skill; ++skill) {
    Player player("alphabeta", game.shared_variant(), {.hash_megabytes = 1, .skill = skill});
    player.choose(game, {.nodes = 1000});
    EXPECT_TRUE(player.report.end_in ||
                (player.report.centipieces < -300 && player.report.centipieces > -800))
        << skill << ": " << player.report.centipieces;
  }
}

TEST(Perfect, WinsOnTimeAndHoldsDrawsAgainstEveryStrategy) {
  const VariantPtr variant = builtin_variant("wulu");
  Player perfect("perfect", variant);
  Random random(4);
  for (const StrategyEntry& entry : strategies()) {
    Player other(entry.name, variant);
    for (int round = 0; round < 12; ++round) {
      Game game = scattered_game(variant, 4, random);
      while (perfect.tables.value(game.position()).verdict !=
             (round % 4 == 0 ? Verdict::draw : Verdict::win)) {
        game = scattered_game(variant, 4, random);
      }
      const Value truth = perfect.tables.value(game.position());
      while (!game.over() && game.moves().size() < 30) {
        game.play((game.position().side == Side::x ? perfect : other).choose(game, {.nodes = 200}));
      }
      EXPECT_NE(game.outcome().result, Result::p2win);
      if (truth.verdict == Verdict::draw) continue;
      EXPECT_EQ(game.outcome().result, Result::p1win);
      EXPECT_LE(std::ssize(game.moves()), truth.plies);
      EXPECT_TRUE(!entry.uses_tables || std::ssize(game.moves()) == truth.plies);
    }
  }
}

TEST(Perfect, DrawsWithTheMoveThatLeavesTheMostMistakes) {
  const VariantPtr variant = builtin_variant("wulu");
  Player perfect("perfect", variant);
  Random random(5);
  for (int round = 0; round < 40; ++round) {
    const Game game = scattered_game(variant, 4, random);
    if (perfect.tables.value(game.position()).verdict != Verdict::draw) continue;
    const auto mistakes = [&](Move move) {
      Game next = game;
      next.play(move);
      return value_of(perfect.tables, game, move).verdict != Verdict::draw
                 ? -1
                 : std::ranges::count_if(next.legal_moves(), [&](Move reply) {
                     return value_of(perfect.tables, next, reply).verdict == Verdict::loss;
                   });
    };
    const MoveList moves = game.legal_moves();
    EXPECT_EQ(mistakes(perfect.choose(game, {})), mistakes(std::ranges::max(moves, {}, mistakes)));
  }
}

// The game before has shuffled back and forth, so that the quickest win may stand a third time.
TEST(Perfect, DoesNotLetARepetitionSpoilAWin) {
  const VariantPtr variant = builtin_variant("wulu");
  Player perfect("perfect", variant);
  Random random(6);
  int spoiled = 0;
  for (int round = 0; round < 200'000 && spoiled < 5; ++round) {
    Game game = scattered_game(variant, 4, random);
    if (perfect.tables.value(game.position()).verdict != Verdict::loss) continue;
    const Move there = random.pick(game.legal_moves());
    game.play(there);
    const Move away = random.pick(game.legal_moves());
    const Move back{there.to, there.from, no_point};
    const Move quickest{away.to, away.from, no_point};
    for (const Move move : {away, back, quickest, there, away, back}) {
      if (game.legal_moves().contains(move)) game.play(move);
    }
    if (game.moves().size() != 7 || !game.legal_moves().contains(quickest)) continue;
    const Value value = perfect.tables.value(game.position());
    const auto worth = [&](Move move) { return value_of(perfect.tables, game, move); };
    const MoveList moves = game.legal_moves();
    if (worth(quickest) != value || std::ranges::count(moves, value, worth) != 1 ||
        std::ranges::count_if(moves,
                              [&](Move move) { return worth(move).verdict == Verdict::win; }) < 4) {
      continue;
    }
    ++spoiled;
    EXPECT_FALSE(perfect.choose(game, {}) == quickest) << game.fen();
    while (!game.over()) game.play(perfect.choose(game, {}));
    EXPECT_EQ(game.outcome().result, Result::p2win);
  }
  EXPECT_EQ(spoiled, 5);
}

}  // namespace
}  // namespace tiaojia::test
