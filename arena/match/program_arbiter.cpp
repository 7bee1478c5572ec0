#include "arena/match/program_arbiter.hpp"

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/engine_options.hpp"
#include "engine/rules/error.hpp"
#include "engine/support/text.hpp"
#include "protocol/words.hpp"

namespace tiaojia::arena {
namespace {

using Responses = std::vector<std::string>;

EngineKeeper keeper_of(const RefereeProgram& program, const FileWatch* watch = nullptr) {
  EngineHost host = program.make_host("referee");
  host.watch = watch;
  return {program.settings, host};
}

Engine& start_referee(EngineKeeper& keeper, const PlayedVariant& variant) {
  try {
    return keeper.new_game(variant);
  } catch (const LaunchError& error) {
    throw RefereeFault(std::string("the referee: ") + error.what());
  } catch (const EngineFault& fault) {
    throw RefereeFault(std::string("the referee did not get ready: ") + fault.what());
  }
}

/// Sends `isready` after the lines, so that an ignored query is noticed without a timeout.
Responses responses_to(Engine& referee, const std::string& lines,
                       std::string* complaint = nullptr) {
  constexpr std::size_t max_kept = 8;
  Responses responses;
  const auto take_reply = [&](const protocol::Reply& reply) {
    const auto* response = std::get_if<protocol::Response>(&reply);
    if (response != nullptr && responses.size() < max_kept) responses.push_back(response->text);
    const auto* info = std::get_if<protocol::Info>(&reply);
    if (info != nullptr && complaint != nullptr && info->text.starts_with("error"))
      *complaint = info->text;
    return std::holds_alternative<protocol::ReadyOk>(reply);
  };
  const Micros patience = referee.settings().limits.timeout;
  try {
    if (referee.exchange(lines + "\nisready\n", patience, take_reply)) return responses;
    throw referee.stall(fmt::format("gave no answer within {} s", seconds_text(patience)));
  } catch (const EngineFault& fault) {
    throw RefereeFault(std::string("the referee ") + fault.what());
  }
}

/// Empty if the referee does not know the query.
std::string optional_response(Engine& referee, const std::string& topic) {
  const Responses responses = responses_to(referee, "query " + topic);
  if (responses.size() != 1) return "";
  const std::string first = lower_case(responses[0].substr(0, responses[0].find_first_of(" :")));
  return first == "error" || first == "unknown" || responses[0] == "none" ? "" : responses[0];
}

[[noreturn]] void fail_on_response(std::string_view topic, const Responses& responses,
                                   std::size_t place) {
  throw RefereeFault(place < responses.size()
                         ? fmt::format("the referee answered query {} with '{}'", topic,
                                       printable(responses[place], 80))
                         : fmt::format("the referee did not answer query {}", topic));
}

bool truth_of(std::string_view topic, const Responses& responses, std::size_t place) {
  const std::string text = place < responses.size() ? lower_case(responses[place]) : "";
  if (text != "true" && text != "false") fail_on_response(topic, responses, place);
  return text == "true";
}

}  // namespace

RefereeProgram try_referee(EngineSettings settings, HostMaker make_host, const FileWatch* watch) {
  RefereeProgram program{std::move(settings), std::move(make_host)};
  const PlayedVariant variant(std::make_shared<RefereeProgram>(program));
  EngineKeeper keeper = keeper_of(program, watch);
  Engine& referee = start_referee(keeper, variant);
  program.lack_of_variant = lack_of_variant(referee, variant);
  const Responses result = responses_to(referee, "position startpos\nquery result");
  if (result.size() != 1) fail_on_response("result", result, 1);
  const std::string moves = optional_response(referee, "moves");
  program.lists_moves = !moves.empty();
  program.gives_positions = !optional_response(referee, "fen").empty();
  program.options = referee.options();
  try {
    const std::string first = moves.substr(0, moves.find(' '));
    program.reads_moves = !first.empty() && optional_response(referee, "move " + first) == first;
    program.sets_options = optional_response(referee, "options").find('=') != std::string::npos;
  } catch (const RefereeFault&) {
    // A referee that crashes on an unknown query can still referee games.
    return program;
  }
  return program;
}

ProgramArbiter::ProgramArbiter(const PlayedVariant& variant)
    : program_(variant.referee()),
      keeper_(keeper_of(*program_)),
      engine_(&start_referee(keeper_, variant)) {
  start("");
  start_position_ = position();
}

ProgramArbiter::State ProgramArbiter::state_at(std::string_view opening, std::string_view moves) {
  std::string complaint;
  const Responses responses = responses_to(
      *engine_,
      fmt::format("position {}{}{}{}\nquery gameover\nquery p1turn{}",
                  opening.empty() ? "startpos" : "fen ", opening, moves.empty() ? "" : " moves ",
                  moves, program_->lists_moves ? "\nquery moves" : ""),
      &complaint);
  if (!complaint.empty()) throw RulesError("the referee says " + printable(complaint, 300));
  if (truth_of("gameover", responses, 0)) return {.outcome = ruling()};
  State state{.mover = truth_of("p1turn", responses, 1) ? 0 : 1};
  if (responses.size() > (program_->lists_moves ? 3 : 2)) {
    throw RefereeFault("the referee gave more responses than there were queries");
  }
  if (!program_->lists_moves) return state;
  if (responses.size() < 3 || responses[2].empty() || same_ignoring_case(responses[2], "error")) {
    fail_on_response("moves", responses, 2);
  }
  // The rest of an overlong line is lost, so a legal move could be ruled illegal.
  if (responses[2].size() + 100 > LineBuffer::longest_line) {
    throw RefereeFault("the referee's moves are past the limit of 64 KB");
  }
  for (const std::string_view move : split_at(responses[2])) state.legal_moves.emplace_back(move);
  return state;
}

Ruling ProgramArbiter::ruling() {
  const Responses responses = responses_to(*engine_, "query result");
  for (const GameResult result : {GameResult::p1win, GameResult::draw, GameResult::p2win}) {
    if (responses.size() != 1 || !same_ignoring_case(responses[0], name_of(result))) continue;
    const std::string words = optional_response(*engine_, "reason");
    const auto reason = end_reason_named(words);
    if (reason && *reason < EndReason::adjudication) return {result, *reason};
    return {result, EndReason::unknown, printable(words, 200)};
  }
  fail_on_response("result", responses, 0);
}

void ProgramArbiter::start(std::string_view position) {
  protocol::Words words(position);
  const std::string_view first = describes_positions() ? words.rest() : words.until({"moves"});
  words.accept("moves");
  const std::string_view opening = first == start_position_ ? "" : first;
  const std::string_view moves = words.rest();
  state_ = state_at(opening, moves);
  opening_ = opening;
  moves_ = moves;
}

void ProgramArbiter::play(std::string_view move) {
  const std::string illegal = "illegal move " + excerpt(move);
  if (state_.outcome) throw RulesError(illegal + ": the game is over");
  const bool listed = std::ranges::count(state_.legal_moves, move) > 0;
  if (program_->lists_moves ? !listed : move.empty() || move == protocol::no_move)
    throw RulesError(illegal);
  const std::string moves = fmt::format("{}{}{}", moves_, moves_.empty() ? "" : " ", move);
  try {
    state_ = state_at(opening_, moves);
  } catch (const RulesError& error) {
    if (listed)
      throw RefereeFault(fmt::format("{}, but it listed that move as legal", error.what()));
    throw RulesError(fmt::format("{}: {}", illegal, error.what()));
  }
  moves_ = moves;
}

std::string ProgramArbiter::spelled_for_play(std::string_view move) const {
  const auto& legal = state_.legal_moves;
  if (!program_->reads_moves || std::ranges::count(legal, move) > 0) return std::string(move);
  const std::string meant = optional_response(*engine_, fmt::format("move {}", move));
  return std::ranges::count(legal, meant) > 0 ? meant : std::string(move);
}

NamedValues ProgramArbiter::options_for_players() const {
  NamedValues options;
  if (!program_->sets_options) return options;
  const std::string response = optional_response(*engine_, "options");
  for (const std::string_view word : split_at(response)) {
    if (const std::size_t sign = word.find('='); sign != std::string_view::npos)
      options.emplace_back(word.substr(0, sign), word.substr(sign + 1));
  }
  return options;
}

std::string ProgramArbiter::position() const {
  if (!describes_positions()) {
    return moves_.empty() ? opening_ : std::string(trimmed(opening_ + " moves " + moves_));
  }
  const Responses responses = responses_to(*engine_, "query fen");
  if (responses.size() != 1 || responses[0].empty() || same_ignoring_case(responses[0], "error")) {
    fail_on_response("fen", responses, 0);
  }
  return responses[0];
}

std::vector<std::string> ProgramArbiter::opening_moves() const {
  std::vector<std::string> moves = state_.legal_moves;
  std::ranges::sort(moves);
  return moves;
}

}  // namespace tiaojia::arena
