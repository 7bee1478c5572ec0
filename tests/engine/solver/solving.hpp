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

inline std::string refusal(const TempDir& folder, const Arguments& flags) {
  const Finished finished = run_program(solve_command(folder, flags));
  EXPECT_EQ(finished.status, 1);
  return finished.err;
}

// The large tables take hours in all, so tests use them only if TIAOJIA_TABLES names their folder.
inline std::string large_tables() {
  const char* folder = std::getenv("TIAOJIA_TABLES");  // NOLINT(concurrency-mt-unsafe)
  return folder != nullptr ? folder : "";
}
constexpr const char* needs_large_tables = "TIAOJIA_TABLES names no folder of the large tables";

inline std::string release_1_path(const std::string& name = "") {
  return source_path("tests/release_1/solver/" + name);
}

}  // namespace tiaojia::test
