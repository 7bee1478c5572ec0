#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// A player is identified by its settings and the contents of its files. The files' paths and an
/// interpreter's version do not count.
class PlayerIdentity {
 public:
  explicit PlayerIdentity(const Participant& player);

  /// Identifies the player in the database. `copy` tells identical players apart.
  std::string fingerprint(int copy = 1) const;

  /// Describes the difference, such as "its option.Hash was 16 and is now 64". Empty if none.
  std::string change_to(const PlayerIdentity& now) const;

 private:
  struct Argument {
    std::string word;      ///< If it names a file, only the text before the path.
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
  std::map<std::string, std::string> traits_;   ///< Keyed as on the command line.
  std::map<std::string, std::string> manners_;  ///< Not in the fingerprint, but fixed in an event.
};

/// Describes how the participant in the latest trial differs from the stored one. A player may read
/// different files in different variants. So unless `same_variants` is set, only the files that
/// both read are compared.
std::string change_in(Participant stored, Participant now, bool same_variants = true);

/// Whether a participant of an earlier event is the same player, judged by what was recorded then.
bool is_same_player(Participant earlier, Participant now, bool same_variants);

/// The database's record, without a label.
PlayerRecord player_record(const Participant& player, int copy = 1);

}  // namespace tiaojia::arena
