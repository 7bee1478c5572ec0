#include "ratings/sprt.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "ratings/match_estimate.hpp"

namespace tiaojia::ratings {
namespace {

using CountList = std::vector<std::uint64_t>;

TEST(Sprt, AgreesWithFishtest) {
  const auto cases =
      nlohmann::json::parse(std::ifstream(TIAOJIA_SOURCE_DIR "/tests/vectors/sprt.json"))["cases"];
  ASSERT_GT(cases.size(), 20U);
  for (const auto& known : cases) {
    SCOPED_TRACE(known["name"].get<std::string>());
    const auto counts = known["counts"].get<CountList>();
    const SprtResult test =
        sprt(counts, {known["elo0"], known["elo1"], known["alpha"], known["beta"],
                      parse_sprt_model(known["model"].get<std::string>())});
    const MatchEstimate match = estimate_match(counts);
    const std::map<std::string, double> ours = {{"llr", test.llr},
                                                {"lower_bound", test.lower_bound},
                                                {"upper_bound", test.upper_bound},
                                                {"elo", match.elo},
                                                {"elo_lower", match.elo_lower},
                                                {"elo_upper", match.elo_upper},
                                                {"elo_error95", match.elo_error95},
                                                {"los", match.los},
                                                {"nelo", match.nelo},
                                                {"nelo_error95", match.nelo_error95}};
    for (const auto& [key, value] : ours) {
      EXPECT_TRUE(std::isfinite(value)) << key;
      if (known[key].is_null()) continue;
      EXPECT_NEAR(value, known[key].get<double>(), 1e-5) << key;
    }
    if (known["decision"].is_null()) continue;
    EXPECT_EQ(to_string(test.decision), known["decision"].get<std::string>());
  }
}

TEST(Sprt, DecidesBetweenHugeBounds) {
  EXPECT_EQ(sprt(CountList{144, 3, 1, 0, 0}, {-1500, -500}).decision, SprtDecision::h0);
  EXPECT_EQ(sprt(CountList{80, 40, 20, 6, 2}, {-1500, -500}).decision, SprtDecision::h1);
}

TEST(Sprt, NamesTheBadSetting) {
  const auto refused = [](const SprtSettings& settings, const char* word) {
    EXPECT_THAT([&] { validate(settings); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(word)));
  };
  refused({5, 5}, "less than elo1");
  refused({0, 1e9}, "elo1");
  refused({std::nan(""), 5}, "elo0");
  refused({0, 5, 0}, "alpha");
  refused({0, 5, 0.05, -1}, "beta");
  refused({0, 5, 0.5, 0.5}, "add up");
  EXPECT_THROW(parse_sprt_model("bayesian"), std::invalid_argument);
  EXPECT_THROW(sprt(CountList{1, 2, 3, 4}, {}), std::invalid_argument);
  EXPECT_THROW(sprt(CountList{1, 2, max_count + 1}, {}), std::invalid_argument);
}

CountList any_counts() {
  CountList counts(*rc::gen::element(3, 5));
  for (std::uint64_t& count : counts) {
    count = *rc::gen::element<std::uint64_t>(0, 0, 0, 1, 2, 17, 400, 90'000, max_count);
  }
  return counts;
}

TEST(Sprt, IsFiniteAndSymmetricForAnyCountsAndBounds) {
  EXPECT_TRUE(rc::check([] {
    CountList counts = any_counts();
    const double elo0 = *rc::gen::element(-2000, -700, -150, -3, 0, 2, 300, 1000);
    const double elo1 = elo0 + *rc::gen::element(1, 5, 100, 1000);
    const SprtModel model = *rc::gen::element(SprtModel::normalized, SprtModel::logistic);
    const double llr = sprt(counts, {elo0, elo1, 0.05, 0.05, model}).llr;
    std::ranges::reverse(counts);
    const double mirrored = sprt(counts, {-elo1, -elo0, 0.05, 0.05, model}).llr;
    RC_ASSERT(std::isfinite(llr));
    RC_ASSERT(std::abs(llr + mirrored) <= 0.01 + 1e-3 * std::abs(llr));
  }));
}

TEST(MatchEstimate, NeverShowsAnEmptyInterval) {
  EXPECT_TRUE(rc::check([] {
    const MatchEstimate match = estimate_match(any_counts());
    RC_ASSERT(std::isfinite(match.nelo + match.nelo_error95 + match.los + match.shown_error95()));
    RC_ASSERT(match.shown_error95() >= 0.005);
    RC_ASSERT(match.shown_lower <= match.elo && match.elo <= match.shown_upper);
  }));
}

TEST(MatchEstimate, BoundsASweepAndADrawnMatch) {
  const MatchEstimate sweep = estimate_match(CountList{0, 0, 0, 0, 100});
  EXPECT_EQ(sweep.spread, Spread::all_won);
  EXPECT_NEAR(sweep.shown_lower, 607, 1);  // a score of 0.05^(1/100)
  const MatchEstimate drawn = estimate_match(CountList{0, 100, 0});
  EXPECT_EQ(drawn.spread, Spread::all_level);
  EXPECT_NEAR(drawn.shown_error95(), 10.3, 0.1);
}

}  // namespace
}  // namespace tiaojia::ratings
