#pragma once

#include <atomic>

namespace tiaojia::arena {

/// From now on Ctrl-C, SIGTERM and SIGHUP set the returned flag instead of ending the program,
/// and a write to a closed pipe or past the file size limit fails with an error.
std::atomic<bool>& catch_stop_signals();

/// Whether one of those signals has arrived. The flag cannot tell, since the program sets it too.
bool stop_signal_came();

/// How often the program has been continued after Ctrl-Z or SIGSTOP, since catch_stop_signals().
int times_continued();

}  // namespace tiaojia::arena
