#include "arena/runner/host_roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "arena/base/unicode.hpp"
#include "arena/remote/host_plan.hpp"

namespace tiaojia::arena {

HostRoster::HostRoster(RunSnapshot& snapshot, std::size_t remote_hosts)
    : snapshot_(snapshot), latest_(remote_hosts) {
  const int here = snapshot.event.session.local_slots();
  if (remote_hosts == 0 || here == 0) return;
  local_name_ = name_of_this_host();
  snapshot_.hosts[local_name_].slots = here;
}

void HostRoster::take(const HostNews& news, Display& display) {
  HostNews& before = latest_.at(news.index);
  // Several workers may run on one host.
  for (const auto& [name, change] :
       {std::pair(before.name, -before.slots), {news.name, news.slots}}) {
    if (change == 0) continue;
    std::optional<int>& slots = snapshot_.hosts[name].slots;
    slots = slots.value_or(0) + change;
  }
  before = news;
  for (const std::string& warning : news.warnings) display.warn(warning);
  if (news.slots > 0) display.joined(news.name, news.slots);
}

void HostRoster::require_hope() const {
  if (snapshot_.event.session.local_slots() > 0 ||
      !std::ranges::all_of(latest_, &HostNews::is_hopeless))
    return;
  std::string message = "no worker can play:";
  for (const HostNews& host : latest_)
    message += fmt::format("\n  {}: {}", printable(host.name), host.failure);
  throw std::runtime_error(message);
}

}  // namespace tiaojia::arena
