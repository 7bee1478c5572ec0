#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// What makes a participant the player that it is: its settings and its files' contents. The
/// files' paths are no part of it, and neither is the version of an interpreter.
class PlayerIdentity {
 public:
  explicit PlayerIdentity(const Participant& player);

  /// Stored players are known by this. `copy` tells apart players that are alike in everything.
  std::string fingerprint(int copy = 1) const;

  /// What is no longer as it was: "its option.Hash was 16 and is now 64". Empty if nothing is.
  std::string change_to(const PlayerIdentity& now) const;

 private:
  struct Argument {
    std::string word;      ///< Of one that names a file, only what stands before the path.
    std::string contents;  ///< Empty if it names no file.
    std::string path;
  };

  std::string change_in_command(const PlayerIdentity& now) const;

  std::string change_in_reading(const PlayerIdentity& now) const;
  std::set<std::string> contents_read() const;

  std::string command_;
  std::string command_line_;
  std::string program_;
  std::vector<Argument> arguments_;
  std::map<std::string, std::string>
      read_;  ///< The contents of other files that it reads, by path.
  std::map<std::string, std::string> traits_;   ///< By keys as users write them.
  std::map<std::string, std::string> manners_;  ///< They may not change within an event.
};

/// What has changed from the stored participant to the one that has just been tried.
/// In other variants a player may read other files, so then only those that both read count.
std::string change_in(Participant stored, Participant now, bool same_variants = true);

/// Whether one of an earlier event is the same player, whatever was known of it then.
bool is_same_player(Participant earlier, Participant now, bool same_variants);

/// The database's record, without a label.
PlayerRecord player_record(const Participant& player, int copy = 1);

}  // namespace tiaojia::arena
