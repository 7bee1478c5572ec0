#include "arena/pool/engine_log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <mutex>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

using Logger = std::shared_ptr<spdlog::logger>;

/// So that an engine cannot fill the disk.
constexpr std::size_t max_stderr_between_exchanges = 1 << 16;

/// spdlog's own file sink truncates before it knows the file, and cannot report a full disk.
class PlayerSink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  PlayerSink(LogWriter write, std::string player)
      : write_(std::move(write)), player_(std::move(player)) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    formatter_->format(message, lines_);
  }

  void flush_() override {
    write_({lines_.data(), lines_.size()}, player_);
    lines_.clear();
  }

  LogWriter write_;
  std::string player_;
  spdlog::memory_buf_t lines_;
};

Logger open_engine_log(const LogWriter& write, const std::string& player) {
  auto logger =
      std::make_shared<spdlog::logger>("engines", std::make_shared<PlayerSink>(write, player));
  logger->set_pattern("%Y-%m-%d %H:%M:%S.%f %v");
  return logger;
}

void log_excerpt(spdlog::logger& logger, const std::string& who,
                 const Transcript::Excerpt& excerpt) {
  for (std::size_t written = 0; const Transcript::Line& line : excerpt.lines) {
    if (written++ == excerpt.gap && excerpt.left_out > 0) {
      logger.log(line.time, {}, spdlog::level::info,
                 fmt::format("{} ---> ({} lines left out)", who, excerpt.left_out));
    }
    logger.log(
        line.time, {}, spdlog::level::info,
        fmt::format("{} {} {}", who, line.to_engine ? "<---" : "--->", printable(line.text)));
  }
  logger.flush();
}

void attach_log(EngineHost& host, const Logger& logger, const std::string& who) {
  const auto stderr_bytes = std::make_shared<std::atomic<std::size_t>>(0);
  host.on_lines = [=](const Transcript::Excerpt& excerpt) {
    log_excerpt(*logger, who, excerpt);
    *stderr_bytes = 0;
  };
  host.on_note = [=](const std::string& note) {
    logger->info("{} ==== {}", who, printable(note));
    logger->flush();
  };
  host.on_stderr = [=](std::string_view text) {
    if (stderr_bytes->fetch_add(text.size()) >= max_stderr_between_exchanges) return;
    for (const std::string_view line : split_at(text, "\n")) {
      logger->info("{} stderr {}", who, printable(line, 4000));
    }
    logger->flush();
  };
}

}  // namespace

HostMaker engine_hosts(const SessionSettings& session, const std::atomic<bool>& stop,
                       const LogWriter& log, const std::string& machine) {
  const EngineHost plain{.cancel = &stop,
                         .startup_time = session.startup_time,
                         .ready_time = session.ready_time,
                         .dies_with_thread = true};

  const auto started = std::make_shared<std::atomic<std::int64_t>>(0);
  return [=](const std::string& name) {
    EngineHost host = plain;
    // The number tells apart the processes of one player.
    if (log)
      attach_log(host, open_engine_log(log, name),
                 fmt::format("{}({}{}{})", printable(name), printable(machine),
                             machine.empty() ? "" : ":", ++*started));
    return host;
  };
}

}  // namespace tiaojia::arena
