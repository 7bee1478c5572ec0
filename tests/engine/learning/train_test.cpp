// `tiaojia train`.
#include <csignal>
#include <map>
#include <thread>

#include "engine/eval/network_file.hpp"
#include "engine/learning/learner.hpp"
#include "engine/learning/positions.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/held_out.hpp"
#include "engine/solver/solve.hpp"
#include "tests/engine/frontend/talk.hpp"
#include "tests/engine/largest_board.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia::test {
namespace {

const std::string small_game =
    "name = 'small'\nstart = 'ooo1/4/xxx1 x'\n"
    "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2', 'a3 b3 c3 d3', 'a1 a2 a3', 'b1 b2 b3', 'c1 c2 c3',"
    " 'd1 d2 d3', 'a1 b2 c3', 'a3 b2 c1']\n";

std::vector<Candidate> rated_moves(const Variant& variant, const network::Network& network,
                                   const Position& position) {
  std::vector<Candidate> moves;
  for (const Move move : legal_moves(variant, position)) {
    moves.push_back(candidate_of(variant, position, move));
  }
  network::FirstLayer first;
  network.activate(position, first);
  network.rate(first, moves);
  return moves;
}

// How far the learner's scores lie from those of its file. Asking is a lesson with no pace.
double storing_error(const Variant& variant, learning::Learner& learner) {
  const network::Network stored(variant, learner.rounded());
  Random random(3);
  std::vector<learning::Sample> samples;
  while (samples.size() < 200) {
    const Position position = learning::scatter_pieces(variant.board, 5, 5, random);
    samples.push_back({position.own, position.enemy,
                       static_cast<float>(stored.evaluate(position)) / network::score_per_output});
  }
  return learner.learn(samples, {.pace = 0, .greatest_pull = 1}) * network::score_per_output;
}

class Train : public testing::Test {
 protected:
  Finished train(const std::string& keys, Arguments flags) const {
    flags.insert(flags.begin(), {"train", "--variant-file", folder.write("game.toml", keys)});
    return run_engine(flags, "", folder.path());
  }
  LoadedTables solved(const VariantPtr& variant) const {
    solve_to_folder(variant, 6, folder.path(), {});
    return load_tables(variant, 6, folder.path(), 1);
  }
  // Of the decided positions that no table teaches.
  double share_with_the_right_winner(const std::string& file) const {
    const VariantPtr variant = parse_variant(small_game);
    const LoadedTables tables = solved(variant);
    const network::Network network(*variant, network::load_network_file(folder / file).weights);
    Random random(1);
    int right = 0;
    for (int asked = 0; asked < 500;) {
      const Position position = learning::any_pieces(*variant, random);
      const Value value = tables.probe(position);
      if (value.plies == 0 || !is_held_out(tables.space(6).layout, position)) continue;
      if (std::abs(count(position.own) - count(position.enemy)) > 2) continue;
      ++asked;
      right += network.evaluate(position) * static_cast<int>(value.verdict) > 50 ? 1 : 0;
    }
    return right / 500.0;
  }

  // Of the won positions that no table teaches, and where most moves are not the quickest.
  double share_where_the_policy_wins_quickest(const std::string& file) const {
    const VariantPtr variant = parse_variant(small_game);
    const LoadedTables tables = solved(variant);
    const network::Network network(*variant, network::load_network_file(folder / file).weights);
    Random random(1);
    int right = 0;
    for (int asked = 0; asked < 300;) {
      const Position position = learning::any_pieces(*variant, random);
      const Value value = tables.probe(position);
      if (value.verdict != Verdict::win || !is_held_out(tables.space(6).layout, position)) continue;
      const auto is_quickest = [&](const Candidate& move) {
        const Position next = play(*variant, position, move);
        return value_of_move(position, next, tables.probe(next)) == value;
      };
      std::vector<Candidate> moves = rated_moves(*variant, network, position);
      if (2 * std::ranges::count_if(moves, is_quickest) >= std::ssize(moves)) continue;
      ++asked;
      right += is_quickest(std::ranges::max(moves, {}, &Candidate::order)) ? 1 : 0;
    }
    return right / 300.0;
  }

