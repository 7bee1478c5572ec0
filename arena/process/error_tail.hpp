#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "arena/process/descriptor.hpp"

namespace tiaojia::arena {

/// Keeps the end of a child's stderr. One thread empties all such pipes, so that a child never
/// blocks on one, not even during its opponent's turn.
class ErrorTail {
 public:
  /// Sees all of the output, in pieces, on any thread.
  using Listener = std::function<void(std::string_view)>;

  ErrorTail(Descriptor pipe, Listener listener);
  ~ErrorTail();
  ErrorTail(const ErrorTail&) = delete;
  ErrorTail& operator=(const ErrorTail&) = delete;

  /// The last bytes written until now.
  std::string text() const;

  struct Stream;

 private:
  std::shared_ptr<Stream> stream_;
};

}  // namespace tiaojia::arena
