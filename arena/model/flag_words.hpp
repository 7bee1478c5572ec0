#pragma once

#include <string>
#include <utility>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/model/event_settings.hpp"

// Settings as a user would type them, for messages and for commands that we suggest.
namespace tiaojia::arena {

/// Each flag with its words. Shards are matched by a digest of these, so they must not change.
std::vector<std::pair<std::string, Words>> flag_words(const PlaySettings& play);

/// The words after -engine.
Words engine_words(const EngineSettings& engine);

/// Each -worker with its words, and -concurrency if this machine plays beside them.
Words worker_words(const SessionSettings& session);

/// For a shell.
std::string quoted_words(const Words& words);
/// "option.A=1 option.B=2", for a shell.
std::string option_words(const NamedValues& options);

}  // namespace tiaojia::arena
