#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "arena/match/engine.hpp"
#include "arena/model/event.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia::arena {

/// Makes each variant ready for play once, for all the workers of this program. Any thread may call
/// it.
class VariantCache {
 public:
  explicit VariantCache(HostMaker make_host) : make_host_(std::move(make_host)) {}

  const HostMaker& make_host() const { return make_host_; }

  /// The first call starts a referee, to learn what it answers. Throws RefereeFault.
  const PlayedVariant& played(const EventVariant& variant, const FileWatch* watch = nullptr);
  const Tablebase& tables(const EventVariant& variant, const std::filesystem::path& folder);

  /// With the adjudication of -tables, if the spec has any.
  std::unique_ptr<Arbiter> arbiter(const EventSpec& spec, const EventVariant& variant);

 private:
  HostMaker make_host_;
  std::mutex mutex_;
  /// By name, which is unique within an event.
  std::map<std::string, PlayedVariant> played_;
  std::map<std::string, Tablebase> tables_;
};

}  // namespace tiaojia::arena
