#include "arena/match/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/engine_options.hpp"
#include "arena/process/sandbox.hpp"

namespace tiaojia::arena {
namespace {

/// Ctrl-C waits this long for each of a game's two engines, so keep it short.
constexpr std::chrono::milliseconds time_to_exit{500};
constexpr std::size_t max_declared_bytes = 1 << 20;

/// An `isready` before each search shows where stale output ends. That would slow a very fast
/// engine a lot, so it is skipped after enough fast, clean answers in a row.
constexpr Micros instant_answer{200};
constexpr int instant_answers_until_trusted = 16;
/// After this many, the engine's pipe is not polled for stale output either.
constexpr int instant_answers_until_unwatched = 256;
/// The wait for `readyok` counts as the engine's time, so it cannot think for free. An engine that
/// answers more slowly than this is not asked.
constexpr Micros quick_readyok{5000};

/// Reading the scheduling delay from the kernel is too slow to do for moves faster than this.
constexpr Micros worth_measuring{10'000};
constexpr std::chrono::seconds longest_machine_delay{10};

LaunchSettings launch_settings(const EngineSettings& engine, const EngineHost& host) {
  LaunchSettings open{.program = program_of(engine),
                      .arguments = engine.arguments,
                      .folder = engine.working_folder(),
                      .memory_megabytes = engine.memory_megabytes,
                      .dies_with_thread = host.dies_with_thread,
                      .watch = host.watch};
  if (!engine.sandboxed) return open;
  std::vector<std::filesystem::path> shown = paths_shown_to(engine);
  for (auto& file : PlayedVariant::files_in_use()) shown.push_back(std::move(file));
  try {
    return confined(open, {.shown = shown, .copies_folder = !engine.copy.empty()});
  } catch (const std::filesystem::filesystem_error& error) {
    throw LaunchError(
        fmt::format("cannot run in {}: {}", open.folder.string(), error.code().message()));
  }
}

void note_info(const protocol::Info& info, bool mate_in_moves, MoveStats& stats) {
  if (info.multipv.value_or(1) != 1) return;
  if (info.nodes) stats.nodes = info.nodes;
  if (info.bound != protocol::ScoreBound::exact) return;
  // Keep the depth that belongs to the score, not the depth of a later unfinished iteration.
  if (info.depth && (info.score || !(stats.score || stats.mate))) stats.depth = info.depth;
  if (!info.score) return;
  std::int64_t value = info.score->value;
  if (info.score->mate && mate_in_moves) value = 2 * value - (value > 0 ? 1 : 0);
  stats.score = stats.mate = std::nullopt;
  (info.score->mate ? stats.mate : stats.score) = value;
}

std::size_t bytes_of(const protocol::OptionDeclaration& option) {
  return sizeof option + protocol::to_line(option).size() +
         option.choices.size() * sizeof(std::string);
}

void note_complaint(const protocol::Info& info, std::string& complaint) {
  if (info.text.starts_with("error")) complaint = printable(info.text, 300);
}

}  // namespace

std::filesystem::path program_of(const EngineSettings& engine) {
  // Search the system's path, since the sandbox hides the files of an interpreter in a home folder.
  return find_program(engine.command, engine.folder, engine.base,
                      engine.sandboxed ? system_path : "");
}

std::vector<std::filesystem::path> paths_shown_to(const EngineSettings& engine) {
  std::vector<std::filesystem::path> paths = engine.named_paths();
  if (!engine.folder.empty() && !engine.shares_folder) paths.push_back(engine.working_folder());
  return paths;
}

Engine::Engine(EngineSettings settings, EngineHost host)
    : settings_(std::move(settings)),
      host_(std::move(host)),
      process_(launch_settings(settings_, host_), host_.cancel, host_.on_stderr) {
  shake_hands();
  check_options(*this);
}

Engine::~Engine() {
  if (!usable_) return;
  try {
    process_.thaw();
    process_.write("quit\n", SteadyClock::now());
    process_.finish(SteadyClock::now() + time_to_exit);
  } catch (const Interrupted&) {
    process_.finish({});
  }
}

protocol::Dialect Engine::dialect() const {
  return settings_.speaks_uci ? protocol::Dialect::uci : protocol::Dialect::ugi;
}

const protocol::OptionDeclaration* Engine::option(std::string_view name) const {
  const auto found = std::ranges::find_if(
      options_, [&](const auto& declared) { return same_ignoring_case(declared.name, name); });
  return found == options_.end() ? nullptr : &*found;
}

const protocol::OptionDeclaration* Engine::variant_option() const {
  const auto* plain = option("Variant");
  return plain != nullptr ? plain : option("UCI_Variant");
}

void Engine::shake_hands() {
  const std::string greeting = protocol::to_line(protocol::Handshake{dialect()});
  std::size_t declared_bytes = 0;
  const auto take_reply = [&](const protocol::Reply& reply) {
    if (const auto* declared = std::get_if<protocol::OptionDeclaration>(&reply)) {
      declared_bytes += bytes_of(*declared);
      if (declared_bytes <= max_declared_bytes) options_.push_back(*declared);
    }
    if (const auto* id = std::get_if<protocol::Id>(&reply); id != nullptr && id->key == "name")
      own_name_ = id->value;
    return std::holds_alternative<protocol::HandshakeDone>(reply);
  };
  if (exchange(greeting + "\n", host_.startup_time, take_reply)) return;
  throw stall(fmt::format(
      "no {}ok within {} s ({})", greeting, seconds_text(host_.startup_time),
      settings_.speaks_uci ? "a UGI engine needs proto=ugi" : "a UCI engine needs proto=uci"));
}

void Engine::new_game(const PlayedVariant& variant, std::optional<std::uint64_t> seed,
                      const NamedValues& further_options) {
  const bool first = !variant_;
  std::vector<protocol::SetOption> changes;
  if (variant_ != variant) changes = variant_options(*this, variant);
  variant_ = variant;
  std::string lines;
  for (const auto& change : changes) lines += protocol::to_line(change) + '\n';
  if (first) lines += option_lines(*this);
  for (const auto& [name, value] : further_options)
    lines += protocol::to_line(protocol::SetOption{name, value}) + '\n';
  if (const auto seeding = seed ? seed_option(*this, *seed) : std::nullopt)
    lines += protocol::to_line(*seeding) + '\n';
  const bool sets_options = !lines.empty();
  lines += protocol::to_line(protocol::NewGame{dialect()}) + "\nisready\n";
  std::string complaint;
  // An engine may load its data only now.
  const auto patience = first ? std::max(host_.startup_time, host_.ready_time) : host_.ready_time;
  const bool ready = exchange(lines, patience, [&](const protocol::Reply& reply) {
    if (const auto* info = std::get_if<protocol::Info>(&reply)) note_complaint(*info, complaint);
    return std::holds_alternative<protocol::ReadyOk>(reply);
  });
  if (!ready) throw stall(fmt::format("no readyok within {} s", seconds_text(patience)));
  // Otherwise the engine would play without the option, but be rated as if it had it.
  if (!complaint.empty() && sets_options) throw LaunchError("reports " + complaint);
  if (first) {
    // Time a second `isready`, since the first may have waited for the engine to load its data.
    const auto is_ready = [](const protocol::Reply& reply) {
      return std::holds_alternative<protocol::ReadyOk>(reply);
    };
    if (!exchange("isready\n", patience, is_ready)) throw stall("no second readyok");
    slow_readyok_ = process_.last_read() - sent_at_ > quick_readyok;
  }
}

const std::string& Engine::position_line(const Arbiter& game) {
  if (settings_.send_moves && game.describes_positions())
    return request_ = protocol::to_line(protocol::SetPosition{game.position(), {}});
  // Built by hand for speed: this runs at every move, and the moves are already one string.
  request_.assign(game.opening().empty() ? "position startpos" : "position fen ")
      .append(game.opening());
  return game.moves().empty() ? request_ : request_.append(" moves ").append(game.moves());
}

const std::string& Engine::search_lines(const Arbiter& game, protocol::Go go) {
  if (settings_.send_moves && go.searchmoves.empty()) go.searchmoves = game.legal_moves();
  position_line(game);
  return request_.append("\n").append(protocol::to_line(go, dialect())).append("\n");
}

Answer Engine::search(const Arbiter& game, protocol::Go go, Micros allowance,
                      const InfoListener& on_info) {
  if (slow_readyok_ && process_.has_output()) {
    exchange("", {}, [&](const protocol::Reply& reply) {
      answers_twice_ = answers_twice_ || std::holds_alternative<protocol::BestMove>(reply);
      return false;
    });
  }
  const auto has_output = [&] {
    return instant_answers_ < instant_answers_until_unwatched ? process_.has_output()
                                                              : process_.has_read_ahead();
  };
  bool stale =
      answers_twice_ ||
      (!slow_readyok_ && (instant_answers_ < instant_answers_until_trusted || has_output()));
  Answer answer;
  const auto take_reply = [&](const protocol::Reply& reply) {
    const auto* best = std::get_if<protocol::BestMove>(&reply);
    if (stale) {
      answers_twice_ = answers_twice_ || best != nullptr;
      stale = !std::holds_alternative<protocol::ReadyOk>(reply);
      return false;
    }
    if (const auto* info = std::get_if<protocol::Info>(&reply)) {
      note_info(*info, settings_.speaks_uci, answer.stats);
      note_complaint(*info, answer.complaint);
      if (on_info) on_info(*info);
    }
    if (best != nullptr) answer.move = best->move;
    return best != nullptr;
  };
  search_lines(game, std::move(go));
  if (stale) request_.insert(0, "isready\n");
  machine_delay_.restart();
  const bool in_time = exchange(request_, allowance, std::ref(take_reply));
  const SteadyClock::time_point asked_at = sent_at_;
  if (!in_time && !wait_out_machine(asked_at, allowance, std::ref(take_reply))) {
    throw stall(fmt::format("no bestmove within {} s{}", seconds_text(allowance),
                            stale ? ", nor a readyok before it" : ""));
  }
  auto taken = std::chrono::duration_cast<Micros>(process_.last_read() - asked_at);
  if (taken > std::min(allowance, worth_measuring))
    taken -= std::min(taken, std::chrono::duration_cast<Micros>(machine_delay_.so_far()));
  instant_answers_ =
      taken > instant_answer ? 0 : std::min(instant_answers_ + 1, instant_answers_until_unwatched);
  answer.stats.micros = taken.count();
  return answer;
}

bool Engine::wait_out_machine(SteadyClock::time_point asked_at, Micros allowance,
                              const ReplyHandler& done) {
  for (;;) {
    const auto waited = SteadyClock::now() - asked_at;
    if (waited - machine_delay_.so_far() > allowance && !machine_delay_.is_growing()) return false;
    if (waited > 2 * allowance + longest_machine_delay) {
      EngineFault fault = stall("it got no processor");
      fault.by_machine = true;
      throw fault;
    }
    if (exchange("", worth_measuring, done)) return true;
  }
}

PipeStatus Engine::converse(std::string_view lines, Micros patience, const ReplyHandler& done) {
  if (host_.on_lines) {
    for (const std::string_view line : split_at(lines, "\n")) transcript_.add(true, line);
  }
  // Stays false if the wait is cancelled, since an answer may then still be on its way.
  usable_ = false;
  process_.thaw();
  sent_at_ = SteadyClock::now();
  const Deadline deadline = sent_at_ + patience;
  const auto take_line = [&](std::string_view line) {
    if (host_.on_lines) transcript_.add(false, line);
    return done(protocol::parse_reply(line));
  };
  PipeStatus status = process_.write(lines, deadline, std::ref(take_line));
  for (std::string_view line; status == PipeStatus::ok;) {
    status = process_.read_line(line, deadline);
    if (status != PipeStatus::ok || take_line(line)) break;
  }
  usable_ = true;
  if (settings_.frozen_when_idle && status == PipeStatus::ok) process_.freeze();
  if (host_.on_lines) host_.on_lines(transcript_.take());
  return status;
}

bool Engine::exchange(std::string_view lines, Micros patience, const ReplyHandler& done) {
  const PipeStatus status = converse(lines, patience, done);
  if (status == PipeStatus::closed) throw crash();
  return status == PipeStatus::ok;
}

EngineFault Engine::stall(const std::string& detail) {
  // Killing the engine is the only sure way to keep a late answer out of the next game.
  usable_ = false;
  process_.finish({});
  return {EndReason::stall, with_stderr(detail)};
}

EngineFault Engine::crash() {
  usable_ = false;
  process_.await_exit(SteadyClock::now() + time_to_exit);
  const ProcessEnd end = process_.finish({});
  return {EndReason::crash, with_stderr(end.text()), end.by_itself ? end.signal : 0};
}

std::string Engine::with_stderr(const std::string& detail) const {
  const std::string tail = process_.error_tail();
  return trimmed(tail).empty() ? detail : detail + "; stderr: " + printable(trimmed(tail));
}

}  // namespace tiaojia::arena
