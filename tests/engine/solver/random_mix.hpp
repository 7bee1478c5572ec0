#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/support/random.hpp"

namespace tiaojia::test {

// Crowded small boards reach what four pieces cannot: long chains, and sets of many words.
// They have four, two, eight and eight symmetries, and lines of the second meet twice.
inline const std::array<std::string, 4> small_boards{
    "start = 'oooo/4/xxxx x'\n"
    "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2', 'a3 b3 c3 d3', 'a1 a2 a3', 'b1 b2 b3', 'c1 c2 c3',"
    " 'd1 d2 d3', 'a1 b2 c3', 'a3 b2 c1', 'b1 c2 d3', 'b3 c2 d1']\n",
    "start = 'oooo-/5/xxxx- x'\n"
    "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2 e2', 'a3 b3 c3 d3', 'a1 a2 a3', 'b1 b2 b3', 'c1 c2 c3',"
    " 'd1 d2 d3', 'a1 b2 c3', 'a3 b2 c1', 'd1 e2 d3']\n",
    "base = 'mu-torere'\n",
    "start = 'oooo/4/4/xxxx x'\n"
    "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2', 'a3 b3 c3 d3', 'a4 b4 c4 d4', 'a1 a2 a3 a4',"
    " 'b1 b2 b3 b4', 'c1 c2 c3 c4', 'd1 d2 d3 d4', 'a1 b2 c3 d4', 'a4 b3 c2 d1']\n"};

// The keys of a variant file for one of those boards.
inline std::string random_mix(const std::string& board, Random& random) {
  std::string keys = "name = 'mix'\n" + board;
  for (const std::vector<std::string>& choices : std::vector<std::vector<std::string>>{
           {"move = 'slide'", "move = 'step'"},
           {"captures = ['flank', 'carry']", "captures = ['flank', 'carry']",
            "captures = ['flank', 'carry', 'push']", "captures = ['push']"},
           {"", "", "chain = true", "captured = 'remove'"},
           {"", "clear = 'ends'", "clear = 'line'"},
           {"", "carry_last_two = false"},
           {"", "spare_last = true"},
           {"", "extra_turn = true"},
           {"", "traps = ['a1', 'a3']", "traps = ['b2']"},
           {"guarded = []", "guarded = []", "guarded = ['b2', 'c2']"},
           {"", "leap_from = ['a2']\nleap_line = ['a2', 'b2', 'c2']"}}) {
    keys += random.pick(choices) + "\n";
  }
  return keys;
}

}  // namespace tiaojia::test
