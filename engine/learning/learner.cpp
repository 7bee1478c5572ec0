#include "engine/learning/learner.hpp"

#include <Eigen/Core>
#include <bit>
#include <cmath>

#include "engine/learning/policy_learner.hpp"

namespace tiaojia::learning {
namespace {

using network::BucketLayout;
using network::second_width;
using network::third_width;

template <int Size>
using Neurons = Eigen::Matrix<float, Size, 1>;

constexpr float first_rate = 0.9F;
constexpr float later_rate = 0.003F;
constexpr float unit_pull = 0.1F;  // the slope of the loss for a great error
constexpr float unit_decisive_pull = 0.2F;
constexpr int batch_size = 256;
constexpr int warm_up_batches = 100;
constexpr float mean_memory = 0.9F;
constexpr float square_memory = 0.995F;

// A first-layer neuron's weights are stored so that their root mean square is this: about five
// bits each, whose rounding is far smaller than the network's errors.
constexpr float stored_spread = 10;
// The second layer's weights keep at least this spread. Finer steps would only swell the file.
constexpr float second_spread = 32;
// A stored network is scaled back to this, about what learning leads to.
constexpr float usual_spread = 0.4F;

// The parts of one bucket's weights, or of their gradient.
struct Parts {
  Parts(float* all, const BucketLayout& at)
      : first_bias(all + at.first_bias, at.width),
        second(all + at.second, at.width, second_width),
        second_bias(all + at.second_bias),
        third(all + at.third),
        third_bias(all + at.third_bias),
        output(all + at.output),
        output_bias(all[at.output_bias]),
        decisive(all + at.decisive),
        decisive_bias(all[at.decisive_bias]) {}

  Eigen::Map<Eigen::VectorXf> first_bias;
  Eigen::Map<Eigen::Matrix<float, Eigen::Dynamic, second_width>> second;
  Eigen::Map<Neurons<second_width>> second_bias;
  Eigen::Map<Eigen::Matrix<float, third_width, second_width>> third;
  Eigen::Map<Neurons<third_width>> third_bias;
  Eigen::Map<Neurons<third_width>> output;
  float& output_bias;
  Eigen::Map<Neurons<third_width>> decisive;
  float& decisive_bias;
};

// What each of a bucket's weights is multiplied by to be stored, given those of the first layer.
Eigen::ArrayXf storing_scales(const BucketLayout& at, const Eigen::VectorXf& first_scales) {
  Eigen::ArrayXf scales = Eigen::ArrayXf::Constant(at.size, 1 << network::neuron_bits);
  Parts parts(scales.data(), at);
  parts.first_bias = first_scales;
  parts.second.colwise() = first_scales.cwiseInverse() * (1 << network::second_weight_bits);
  parts.third.setConstant(1 << network::later_weight_bits);
  parts.output.setConstant(1 << network::later_weight_bits);
  parts.decisive.setConstant(1 << network::later_weight_bits);
  return scales;
}

template <typename Stored, typename Values>
void store(const Values& values, Stored* stored) {
  constexpr float most = std::numeric_limits<Stored>::max();
  Eigen::Map<Eigen::ArrayX<Stored>>(stored, values.size()) =
      values.rint().min(most).max(-most).template cast<Stored>();
}

template <typename Values>
void drop_low_bits(Values values) {
  const float spread = values.norm() / std::sqrt(static_cast<float>(values.size()));
  const auto step = static_cast<float>(
      std::bit_floor(static_cast<unsigned>(std::max(spread / second_spread, 1.F))));
  values = (values.array() / step).rint() * step;
}

template <typename Stored>
Eigen::MatrixXf as_floats(const std::vector<Stored>& stored, int rows) {
  return Eigen::Map<const Eigen::MatrixX<Stored>>(stored.data(), rows, std::ssize(stored) / rows)
      .template cast<float>();
}

// The slope of the loss along each output.
struct Pulls {
  float output;
  float decisive;
};

Pulls pulls_of(const Sample& sample, float output, float decisive, float greatest_pull) {
  if (sample.is_drawn) return {0, decisive * unit_decisive_pull};
  return {std::clamp((output - sample.target) / greatest_pull, -1.F, 1.F) * unit_pull,
          (decisive - 1) * unit_decisive_pull};
}

// Stops the error at the neurons that are off.
template <typename Errors>
void mask(Errors& errors, const Errors& neurons) {
  for (int i = 0; i < errors.size(); ++i) errors.data()[i] *= neurons.data()[i] > 0 ? 1.F : 0.F;
}

}  // namespace

// The layers after the first, for one balance of material. They are fitted with Adam.
struct Bucket {
  explicit Bucket(int size)
      : values(Eigen::ArrayXf::Zero(size)), gradient(values), mean(values), mean_square(values) {}

