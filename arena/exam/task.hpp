#pragma once

#include <array>
#include <string_view>

#include "arena/base/errors.hpp"
#include "arena/model/event_settings.hpp"

namespace tiaojia::arena {

/// Single moves, won positions played to the end, or the shortest ways to beat a player.
enum class ExamTask { moves, wins, exploit };

inline constexpr std::array<std::string_view, 3> exam_task_names = {"moves", "wins", "exploit"};

constexpr std::string_view name_of(ExamTask task) {
  return exam_task_names.at(static_cast<int>(task));
}

/// Throws Damaged if there is none of that name.
inline ExamTask task_of(const Format& format) {
  for (const ExamTask task : {ExamTask::moves, ExamTask::wins, ExamTask::exploit}) {
    if (name_of(task) == format.task) return task;
  }
  throw Damaged("it holds an exam of an unknown task");
}

/// The `wins` task has fewer positions, because each takes about twenty questions.
constexpr int default_positions(ExamTask task) { return task == ExamTask::wins ? 200 : 1000; }
inline constexpr int max_positions = 100'000;

}  // namespace tiaojia::arena
