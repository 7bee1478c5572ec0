#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "arena/model/job.hpp"
#include "arena/remote/shipment.hpp"

// What a coordinator and a worker say to each other, in this order:
//
//   worker       hello    {"version", "host"}
//   coordinator  event    the Shipment, and the worker's own Terms
//   worker       want     the digests that its cache lacks
//   coordinator  piece    {"data", "last"}, in base64, of those files in that order
//   worker       ready    {"slots", "warnings"} after its trials, or else `refusal` with the reason
//   coordinator  jobs     whole pairs, at any time
//   worker       started  {"pair", "number"}, and later `result`, for each job
//   worker       log      {"player", "lines"}, at any time
//
// The coordinator ends it by closing the worker's input. Reading throws for a message that is not
// as it should be.
namespace tiaojia::arena {

/// Both sides must have the same, since another release may referee or seed games differently.
std::string wire_version();

/// Trying this host again would not help.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What is asked of one worker.
struct Terms {
  std::string name{};
  int slots = 0;  ///< 0 for each of its processors.
  std::string cache{};
  std::chrono::milliseconds timeout{};
  bool logs = false;
};

nlohmann::json event_json(const Shipment& shipment, const Terms& terms);
/// Throws Refusal if the event has a setting that this program does not know.
Shipment shipment_in(const nlohmann::json& event);
Terms terms_in(const nlohmann::json& event);

/// Without the spec, which is sent once.
nlohmann::json job_json(const Job& job);
Job job_in(const nlohmann::json& json, const std::shared_ptr<const EventSpec>& spec);

/// Of its job it holds only "pair" and "number".
nlohmann::json result_json(const JobResult& result);
/// Throws unless it is a result of that job.
JobResult result_in(const nlohmann::json& json, const Job& job);

std::string to_base64(std::string_view bytes);
std::string from_base64(std::string_view text);

}  // namespace tiaojia::arena
