#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/support/limits.hpp"

namespace tiaojia {

// Calls job(index) for each index below `jobs`, starting them in order. The first exception ends
// the rest and is thrown again here.
inline void in_parallel(int threads, std::size_t jobs,
                        const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < jobs; index = next++) job(index);
    } catch (...) {
      next = jobs;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(threads, jobs)) helpers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tiaojia