  void step(float pace) {
    // Keeps a dead neuron's means from fading into denormal numbers, which are very slow.
    gradient += 1e-12F;
    mean += (gradient - mean) * (1 - mean_memory);
    mean_square += (gradient.square() - mean_square) * (1 - square_memory);
    const float warmth = std::min(1.F, static_cast<float>(seen) / (warm_up_batches * batch_size));
    values -= later_rate * pace * warmth * mean * (mean_square + 1e-10F).rsqrt();
    gradient.setZero();
  }

  Eigen::ArrayXf values, gradient, mean, mean_square;
  std::uint64_t seen = 0;
};

class Learner::Layers {
 public:
  Layers(const Variant& variant, int width)
      : encode_(variant),
        windows_(static_cast<int>(encode_.windows().size())),
        pieces_(count(variant.start.occupied())),
        at_(width),
        // The rest makes room for whole huge pages.
        memory_(std::size_t{1} * width * encode_.inputs() + (1 << 20)),
        first_(memory_.data(), width, encode_.inputs()),
        times_on_(Eigen::ArrayXf::Ones(encode_.inputs())),
        buckets_(network::buckets, Bucket(at_.size)),
        policy_(variant, width) {}

  // An input starts as the sum of its pieces' weights, so that like positions start alike.
  void randomise(std::uint64_t seed) {
    Random random(scramble(seed) + 1);
    const auto fill = [&](auto& values, double size) {
      for (float& value : values.reshaped()) value = (2 * random.fraction() - 1) * size;
    };
    Eigen::MatrixXf pieces(at_.width, 2 * max_points);
    fill(pieces, 0.09);
    int start = 0;
    for (const Line& window : encode_.windows()) {
      int fillings = 1;
      for (const Point point : window) {
        for (int side = 0; side < 2; ++side) {
          first_.middleCols(start + (side + 1) * fillings, fillings) =
              first_.middleCols(start, fillings).colwise() + pieces.col(2 * point + side);
        }
        fillings *= 3;
      }
      start += fillings;
    }
    for (Bucket& bucket : buckets_) {
      Parts parts(bucket.values.data(), at_);
      fill(parts.second, 1.7 / std::sqrt(at_.width));
      parts.second_bias.setConstant(0.2F);
      fill(parts.third, 0.5);
      fill(parts.output, 0.2);
      parts.decisive_bias = 1;
    }
  }

  void load(const network::Weights& weights) {
    const int width = weights.width;
    const Eigen::MatrixXf first = as_floats(weights.first, width);
    const float spread = first.norm() / std::sqrt(static_cast<float>(first.size()));
    const float scale = std::max(spread, 1.F) / usual_spread;
    first_.topRows(width) = first / scale;
    policy_.weights().topLeftCorner(width, std::ssize(weights.policy) / width) =
        as_floats(weights.policy, width) * (scale / (1 << network::policy_weight_bits));
    const BucketLayout from(width);
    const auto scales = storing_scales(from, Eigen::VectorXf::Constant(width, scale));
    const Eigen::MatrixXf later = as_floats(weights.later, from.size);
    for (int bucket = 0; bucket < network::buckets; ++bucket) {
      Eigen::ArrayXf loaded = later.col(bucket).array() / scales;
      const Parts narrow(loaded.data(), from);
      Parts parts(buckets_[bucket].values.data(), at_);
      parts.first_bias.head(width) = narrow.first_bias;
      parts.second.setZero().topRows(width) = narrow.second;
      const int rest = from.size - from.second_bias;
      buckets_[bucket].values.tail(rest) = loaded.tail(rest);
    }
  }

  network::Weights rounded() const {
    network::Weights weights{at_.width, pieces_, std::vector<std::int8_t>(first_.size()),
                             std::vector<std::int16_t>(buckets_.size() * at_.size)};
    const Eigen::VectorXf first_scales = first_storing_scales();
    for (int input = 0; input < first_.cols(); ++input) {
      store(first_.col(input).array() * first_scales.array(), &weights.first[input * at_.width]);
    }
    const Eigen::MatrixXf policy = first_scales.cwiseInverse().asDiagonal() * policy_.weights();
    weights.policy.resize(policy.size());
    store(policy.reshaped().array() * (1 << network::policy_weight_bits), weights.policy.data());
    const auto scales = storing_scales(at_, first_scales);
    for (int bucket = 0; bucket < network::buckets; ++bucket) {
      Eigen::ArrayXf scaled = buckets_[bucket].values * scales;
      drop_low_bits(Parts(scaled.data(), at_).second);
      store(scaled, &weights.later[bucket * at_.size]);
    }
    return weights;
  }

  double learn(std::span<const Sample> samples, Stride stride) {
    if (samples.empty()) return 0;
    // An input that is seldom on takes longer steps.
    const Eigen::ArrayXf rates = first_rate * stride.pace *
                                 (times_on_ * (100.F * windows_ / times_on_.sum()) + 0.1F).rsqrt();
    times_on_ = times_on_ / 2 + 1;
    double errors = 0;
    network::Inputs next = encode_({samples[0].own, samples[0].enemy});
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Sample& later = samples[std::min(i + 1, samples.size() - 1)];
      const network::Inputs inputs = std::exchange(next, encode_({later.own, later.enemy}));
      errors += std::abs(learn(samples[i], inputs, next, rates, stride));
      Bucket& bucket = buckets_[inputs.bucket];
      if (++bucket.seen % batch_size == 0) bucket.step(stride.pace);
    }
    keep_storable();
    return errors / static_cast<double>(samples.size());
  }

