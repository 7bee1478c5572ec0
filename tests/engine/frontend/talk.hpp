#pragma once

#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {

using Lines = std::vector<std::string>;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

inline Finished run_engine(Arguments flags, std::string_view input = "",
                           const std::filesystem::path& folder = {}) {
  flags.insert(flags.begin(), engine_program());
  return run_program(flags, input, folder);
}

// All that the engine says to the input.
inline Lines talk(std::string_view input, const Arguments& flags = {}) {
  const Finished finished = run_engine(flags, input);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return lines_of(finished.out);
}

// The same without the progress of searches.
inline Lines answers(std::string_view input, const Arguments& flags = {}) {
  Lines lines = talk(input, flags);
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("info depth"); });
  return lines;
}

inline auto error_naming(const std::string& cause) {
  return AllOf(StartsWith("info string error: "), HasSubstr(cause));
}

inline auto some_move() { return testing::MatchesRegex("bestmove ([a-i][1-9]){2,3}"); }

}  // namespace tiaojia::test
