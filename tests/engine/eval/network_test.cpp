#include "engine/eval/network.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "engine/eval/network_file.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/compression.hpp"
#include "tests/engine/largest_board.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia::test {
namespace {

using network::builtin_network_file;
using testing::HasSubstr;

network::Weights random_weights(const Variant& variant, int width, int most, Random& random) {
  network::Weights weights{width, count(variant.start.occupied()), {}, {}};
  weights.first.resize(network::Encoder(variant).inputs() * width);
  weights.later.resize(network::buckets * network::BucketLayout(width).size);
  for (auto& weight : weights.first) weight = random.below(256) - 128;
  weights.policy.resize(network::PolicyRows(variant).size() * width);
  for (auto& weight : weights.policy) weight = random.below(256) - 128;
  for (auto& weight : weights.later) weight = random.below(2 * most + 1) - most;
  return weights;
}

int neuron(std::int64_t sum, int shift) {
  return std::clamp(static_cast<std::int32_t>(sum) >> shift, 0, 32767);
}

// These three work straight from the stored weights, one number at a time.
std::vector<std::int64_t> plain_first_layer(const network::Encoder& encode,
                                            const network::Weights& weights,
                                            const network::Inputs& inputs) {
  const network::BucketLayout at(weights.width);
  std::vector<std::int64_t> first(weights.width);
  for (int i = 0; i < weights.width; ++i) {
    int sum = weights.later[inputs.bucket * at.size + at.first_bias + i];
    for (std::size_t window = 0; window < encode.windows().size(); ++window) {
      sum += weights.first[inputs.active[window] * weights.width + i];
    }
    first[i] = neuron(static_cast<std::int16_t>(sum), 0);
  }
  return first;
}

int plain_logit(const network::Weights& weights, std::span<const std::int64_t> first, int row) {
  if (weights.policy.empty()) return 0;
  const std::int64_t sum = std::inner_product(
      first.begin(), first.end(), &weights.policy.at(row * weights.width), std::int64_t{0});
  const int logit =
      static_cast<std::int32_t>(sum) / ((1 << network::policy_weight_bits) / network::logit_unit);
  return std::clamp(logit, -network::most_logit, network::most_logit);
}

int plain_score(const network::Weights& weights, std::span<const std::int64_t> first, int bucket) {
  using namespace network;
  const BucketLayout at(weights.width);
  const std::int16_t* later = &weights.later[bucket * at.size];
  std::array<std::int64_t, second_width> second{};
  for (int j = 0; j < second_width; ++j) {
    const int shift = second_weight_bits - neuron_bits;
    second[j] =
        neuron(std::inner_product(first.begin(), first.end(), later + at.second + j * weights.width,
                                  std::int64_t{later[at.second_bias + j]} << shift),
               shift);
  }
  std::int64_t output = later[at.output_bias] << later_weight_bits;
  std::int64_t decisive = later[at.decisive_bias] << later_weight_bits;
  for (int k = 0; k < third_width; ++k) {
    std::int64_t sum = later[at.third_bias + k] << later_weight_bits;
    for (int j = 0; j < second_width; ++j) sum += second[j] * later[at.third + j * third_width + k];
    output += neuron(sum, later_weight_bits) * later[at.output + k];
    decisive += neuron(sum, later_weight_bits) * later[at.decisive + k];
  }
  constexpr int one = 1 << (neuron_bits + later_weight_bits);
  const std::int64_t score =
      std::int64_t{static_cast<std::int32_t>(output)} * score_per_output / one;
  const float logit =
      static_cast<float>(static_cast<std::int32_t>(decisive)) / one * logit_per_output;
  return static_cast<int>(std::rint(static_cast<float>(score) * probability_of(logit)));
}

void expect_plain_outputs(const VariantPtr& variant, const network::Weights& weights) {
  const network::Encoder encode(*variant);
  const network::PolicyRows rows(*variant);
  for (int set = 0; set <= static_cast<int>(best_instruction_set()); ++set) {
    SCOPED_TRACE(variant->name + " with instruction set " + std::to_string(set));
    const network::Network network(*variant, weights, static_cast<InstructionSet>(set));
    Random random(1);
    for (int round = 0; round < 100; ++round) {
      const Game game = scattered_game(variant, weights.pieces, random);
      const Position position = game.position();
      ASSERT_TRUE(network.knows(position));
      const network::Inputs inputs = encode(position);
      const auto first = plain_first_layer(encode, weights, inputs);
      ASSERT_EQ(network.evaluate(position), plain_score(weights, first, inputs.bucket));

      const Move move = random.pick(game.legal_moves());
      Candidate rated = candidate_of(*variant, position, move);
      network::FirstLayer layer;
      network.activate(position, layer);
      network.rate(layer, {&rated, 1});
      const int for_capture =
          rated.taken != 0 ? plain_logit(weights, first, rows.of_capture(inputs, rated.taken)) : 0;
      ASSERT_EQ(rated.order, plain_logit(weights, first, rows.of_move(inputs, move)) + for_capture);
    }
  }
}

TEST(Networks, EachCapturingVariantHasOneThatThisProcessorsInstructionSetsAgreeOn) {
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const auto file = builtin_network_file(*variant);
    ASSERT_EQ(file.has_value(), variant->switches.captures()) << name;
    if (!file) continue;
    EXPECT_EQ(file->objection_to(*variant), "");
    expect_plain_outputs(variant, file->weights);
  }
}

