#include "engine/search/strategy.hpp"

namespace tiaojia {
namespace {

class RandomStrategy : public Strategy {
 public:
  Move choose(const Task& task) override { return task.random.pick(task.moves); }
};

}  // namespace

std::unique_ptr<Strategy> make_random(const VariantPtr&, const SearchSettings& settings) {
  refuse_unused_settings(settings, "random");
  return std::make_unique<RandomStrategy>();
}

}  // namespace tiaojia