  TempDir folder;
};

TEST_F(Train, LearnsFromATable) {
  solved(parse_variant(small_game));
  const Finished run = train(
      small_game, {"--tables", ".", "--samples", "400000", "--width", "64", "--out", "small.tjn"});
  EXPECT_THAT(run.err, AllOf(HasSubstr("learning from ./small-6.tjt"), HasSubstr("100% done")));
  EXPECT_GT(share_with_the_right_winner("small.tjn"), 0.9);
  EXPECT_GT(share_where_the_policy_wins_quickest("small.tjn"), 0.7);
}

TEST_F(Train, PlaysItselfWhereThereIsNoTableAndAlikeOnAnyNumberOfThreads) {
  for (const std::string threads : {"1", "3"}) {
    EXPECT_THAT(train(small_game, {"--tables", ".", "--samples", "150000", "--width", "64",
                                   "--threads", threads, "--out", threads})
                    .err,
                HasSubstr("self-play, since . has no table"));
  }
  EXPECT_TRUE(read_file(folder / "1") == read_file(folder / "3"));
  EXPECT_GT(share_with_the_right_winner("1"), 0.85);
  EXPECT_GT(share_where_the_policy_wins_quickest("1"), 0.5);
}

TEST_F(Train, TheNoisyMovesOfSelfPlayDoNotSpoilTheScores) {
  const VariantPtr variant = builtin_variant("wumaqi-remove");
  const network::Weights weights = network::builtin_network_file(*variant).value().weights;
  const network::Network network(*variant, weights);
  const learning::Teacher teacher = learning::self_play_teacher(variant);
  Random random(1);
  std::vector<learning::Sample> played;
  while (played.size() < 20'000) {
    std::ranges::copy(teacher.make_share(&network, random), std::back_inserter(played));
  }
  std::vector<learning::Sample> lesson(played.size());
  for (learning::Sample& sample : lesson) sample = random.pick(played);
  const auto error_after_lesson = [&] {
    learning::Learner learner(*variant, weights.width);
    learner.load(weights);
    learning::Stride stride = teacher.stride;
    for (int round = 0; round < 4; ++round, stride.pace /= 3) learner.learn(lesson, stride);
    return learner.learn(played, {.pace = 0, .greatest_pull = 1});
  };
  const double with_moves = error_after_lesson();
  for (learning::Sample& sample : lesson) sample.good_moves.reset();
  EXPECT_LT(with_moves, 1.15 * error_after_lesson());
}

TEST_F(Train, LearnsEvenFromASingleBatch) {
  ASSERT_EQ(train(small_game, {"--samples", "1", "--width", "64", "--out", "one"}).status, 0);
  EXPECT_GT(share_with_the_right_winner("one"), 0.7);
}

TEST_F(Train, KeepsCheckpointsFromUntrainedOnWithoutChangingTheResult) {
  const Arguments flags{"--samples", "50000", "--width", "64", "--out"};
  const auto with = [&](const Arguments& more) {
    Arguments all = flags;
    all.insert(all.end(), more.begin(), more.end());
    return train(small_game, all).status;
  };
  ASSERT_EQ(with({"plain.tjn"}), 0);
  ASSERT_EQ(with({"kept.tjn", "--checkpoints", "2"}), 0);
  EXPECT_TRUE(read_file(folder / "kept.tjn") == read_file(folder / "plain.tjn"));
  EXPECT_FALSE(read_file(folder / "kept-1.tjn") == read_file(folder / "kept.tjn"));
  EXPECT_LT(share_with_the_right_winner("kept-0.tjn"), 0.7);
  EXPECT_GT(share_with_the_right_winner("kept-1.tjn"), 0.7);
  EXPECT_FALSE(std::filesystem::exists(folder / "kept-2.tjn"));
}

TEST_F(Train, GoesOnFromANetworkOfRelease2) {
  const std::string old = source_path("tests/release_2/engine");
  ASSERT_EQ(train(read_file(old + "/steps.toml"),
                  {"--from", old + "/steps.tjn", "--samples", "1", "--out", "new"})
                .status,
            0);
  EXPECT_THAT(network::load_network_file(folder / "new").weights.policy,
              testing::Contains(testing::Ne(0)));
}

TEST_F(Train, MakesAnotherNetworkFromAnotherSeed) {
  const auto network = [&](Arguments flags) {
    flags.insert(flags.end(), {"--samples", "1", "--width", "64", "--out", "seeded"});
    EXPECT_EQ(train(small_game, flags).status, 0);
    return read_file(folder / "seeded");
  };
  const std::string usual = network({});
  EXPECT_TRUE(network({"--seed", "0"}) == usual);
  EXPECT_FALSE(network({"--seed", "1"}) == usual);
}

TEST_F(Train, MakesANetworkThatPlaysOnTheLargestBoard) {
  ASSERT_EQ(
      train(largest_board() + "captured = 'remove'", {"--minutes", "0.001", "--out", "l"}).status,
      0);
  EXPECT_THAT(answers("setoption name EvalFile value " + folder / "l" + "\ngo depth 2\n",
                      {"--variant-file", folder / "game.toml"}),
              ElementsAre(some_move()));
}

TEST_F(Train, NeverSeesAPositionThatIsHeldOut) {
  for (const char* keys : {"", "captured = 'remove'\nextra_turn = true"}) {
    const VariantPtr variant = parse_variant(small_game + keys);
    LoadedTables tables(variant);
    for (const TableFile& file : solve_in_memory(variant, 6)) tables.load(file, 1);
    Random random(1);
    const auto samples = learning::table_teacher(variant, tables).make_share(nullptr, random);
    ASSERT_GT(samples.size(), 1000);
    for (const auto& [own, enemy, target, is_drawn, good_moves] : samples) {
      ASSERT_FALSE(is_held_out(tables.space(6).layout, {own, enemy}));
      ASSERT_EQ((target > 0) - (target < 0), static_cast<int>(tables.probe({own, enemy}).verdict));
    }
    const auto played = learning::self_play_teacher(variant).make_share(nullptr, random);
    ASSERT_GT(played.size(), 1000);
    for (const auto& [own, enemy, target, is_drawn, good_moves] : played) {
      ASSERT_FALSE(is_held_out(tables.space(6).layout, {own, enemy}));
    }
  }
}

TEST_F(Train, SeeksOutTheLongestWinsAndTellsThemFromDrawsAndFromEachOther) {
  const VariantPtr variant = parse_variant(small_game);
  const LoadedTables tables = solved(variant);
  Random random(1);
  std::map<int, float> targets;
  for (const auto& sample : learning::table_teacher(variant, tables).make_share(nullptr, random)) {
    const int plies = tables.probe({sample.own, sample.enemy}).plies;
    if (plies > 0) targets[plies] = std::abs(sample.target);
  }
  int longest = 0;
  for (std::size_t entry = 0; entry < tables.space(6).entries(); ++entry) {
    longest = std::max(longest, tables.stored(6, entry).plies);
  }
  ASSERT_EQ(std::ssize(targets), longest);
  for (int plies = 1; plies < longest; ++plies) EXPECT_GT(targets[plies], targets[plies + 1]);
  EXPECT_GT(targets[longest], 0.17);
}

TEST_F(Train, StoredWeightsMeanTheSameToTheLearnerAndToTheEngineAtAGreaterWidthToo) {
  const VariantPtr variant = builtin_variant("wulu");
  const network::Weights weights = network::builtin_network_file(*variant).value().weights;
  const network::Network network(*variant, weights);
  for (const int width : {weights.width, weights.width + network::width_step}) {
    learning::Learner learner(*variant, width);
    learner.load(weights);
    const network::Network stored_again(*variant, learner.rounded());
    Random random(2);
    std::vector<learning::Sample> samples;
    int score_drift = 0;
    int logit_drift = 0;
    while (samples.size() < 200) {
      const Position position = scattered_game(variant, 10, random).position();
      const int score = network.evaluate(position);
      samples.push_back(
          {position.own, position.enemy, static_cast<float>(score) / network::score_per_output});
      score_drift += std::abs(stored_again.evaluate(position) - score);
      logit_drift += std::abs(rated_moves(*variant, stored_again, position).front().order -
                              rated_moves(*variant, network, position).front().order);
    }
    EXPECT_LT(learner.learn(samples, {.pace = 0, .greatest_pull = 1}) * network::score_per_output,
              2);
    EXPECT_LT(score_drift / 200, 3);
    EXPECT_LT(logit_drift / 200, network::logit_unit / 20);
  }
}

TEST_F(Train, WeightsThatOutgrowTheFileAreCutInTheLearnerToo) {
  const VariantPtr variant = builtin_variant("wulu");
  network::Weights weights = network::builtin_network_file(*variant).value().weights;
  // The first neuron will be stored at an eighth of this size, for which its outgoing weights are
  // too large to make up.
  for (std::size_t i = 0; i < weights.first.size(); i += weights.width) {
    weights.first[i] = static_cast<std::int8_t>(std::clamp(8 * weights.first[i], -127, 127));
  }
  const network::BucketLayout at(weights.width);
  for (int bucket = 0; bucket < network::buckets; ++bucket) {
    for (int j = 0; j < network::second_width; ++j) {
      weights.later[bucket * at.size + at.second + j * at.width] = -32767;
    }
  }
  learning::Learner learner(*variant, weights.width);
  learner.load(weights);
  const double before_any_lesson = storing_error(*variant, learner);
  EXPECT_LT(storing_error(*variant, learner), before_any_lesson / 3);
}

TEST_F(Train, TheSmallWeightsOfANewNetworkAreStoredFinely) {
  const VariantPtr variant = builtin_variant("wulu");
  learning::Learner learner(*variant, 128);
  EXPECT_LT(storing_error(*variant, learner), 4);
}

TEST_F(Train, AnInterruptedRunLeavesTheOldFileAndOneToGoOnFrom) {
  const std::string old = folder.write("a.tjn", "tiaojia network 1\n");
  Child child({engine_program(), "train", "--variant-file", folder.write("game.toml", small_game),
               "--threads", "1", "--width", "64", "--out", old});
  const auto has_whole_part = [&] {
    return answers("setoption name EvalFile value " + old + ".part\n").empty();
  };
  for (int tries = 0; tries < 500 && !has_whole_part(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  child.signal(SIGINT);
  child.wait();
  EXPECT_EQ(read_file(old), "tiaojia network 1\n");
  EXPECT_EQ(train(small_game, {"--from", old + ".part", "--samples", "1", "--out", old}).status, 0);
  EXPECT_EQ(network::load_network_file(old).weights.width, 64);
}

TEST_F(Train, RefusesBeforeItBeginsAndReplacesNothingButANetwork) {
  const std::string database =
      folder.write("games.part", "SQLite format 3" + std::string(999, '\0'));
  folder.write("notes-2", "my notes");
  ASSERT_EQ(train(small_game, {"--samples", "1", "--out", "wide"}).status, 0);
  for (const auto& [flags, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"--out", database}, "a database"},
           {{"--out", "games"}, "a database"},
           {{"--out", "game.toml"}, "game.toml is not a network"},
           {{"--out", "."}, ". is not a network"},
           {{"--out", ""}, "--out"},
           {{"--out", "no/such"}, "no/such"},
           {{"--out", "a", "--from", database}, "games.part is damaged, or is not a network"},
           {{"--out", "a", "--from", source_path("engine/eval/networks/wulu.tjn")},
            "another board"},
           {{"--out", "a", "--tables", "nowhere"}, "nowhere"},
           {{"--out", "a", "--minutes", "0"}, "--minutes"},
           {{"--out", "a", "--minutes", "nan"}, "--minutes"},
           {{"--out", "a", "--minutes", "1", "--samples", "1"}, "excludes"},
           {{"--out", "notes", "--checkpoints", "3"}, "notes-2 exists"},
           {{"--out", "a", "--checkpoints", "0"}, "--checkpoints"},
           {{"--out", "a", "--from", "wide", "--width", "64"}, "less than the 128 of wide"},
           {{"--out", "a", "--width", "100"}, "--width"}}) {
    const Finished run = train(small_game, flags);
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_EQ(read_file(folder / "game.toml"), small_game);
  }
  EXPECT_EQ(read_file(database).size(), 1014);
  EXPECT_FALSE(std::filesystem::exists(folder / "a.part"));
}

}  // namespace
}  // namespace tiaojia::test
