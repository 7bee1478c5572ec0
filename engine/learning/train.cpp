#include "engine/learning/train.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "engine/eval/network_file.hpp"
#include "engine/learning/learner.hpp"
#include "engine/solver/solve.hpp"
#include "engine/support/output.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::learning {
namespace {

constexpr std::size_t shares_per_round = 8;
// Until so much of the training is done, a network that began at random is not asked.
constexpr double ignorant_share = 0.05;
constexpr double seconds_between_lines = 5;

// The latest samples, of which a lesson is a random draw.
class Memory {
 public:
  Memory(std::size_t capacity, std::uint64_t seed) : capacity_(capacity), random_(seed) {}

  void add(std::span<const Sample> samples) {
    for (const Sample& sample : samples) {
      if (samples_.size() < capacity_) samples_.emplace_back();
      samples_[added_++ % capacity_] = sample;
    }
  }
  std::vector<Sample> draw(std::size_t size) {
    std::vector<Sample> lesson(size);
    for (Sample& sample : lesson) sample = random_.pick(samples_);
    return lesson;
  }
  std::uint64_t added() const { return added_; }

 private:
  std::size_t capacity_;
  std::vector<Sample> samples_;
  std::uint64_t added_ = 0;
  Random random_;
};

// Each round learns from the samples so far while it makes the next, at a pace that falls to 0.
// The file is written with each line of progress, so that an interrupted run is not lost.
void teach(Learner& learner, const Teacher& teacher, const Variant& variant,
           const TrainRequest& request, const File& out) {
  const auto began = std::chrono::steady_clock::now();
  // Scrambled, so that neighbouring seeds share no round.
  const std::uint64_t seed = scramble(request.seed);
  Memory memory(teacher.remembered, seed);
  std::vector<Sample> lesson;
  double done = 0;
  double shown_at = 0;
  for (std::size_t round = 0; round == 0 || !lesson.empty(); ++round) {
    std::unique_ptr<network::Network> network;
    if (!request.start.empty() || done >= ignorant_share) {
      network = std::make_unique<network::Network>(variant, learner.rounded());
    }
    const bool last = round > 0 && done >= 1;
    std::vector<std::vector<Sample>> shares(last ? 0 : shares_per_round);
    double error = 0;
    const auto pace = static_cast<float>(teacher.pace * std::max(1 - done, 0.002));
    in_parallel(request.threads, shares.size() + 1, [&](std::size_t job) {
      Random random(seed + round * shares_per_round + job);
      if (job == 0) error = learner.learn(lesson, pace, teacher.greatest_pull);
      if (job != 0) shares[job - 1] = teacher.make_share(network.get(), random);
    });
    const std::uint64_t before = memory.added();
    for (const std::vector<Sample>& share : shares) memory.add(share);
    if (memory.added() == 0) throw std::runtime_error("the game has no position to learn from");
    lesson = memory.draw((memory.added() - before) * teacher.uses);

    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
    done = request.samples
               ? static_cast<double>(memory.added()) / static_cast<double>(*request.samples)
               : spent.count() / 60 / request.minutes;
    if (last || (round > 0 && spent.count() >= shown_at + seconds_between_lines)) {
      shown_at = spent.count();
      const std::string bytes = network::to_file_bytes(variant, learner.rounded());
      out.write(0, bytes);
      out.truncate(bytes.size());
      fmt::print(stderr, "{}: {:.0f}% done in {:.0f} s, {} positions, mean error {:.1f}\n",
                 variant.name, std::min(done, 1.0) * 100, spent.count(), memory.added(),
                 error * network::score_per_output);
    }
  }
}

void refuse_to_overwrite_other_file(const std::filesystem::path& path) {
  refuse_to_overwrite_database(path);
  if (!std::filesystem::exists(path)) return;
  if (std::filesystem::is_regular_file(path)) {
    const File file = File::to_read(path);
    if (file.size() == 0 || file.read(0, network::magic.size()) == network::magic) return;
  }
  throw std::runtime_error(path.string() + " is not a network, and will not be replaced by one");
}

std::unique_ptr<Learner> first_learner(const Variant& variant, const TrainRequest& request) {
  if (request.start.empty()) return std::make_unique<Learner>(variant, request.width, request.seed);
  const network::NetworkFile file = network::load_network_file(request.start);
  if (!file.fits_board_of(variant)) {
    throw std::runtime_error(fmt::format("{} was made for another board than that of {}",
                                         request.start, excerpt(variant.name)));
  }
  return std::make_unique<Learner>(variant, file.weights);
}

std::optional<LoadedTables> tables_to_learn_from(const VariantPtr& variant,
                                                 const TrainRequest& request) {
  const int pieces = count(variant->start.occupied());
  if (request.tables.empty()) {
    fmt::print(stderr, "{}: learning by self-play\n", variant->name);
    return {};
  }
  const std::filesystem::path path = table_path(request.tables, *variant, pieces);
  if (!std::filesystem::exists(path)) {
    fmt::print(stderr, "{}: learning by self-play, since {} has no table of it with {} pieces\n",
               variant->name, request.tables, pieces);
    return {};
  }
  fmt::print(stderr, "{}: learning from {}\n", variant->name, path.string());
  return load_tables(variant, pieces, request.tables, request.threads);
}

}  // namespace

void train(const VariantPtr& variant, const TrainRequest& request) {
  if (request.out.empty()) throw std::runtime_error("--out needs the name of a file");
  if (std::isnan(request.minutes)) throw std::runtime_error("--minutes needs a number");
  if (variant->start.own == 0 || variant->start.enemy == 0) {
    throw std::runtime_error("both sides need a piece at the start");
  }
  for (const char* suffix : {"", ".part"}) refuse_to_overwrite_other_file(request.out + suffix);
  const std::unique_ptr<Learner> learner = first_learner(*variant, request);
  const std::optional<LoadedTables> tables = tables_to_learn_from(variant, request);
  File out = File::to_write(request.out + ".part");
  teach(*learner, tables ? table_teacher(variant, *tables) : self_play_teacher(variant), *variant,
        request, out);
  out.publish(request.out);
}

}  // namespace tiaojia::learning
