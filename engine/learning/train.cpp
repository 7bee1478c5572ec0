#include "engine/learning/train.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <numeric>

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

std::filesystem::path checkpoint_path(const TrainRequest& request, int index) {
  const std::filesystem::path out = request.out;
  return out.parent_path() /
         fmt::format("{}-{}{}", out.stem().string(), index, out.extension().string());
}

// A run's files. The network in the making is saved often, so that an interrupted run is not lost.
class Output {
 public:
  Output(const Variant& variant, const TrainRequest& request)
      : variant_(variant), request_(request), part_(File::to_write(request.out + ".part")) {}

  void save(const Learner& learner) const { write(part_, learner); }
  // `done` is the share of the run that the learner has behind it.
  void keep_checkpoints(const Learner& learner, double done) {
    for (; kept_ < request_.checkpoints && kept_ <= done * request_.checkpoints; ++kept_) {
      const std::filesystem::path path = checkpoint_path(request_, kept_);
      File file = File::to_write(path.string() + ".part");
      write(file, learner);
      file.publish(path);
    }
  }
  void publish() { part_.publish(request_.out); }

 private:
  void write(const File& file, const Learner& learner) const {
    const std::string bytes = network::to_file_bytes(variant_, learner.rounded());
    file.write(0, bytes);
    file.truncate(bytes.size());
  }

  const Variant& variant_;
  const TrainRequest& request_;
  File part_;
  int kept_ = 0;
};

// Each round learns from the samples so far while it makes the next, at a pace that falls to 0.
void teach(Learner& learner, const Teacher& teacher, const Variant& variant,
           const TrainRequest& request, Output& output) {
  const auto began = std::chrono::steady_clock::now();
  // Scrambled, so that neighbouring seeds share no round.
  const std::uint64_t seed = scramble(request.seed);
  Memory memory(teacher.remembered, seed);
  std::vector<Sample> lesson;
  // The shares of the run whose samples have been made, and have been learned.
  double made = 0;
  double learned = 0;
  double shown_at = 0;
  for (std::size_t round = 0; round == 0 || !lesson.empty(); ++round) {
    output.keep_checkpoints(learner, learned);
    std::unique_ptr<network::Network> network;
    if (!request.start.empty() || learned >= ignorant_share) {
      network = std::make_unique<network::Network>(variant, learner.rounded());
    }
    const bool last = made >= 1;
    std::vector<std::vector<Sample>> shares(last ? 0 : shares_per_round);
    double error = 0;
    Stride stride = teacher.stride;
    stride.pace *= static_cast<float>(1 - std::midpoint(learned, made));
    in_parallel(request.threads, shares.size() + 1, [&](std::size_t job) {
      Random random(seed + round * shares_per_round + job);
      if (job == 0) error = learner.learn(lesson, stride);
      if (job != 0) shares[job - 1] = teacher.make_share(network.get(), random);
    });
    const std::uint64_t before = memory.added();
    for (const std::vector<Sample>& share : shares) memory.add(share);
    if (memory.added() == 0) throw std::runtime_error("the game has no position to learn from");
    lesson = memory.draw((memory.added() - before) * teacher.uses);

    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
    learned = made;
    made = std::min(request.samples ? static_cast<double>(memory.added()) /
                                          static_cast<double>(*request.samples)
                                    : spent.count() / 60 / request.minutes,
                    1.0);
    if (lesson.empty() || (round > 0 && spent.count() >= shown_at + seconds_between_lines)) {
      shown_at = spent.count();
      output.save(learner);
      fmt::print(stderr, "{}: {:.0f}% done in {:.0f} s, {} positions, mean error {:.1f}\n",
                 variant.name, made * 100, spent.count(), memory.added(),
                 error * network::score_per_output);
    }
  }
  output.keep_checkpoints(learner, 1);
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

// A run that goes on from an interrupted one would otherwise replace its checkpoints.
void refuse_to_overwrite_checkpoints(const TrainRequest& request) {
  for (int index = 0; index < request.checkpoints; ++index) {
    const std::string path = checkpoint_path(request, index).string();
    refuse_to_overwrite_other_file(path + ".part");
    if (std::filesystem::exists(path)) {
      throw std::runtime_error(path + " exists, and will not be replaced by a checkpoint");
    }
  }
}

std::unique_ptr<Learner> first_learner(const Variant& variant, const TrainRequest& request) {
  if (request.start.empty()) {
    return std::make_unique<Learner>(variant, request.width != 0 ? request.width : usual_width,
                                     request.seed);
  }
  const network::NetworkFile file = network::load_network_file(request.start);
  if (!file.fits_board_of(variant)) {
    throw std::runtime_error(fmt::format("{} was made for another board than that of {}",
                                         request.start, excerpt(variant.name)));
  }
  const int width = request.width != 0 ? request.width : file.weights.width;
  if (width < file.weights.width) {
    throw std::runtime_error(
        fmt::format("--width cannot be less than the {} of {}", file.weights.width, request.start));
  }
  auto learner = std::make_unique<Learner>(variant, width, request.seed);
  learner->load(file.weights);
  return learner;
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
  refuse_to_overwrite_checkpoints(request);
  const std::unique_ptr<Learner> learner = first_learner(*variant, request);
  const std::optional<LoadedTables> tables = tables_to_learn_from(variant, request);
  Output output(*variant, request);
  teach(*learner, tables ? table_teacher(variant, *tables) : self_play_teacher(variant), *variant,
        request, output);
  output.publish();
}

}  // namespace tiaojia::learning
