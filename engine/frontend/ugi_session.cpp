#include "engine/frontend/ugi_session.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "engine/frontend/ugi_interpreter.hpp"
#include "engine/support/text.hpp"
#include "protocol/words.hpp"

namespace tiaojia {
namespace {

// Whether a command may be carried out beside a running search.
bool leaves_search_alone(const protocol::Command& command) {
  if (const auto* malformed = std::get_if<protocol::Malformed>(&command)) {
    const std::string verb = lower_case(malformed->verb);
    return verb != "go" && verb != "position" && verb != "moves";
  }
  return std::holds_alternative<protocol::IsReady>(command) ||
         std::holds_alternative<protocol::Query>(command);
}

// Commands wait in one queue. The reading thread and the searching thread each work it off as far
// as they can, so that a command that need not wait costs no change of thread.
class UgiSession {
 public:
  explicit UgiSession(Engine& engine) : interpreter_(engine), searcher_([this] { serve(); }) {}

  ~UgiSession() {
    if (!searcher_.joinable()) return;
    receive({protocol::Stop{}});
    finish();
  }

  void receive(UgiRequest request) {
    const std::lock_guard lock(mutex_);
    const protocol::Command& command = request.command;
    const bool quits = std::holds_alternative<protocol::Quit>(command);
    if (quits || std::holds_alternative<protocol::Stop>(command)) {
      for (Search& search : searches_) {
        // Scripts write "go perft 5" and "quit" at once, and want the count.
        if (!quits || !search.go.perft) search.budget.stop();
      }
    } else if (std::holds_alternative<protocol::PonderHit>(command)) {
      for (Search& search : searches_) search.budget.ponder_hit();
    } else if (!std::holds_alternative<protocol::Blank>(command)) {
      if (const auto* go = std::get_if<protocol::Go>(&command)) searches_.emplace_back(*go);
      waiting_.push_back(std::move(request));
    }
    work_off();
  }

  void finish() {
    {
      const std::lock_guard lock(mutex_);
      input_ended_ = true;
      work_off();
    }
    searcher_.join();
    interpreter_.report_variant_problem();
  }

 private:
  struct Search {
    explicit Search(protocol::Go request) : go(std::move(request)) {
      if (go.ponder) budget.ponder();
    }
    protocol::Go go;
    Budget budget;
  };

  void work_off() {
    while (!waiting_.empty() && (!searching_ || leaves_search_alone(waiting_.front().command))) {
      const UgiRequest request = std::move(waiting_.front());
      const protocol::Command& command = request.command;
      waiting_.pop_front();
      if (!std::holds_alternative<protocol::SetOption>(command)) {
        interpreter_.report_variant_problem();
      }
      if (std::holds_alternative<protocol::Go>(command)) {
        searching_ = true;
      } else {
        interpreter_.execute(request, searching_);
      }
    }
    if (searching_ && (input_ended_ || !waiting_.empty())) {
      Search& search = searches_.front();
      if (search.budget.pondering() || !interpreter_.is_bounded(search.go)) search.budget.stop();
    }
    if (searching_ || input_ended_) changed_.notify_one();
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return searching_ || input_ended_; });
      if (!searching_) return;
      Search& search = searches_.front();
      lock.unlock();
      const auto best = interpreter_.search(search.go, search.budget);
      lock.lock();
      if (best) {
        changed_.wait(lock, [&] {
          return search.budget.stopped() || (!search.go.infinite && !search.budget.pondering());
        });
        write_line(to_line(*best));
      }
      searches_.pop_front();
      searching_ = false;
      work_off();
    }
  }

  UgiInterpreter interpreter_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<UgiRequest> waiting_;
  std::deque<Search> searches_;  // the running one, then one for each `go` that waits
  bool searching_ = false;
  bool input_ended_ = false;
  std::thread searcher_;
};

UgiRequest read_request(InputLine line) {
  protocol::Words words(line.text);
  if (line.too_long) {
    return {
        protocol::Malformed{std::string(words.peek()),
                            fmt::format("a line may have at most {} MiB", max_line_bytes >> 20)}};
  }
  if (words.accept("position")) return {protocol::SetPosition{}, std::move(line.text)};
  return {read_command(line.text)};
}

}  // namespace

void run_ugi_session(Engine& engine, LineInput& input) {
  UgiSession session(engine);
  while (auto line = input.next()) {
    UgiRequest request = read_request(std::move(*line));
    const bool quits = std::holds_alternative<protocol::Quit>(request.command);
    session.receive(std::move(request));
    if (quits) break;
  }
  session.finish();
}

}  // namespace tiaojia
