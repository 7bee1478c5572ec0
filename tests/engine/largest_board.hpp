#pragma once

#include <string>

namespace tiaojia::test {

// A variant file of 64 points, with every rank, file and diagonal as a line.
inline std::string largest_board() {
  std::string lines;
  const auto inside = [](int file, int rank) {
    return file >= 0 && file < 8 && rank >= 0 && rank < 8;
  };
  for (const auto& [across, up] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
    for (int point = 0; point < 64; ++point) {
      int file = point % 8;
      int rank = point / 8;
      if (inside(file - across, rank - up) || !inside(file + across, rank + up)) continue;
      lines += "'";
      for (; inside(file, rank); file += across, rank += up) {
        lines += {static_cast<char>('a' + file), static_cast<char>('1' + rank), ' '};
      }
      lines += "',";
    }
  }
  return "name = 'large'\nstart = 'oooooooo/8/8/8/8/8/8/xxxxxxxx x'\nlines = [" + lines + "]\n";
}

}  // namespace tiaojia::test
