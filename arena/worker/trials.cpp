#include "arena/worker/trials.hpp"

#include <memory>

#include "arena/match/program_arbiter.hpp"
#include "arena/openings/openings.hpp"
#include "arena/players/player_files.hpp"
#include "arena/process/family.hpp"
#include "arena/process/sandbox.hpp"

namespace tiaojia::arena {

void require_guards(const SessionSettings& session) {
  if (session.sandbox) require_sandbox();
  if (session.freeze_idle) require_family_lists("-freeze-idle");
}

void apply_guards(EngineSettings& player, const SessionSettings& session) {
  if (player.memory_megabytes > 0) require_family_lists("memory=");
  player.sandboxed = session.sandbox;
  player.frozen_when_idle = session.freeze_idle;
}

Words first_lines(const std::vector<std::string>& books) {
  Words lines;
  for (const std::string& book : books) lines.push_back(book.substr(0, book.find('\n')));
  return lines;
}

TrialSettings trial_settings(const EventSpec& spec, const Words& first_lines, VariantCache& cache) {
  TrialSettings trial{.needs_scores = spec.adjudication.resign || spec.adjudication.draw};
  const auto shared = std::make_shared<const EventSpec>(spec);
  for (int index = 0; index < std::ssize(spec.variants); ++index) {
    const PlayedVariant& played = cache.played(spec.variants[index]);
    // Do not use an exam position, because the player would get to see it early.
    const bool is_suite = !spec.variants[index].book.suite.empty();
    const Job job{.variant = index,
                  .p2 = 0,
                  .spec = shared,
                  .book_line = is_suite ? "" : first_lines.at(index)};
    trial.positions.push_back({played, [job, &played](Arbiter& game) {
                                 Words shown_by_its_game;
                                 return opening_of(job, played, game, shown_by_its_game);
                               }});
  }
  return trial;
}

Words hold_referee_trial(EventVariant& variant, VariantCache& cache) {
  Participant& referee = variant.referee.value();
  referee.digests = read_digests(referee.engine);
  const FileWatch watch;
  const RefereeProgram& program = *cache.played(variant, &watch).referee();
  forget_other_files(referee, program.options);
  Words remarks;
  add_files_read(referee, watch, {}, remarks);
  if (!program.lack_of_variant.empty()) remarks.push_back(program.lack_of_variant);
  return remarks;
}

}  // namespace tiaojia::arena
