#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/rules/catalog.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/tablebase.hpp"
#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {

using nlohmann::json;
using testing::HasSubstr;

inline Arguments solve_command(const TempDir& folder, const Arguments& flags) {
  Arguments command{engine_program(), "solve", "--json", "--out", folder.path()};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

inline json solve(const TempDir& folder, const Arguments& flags) {
  const Finished finished = run_program(solve_command(folder, flags));
  if (finished.status != 0) throw std::runtime_error(lines_of(finished.err).back());
  return json::parse(finished.out);
}

// The large tables take up to an hour, so tests use them only if TIAOJIA_TABLES names their folder.
inline std::string large_tables() {
  const char* folder = std::getenv("TIAOJIA_TABLES");  // NOLINT(concurrency-mt-unsafe)
  return folder != nullptr ? folder : "";
}

}  // namespace tiaojia::test
