#include "arena/base/errors.hpp"
#include "arena/model/time_control.hpp"
#include "tests/fuzz/fuzzer.hpp"

void tiaojia::test::check_input(std::string_view text) {
  using namespace arena;
  TimeControl control;
  try {
    control = parse_time_control(text);
  } catch (const UsageError&) {
    return;
  }
  require(parse_time_control(control.text()) == control, "a time control reads back as itself");
  GameClock clock({.clock = control});
  for (int move = 0; move < 4; ++move) {
    require(clock.allowance().count() >= 0, "a player who is in time has no debt");
    clock.charge_move(clock.allowance() / 2);
  }
}
