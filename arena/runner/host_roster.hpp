#pragma once

#include <string>
#include <vector>

#include "arena/display/display.hpp"
#include "arena/pool/mailbox.hpp"

namespace tiaojia::arena {

/// Which of a run's machines can play now. It keeps their slots in the snapshot.
class HostRoster {
 public:
  HostRoster(RunSnapshot& snapshot, std::size_t remote_hosts);

  /// Empty unless this machine plays beside workers.
  const std::string& local_name() const { return local_name_; }

  void take(const HostNews& news, Display& display);
  /// Throws, with each host's reason, if no machine is left that could play.
  void require_hope() const;

 private:
  RunSnapshot& snapshot_;
  std::string local_name_;
  std::vector<HostNews> latest_;
};

}  // namespace tiaojia::arena