 private:
  Eigen::VectorXf first_storing_scales() const {
    Eigen::ArrayXf squares = Eigen::ArrayXf::Constant(at_.width, 1e-6F);
    for (const auto& input : first_.colwise()) squares += input.array().square();
    return stored_spread / (squares / first_.cols()).sqrt();
  }

  // In a long run some weights outgrow the file's numbers. Cut only when stored, they would leave a
  // worse network than the one that was trained. Cut now, the others make up for them.
  void keep_storable() {
    const Eigen::ArrayXf most = static_cast<float>(std::numeric_limits<std::int16_t>::max()) /
                                storing_scales(at_, first_storing_scales());
    for (Bucket& bucket : buckets_) bucket.values = bucket.values.min(most).max(-most);
  }

  // The first layer is too large for batches: its weights move at once, while they are in cache.
  [[gnu::flatten]] float learn(const Sample& sample, const network::Inputs& inputs,
                               const network::Inputs& next, const Eigen::ArrayXf& rates,
                               Stride stride) {
    constexpr int step = network::width_step;
    const auto active = std::span(inputs.active).first(windows_);
    const Parts values(buckets_[inputs.bucket].values.data(), at_);
    FirstNeurons first(at_.width);
    Neurons<second_width> second = values.second_bias;
    for (int at = 0; at < at_.width; at += step) {
      Block sum = values.first_bias.segment<step>(at);
      for (const int input : active) sum += first_.col(input).segment<step>(at);
      first.segment<step>(at) = sum.cwiseMax(0);
    }
    second.noalias() += values.second.transpose() * first;
    second = second.cwiseMax(0);
    const Neurons<third_width> third =
        (values.third_bias + values.third.lazyProduct(second)).cwiseMax(0);
    const float output = values.output_bias + values.output.dot(third);
    const float decisive = network::probability_of(
        (values.decisive_bias + values.decisive.dot(third)) * network::logit_per_output);

    const auto [pull, decisive_pull] = pulls_of(sample, output, decisive, stride.greatest_pull);
    Parts gradient(buckets_[inputs.bucket].gradient.data(), at_);
    gradient.output_bias += pull;
    gradient.output += third * pull;
    gradient.decisive_bias += decisive_pull;
    gradient.decisive += third * decisive_pull;
    Neurons<third_width> third_error = values.output * pull + values.decisive * decisive_pull;
    mask(third_error, third);
    gradient.third_bias += third_error;
    std::array<int, second_width> lit;
    int lit_count = 0;
    for (int j = 0; j < second_width; ++j) {
      lit[lit_count] = j;
      lit_count += second[j] > 0 ? 1 : 0;
    }
    Neurons<second_width> second_error;
    for (const int j : std::span(lit).first(lit_count)) {
      gradient.third.col(j) += third_error * second[j];
      second_error[j] = values.third.col(j).dot(third_error);
      gradient.second_bias[j] += second_error[j];
    }
    const FirstNeurons policy_error = policy_.learn(sample, inputs, first, stride);
    for (int at = 0; at < at_.width; at += step) {
      const Block neurons = first.segment<step>(at);
      Block first_error = policy_error.segment<step>(at);
      for (const int j : std::span(lit).first(lit_count)) {
        gradient.second.col(j).segment<step>(at) += neurons * second_error[j];
        first_error += values.second.col(j).segment<step>(at) * second_error[j];
      }
      mask(first_error, neurons);
      gradient.first_bias.segment<step>(at) += first_error;
      for (int window = 0; window < windows_; ++window) {
        for (int i = 0; i < step; i += 16)
          __builtin_prefetch(&first_(at + i, next.active[window]), 0, 2);
        first_.col(active[window]).segment<step>(at) -= first_error * rates[active[window]];
      }
    }
    for (const int input : active) ++times_on_[input];
    return output * decisive - sample.target;
  }

  network::Encoder encode_;
  int windows_;
  int pieces_;
  BucketLayout at_;
  LargeArray<float> memory_;
  Eigen::Map<Eigen::MatrixXf> first_;  // a column for each input
  Eigen::ArrayXf times_on_;            // lately
  std::vector<Bucket> buckets_;
  PolicyLearner policy_;
};

Learner::Learner(const Variant& variant, int width, std::uint64_t seed)
    : layers_(std::make_unique<Layers>(variant, width)) {
  layers_->randomise(seed);
}

Learner::~Learner() = default;

void Learner::load(const network::Weights& weights) { layers_->load(weights); }

double Learner::learn(std::span<const Sample> samples, Stride stride) {
  return layers_->learn(samples, stride);
}

network::Weights Learner::rounded() const { return layers_->rounded(); }

}  // namespace tiaojia::learning