TEST(Networks, TheShippedOnesStayUnderTenMegabytes) {
  std::uintmax_t bytes = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(TIAOJIA_SOURCE_DIR "/engine/eval/networks")) {
    bytes += file.file_size();
  }
  EXPECT_LT(bytes, 10'000'000);
}

TEST(Networks, InstructionSetsAgreeOnAnyWeightsAndWidth) {
  Random random(2);
  for (const VariantPtr& variant : {builtin_variant("waqi"), parse_variant(largest_board())}) {
    expect_plain_outputs(variant, random_weights(*variant, 64, 1000, random));
    expect_plain_outputs(variant, random_weights(*variant, 192, 32767, random));
  }
}

TEST(Networks, TheirInputsTellEveryTwoPositionsApartButImages) {
  for (const VariantPtr& variant : {builtin_variant("mu-torere"), builtin_variant("nawanglun"),
                                    parse_variant(largest_board())}) {
    const network::Encoder encode(*variant);
    ASSERT_LE(encode.windows().size(), network::most_windows);
    Random random(3);
    for (int round = 0; round < 100; ++round) {
      const Position position = scattered_game(variant, 7, random).position();
      const network::Inputs inputs = encode(position);
      std::array<Bitboard, 3> seen{};
      int first = 0;
      for (std::size_t i = 0; i < encode.windows().size(); ++i) {
        int fillings = 1;
        for (const Point point : encode.windows()[i]) {
          seen[(inputs.active[i] - first) / fillings % 3] |= bit(point);
          fillings *= 3;
        }
        first += fillings;
      }
      EXPECT_TRUE(std::ranges::any_of(variant->symmetries, [&](const Symmetry& turn) {
        const int stronger = count(position.own) > count(position.enemy) ? 1 : 2;
        return turn(position.own) == seen[stronger] && turn(position.enemy) == seen[3 - stronger];
      })) << to_fen(variant->board, position);
    }
  }
}

TEST(Networks, GoByTheRulesAndNotByTheNameOrTheOrderOfLines) {
  EXPECT_FALSE(builtin_network_file(*parse_variant("name = 'wulu'\nbase = 'wulu'\nmove = 'step'")));
  const VariantPtr wulu = builtin_variant("wulu");
  std::string keys = "name = 'mine'\nbase = 'wulu'\nlines = [";
  for (auto line = wulu->board.lines().rbegin(); line != wulu->board.lines().rend(); ++line) {
    keys += "'" + wulu->board.name(Line(line->rbegin(), line->rend())) + "',";
  }
  const VariantPtr mine = parse_variant(keys + "]");
  const network::Network original(*wulu, builtin_network_file(*wulu).value().weights);
  const network::Network renamed(*mine, builtin_network_file(*mine).value().weights);
  Random random(4);
  for (int round = 0; round < 50; ++round) {
    const Position position = scattered_game(wulu, 10, random).position();
    ASSERT_EQ(renamed.evaluate(position), original.evaluate(position));
  }
  EXPECT_FALSE(original.knows(parse_fen(wulu->board, "ooo2/5/5/5/xxx2 x")));
}

TEST(NetworkFiles, TheWidestOfTheLargestBoardCanBeReadAgain) {
  const VariantPtr variant = parse_variant(largest_board());
  Random random(6);
  const network::Weights weights = random_weights(*variant, network::most_width, 100, random);
  EXPECT_TRUE(
      network::parse_network_file(to_file_bytes(*variant, weights), "wide").weights.policy ==
      weights.policy);
}

TEST(NetworkFiles, APolicyForOtherMovesIsRefused) {
  const VariantPtr variant = builtin_variant("waqi");
  Random random(7);
  network::Weights weights = random_weights(*variant, 64, 100, random);
  weights.policy.resize(weights.policy.size() + 64);
  EXPECT_EQ(
      network::parse_network_file(to_file_bytes(*variant, weights), "mine").objection_to(*variant),
      "mine is damaged");
}

TEST(NetworkFiles, NoDamageGoesUnnoticed) {
  const VariantPtr variant = builtin_variant("waqi");
  Random random(5);
  const std::string good = to_file_bytes(*variant, random_weights(*variant, 64, 100, random));
  const auto read = [&](const std::string& bytes) {
    return to_file_bytes(*variant, network::parse_network_file(bytes, "mine.tjn").weights);
  };
  ASSERT_TRUE(read(good) == good);
  const auto refused = testing::ThrowsMessage<std::runtime_error>(HasSubstr("mine.tjn"));
  for (std::size_t at = 0; at < good.size(); at += at < 64 ? 1 : 397) {
    std::string bad = good;
    bad[at] = static_cast<char>(bad[at] ^ (1 << at % 8));
    try {
      // A few bits of a frame mean nothing.
      EXPECT_TRUE(read(bad) == good) << at;
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), HasSubstr("mine.tjn"));
    }
    EXPECT_THAT([&] { read(good.substr(0, at)); }, refused);
  }
  EXPECT_THAT([&] { read(good + "\n"); }, refused);
  for (const char* sizes : {"4 9 0", "4 -9 64", "4 2000000000 512", "4 9 576", "65 9 64", "4 9 64",
                            "4 9 64 -1", "4 9 512 2000000000"}) {
    EXPECT_THAT(
        [&] { read("tiaojia network 2\n" + compress(std::string("a ") + sizes + "\n{}\n")); },
        refused);
  }
}

}  // namespace
}  // namespace tiaojia::test
