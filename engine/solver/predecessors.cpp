#include "engine/solver/predecessors.hpp"

#include <list>

#include "engine/solver/register_sets.hpp"

// Runs a sweep on several threads. It lists every occupancy of n - 1 standing pieces, up to
// symmetry, and divides the list into jobs. A job sets up a Scene for each occupancy and passes it
// to Sweep (sweep.hpp). The bit set implementation is chosen by the set size and the processor.

namespace tiaojia {
namespace {

constexpr std::size_t occupancies_per_job = 4096;

struct SweepJob {
  const Space& space;
  const MoveTable& moves;
  Regions& regions;
  KnownPlanes known;
  std::span<const SweepGoal> goals;
  std::span<const Occupancy> standing;
  std::size_t threads;
};

// run(work) calls `work` compiled for the instruction set that Sets needs. Everything that `work`
// calls is inlined, so the setup stays outside it.
template <typename Sets, typename Run>
void sweep_with(const SweepJob& job, Run run) {
  std::list<Sweep<Sets>> sweeps;
  for (const SweepGoal& goal : job.goals) sweeps.emplace_back(job.space, job.known, goal);
  Regions::Finder finder(job.regions);
  Regions::Lock lock(job.regions);
  std::array scenes{Scene(job.space, job.moves), Scene(job.space, job.moves)};
  run([&] {
    // Each scene is set up one step early, so that its slots can be prefetched.
    for (std::size_t step = 0; step <= job.standing.size(); ++step) {
      Scene& next = scenes[step % 2];
      next.set(job.standing[std::min(step, job.standing.size() - 1)], finder);
      for (Sweep<Sets>& sweep : sweeps) sweep.look_ahead(next);
      if (step == 0) continue;
      if (job.threads > 1) lock.cover(job.standing[step - 1]);
      for (Sweep<Sets>& sweep : sweeps) sweep.add_moves(scenes[1 - step % 2], next);
    }
  });
}

// Sets of 8 and 32 words get a compile-time size. They serve the built-in games with ten and twelve
// pieces.
void sweep(const SweepJob& job, [[maybe_unused]] InstructionSet instructions) {
  const std::size_t half = job.space.words_per_slot() / 2;
  const auto portably = [](auto work) { run_portably(work); };
#ifdef __x86_64__
  if (instructions == InstructionSet::avx512 && half <= 8) {
    const auto run = [](auto work) { run_with_avx512(work); };
    if (half == 8) return sweep_with<RegisterSets<8>>(job, run);
    return sweep_with<RegisterSets<0>>(job, run);
  }
  if (instructions >= InstructionSet::avx2_with_pext) {
    const auto run = [](auto work) { run_with_avx2(work); };
    if (half == 8) return sweep_with<ColouringSets<8, Bmi2Halves>>(job, run);
    if (half == 32) return sweep_with<ColouringSets<32, Bmi2Halves>>(job, run);
    return sweep_with<ColouringSets<0, Bmi2Halves>>(job, run);
  }
#else
  if (half == 8) return sweep_with<ColouringSets<8>>(job, portably);
#endif
  sweep_with<ColouringSets<0>>(job, portably);
}

}  // namespace

Predecessors::Predecessors(const Space& space, const Workers& workers)
    : space_(space),
      workers_(workers),
      standing_(OccupancyIndex(space.layout, space.pieces - 1).all()),
      moves_(*space.variant, space.layout),
      regions_(space) {
  for (const Occupancy occupancy : space.index.all()) {
    symmetrical_.push_back(space.layout.self_symmetries(occupancy) > 1);
  }
}

void Predecessors::find(KnownPlanes known, std::span<const SweepGoal> goals) {
  const std::size_t jobs = (standing_.size() + occupancies_per_job - 1) / occupancies_per_job;
  const auto lanes = std::min<std::size_t>(workers_.threads, jobs);
  const std::size_t lane_length = (jobs + lanes - 1) / lanes;
  workers_.run(Stage::searching, lanes * lane_length, [&](std::size_t turn) {
    // Jobs that run at the same time lie far apart, so that they seldom write the same region.
    const std::size_t job = turn % lanes * lane_length + turn / lanes;
    if (job >= jobs) return;
    const auto rest = std::span(standing_).subspan(job * occupancies_per_job);
    sweep({space_, moves_, regions_, known, goals,
           rest.first(std::min(rest.size(), occupancies_per_job)), lanes},
          workers_.instructions);
  });
}

void Predecessors::add_images(std::size_t slot, Word* colourings) const {
  const ColouringSets<0> sets(space_.words_per_slot(), 0);
  const Layout& layout = space_.layout;
  const Occupancy occupancy = space_.index[slot];
  const Layout::Images images = layout.images_of(layout.points_of(occupancy));
  Swaps swaps;
  for (int symmetry = 1; symmetry < layout.symmetries(); ++symmetry) {
    if (images[symmetry] != occupancy) continue;
    std::vector<Word> image(colourings, colourings + sets.words());
    swaps.find(layout, occupancy, symmetry);
    for (const auto& [low, high] : swaps.all()) sets.swap(image.data(), low, high);
    std::ranges::transform(image, std::span(colourings, sets.words()), colourings, std::bit_or());
  }
}

}  // namespace tiaojia
