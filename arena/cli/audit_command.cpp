#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "arena/base/text_table.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/accuracy.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/standings/results.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/game_audit.hpp"

namespace tiaojia::arena {
namespace {

using AuditJson = nlohmann::ordered_json;

struct AuditRequest {
  GameChoice choice;
  std::string tables;
  std::int64_t game = 0;
  bool json = false;
};

std::string audit_json_text(const AuditJson& json) {
  return json.dump(-1, ' ', false, AuditJson::error_handler_t::replace);
}

/// Prints each game as it is judged, so that memory does not grow with the database.
class Auditor {
 public:
  Auditor(Store& store, const AuditRequest& request) : store_(store), request_(request) {}

  void add(const GameRecord& record) {
    // Read these while the games query is open, so that they come from the same snapshot.
    if (players_.empty()) {
      players_ = store_.players();
      variants_ = store_.variants();
      for (const EventRecord& event : store_.events()) event_names_[event.id] = event.name;
    }
    const std::optional<Game> game = replay(record);
    if (!game) return;
    const GameAudit audit = audit_game(*game, *tables_.at(record.variant).second);
    ++accuracy_[record.p1].games;
    ++accuracy_[record.p2].games;
    for (const MoveAudit& move : audit.moves)
      accuracy_[move.mover == Side::x ? record.p1 : record.p2].add(move);
    const auto deciding = audit.deciding_move(rules_result(record.result));
    if (request_.json) {
      print_format("{}{}", judged_ == 0 ? "{\"games\":[\n" : ",\n",
                   audit_json_text(game_json(record, *game, audit, deciding)));
    } else {
      print_game(record, *game, audit, deciding);
      if (request_.game > 0) print_moves(record, *game, audit);
    }
    ++judged_;
  }

  void finish() const {
    if (judged_ == 0) {
      if (request_.game > 0 && skipped_.total() == 0)
        throw std::runtime_error(fmt::format(
            "there is no game {}, or one of its players has been withdrawn", request_.game));
      throw std::runtime_error(skipped_.total() == 0 ? "there are no games to judge"
                                                     : "no game can be judged. " +
                                                           std::string(trimmed(skipped_.text())));
    }
    std::vector<std::pair<RowId, Accuracy>> ranked(accuracy_.begin(), accuracy_.end());
    std::ranges::stable_sort(ranked, std::greater(), [](auto& row) { return row.second.share(); });
    request_.json ? print_players_json(ranked) : print_players(ranked);
  }

 private:
  using Ranking = std::vector<std::pair<RowId, Accuracy>>;

  /// Returns nullopt for a game that cannot be judged, and records the reason.
  std::optional<Game> replay(const GameRecord& record) {
    const VariantRecord& variant = variants_.at(record.variant);
    if (variant.definition.empty()) {
      skipped_.add(fmt::format("the rules of {} are not known{}", printable(variant.label),
                               variant.fingerprint.empty()
                                   ? ""
                                   : ": a program refereed it, and the audit needs our own rules"));
      return std::nullopt;
    }
    auto& [rules, tables] = tables_[record.variant];
    if (!rules) {
      rules = stored_rules(variant.definition);
      tables = std::make_unique<Tablebase>(rules, request_.tables);
    }
    std::optional<Game> game;
    try {
      game = replayed(rules, record.opening, record.moves);
    } catch (const RulesError&) {
      skipped_.add("the opening or the moves are not legal");
      return std::nullopt;
    }
    const std::string lack = lack_of_table(*tables, game->positions().front());
    if (lack.empty()) return game;
    skipped_.add(lack);
    return std::nullopt;
  }

  const std::string& mover_of(const GameRecord& record, const MoveAudit& move) const {
    return players_.at(move.mover == Side::x ? record.p1 : record.p2).label;
  }

  void print_game(const GameRecord& record, const Game& game, const GameAudit& audit,
                  std::optional<std::size_t> deciding) const {
    const bool faultless = std::ranges::none_of(audit.moves, &MoveAudit::is_mistake);
    std::string story = faultless ? "no mistake" : "no move decided it";
    if (deciding) {
      const MoveAudit& move = audit.moves[*deciding];
      const Board& board = game.variant().board;
      story = fmt::format("at ply {} {} played {} ({}) instead of {} ({}) in {}",
                          game.positions()[*deciding].ply, mover_of(record, move),
                          to_text(board, game.moves()[*deciding]), to_text(move.after),
                          to_text(board, *move.better), to_text(move.before),
                          to_fen(board, game.positions()[*deciding]));
    }
    print_format("{}\n",
                 printable(fmt::format("{} game {} ({} vs {}) {}, {}: {}",
                                       event_names_.at(record.event), record.number,
                                       players_.at(record.p1).label, players_.at(record.p2).label,
                                       score_text(record.result), name_of(record.reason), story)));
  }

  /// The move that was better than the one played, and its value.
  static std::optional<std::pair<Move, Value>> improvement_on(const MoveAudit& move) {
    if (move.better) return std::pair(*move.better, move.before);
    if (!move.pace || move.pace->plies_lost == 0) return std::nullopt;
    return std::pair(move.pace->quickest,
                     Value{Verdict::win, move.after.plies - move.pace->plies_lost});
  }

  void print_moves(const GameRecord& record, const Game& game, const GameAudit& audit) const {
    using enum TextTable::Align;
    const Board& board = game.variant().board;
    TextTable table(
        {{"Ply"}, {"Player", left}, {"Move", left}, {"Value", left}, {"Better", left}, {"", left}});
    for (std::size_t index = 0; const MoveAudit& move : audit.moves) {
      const auto better = improvement_on(move);
      table.add_row(
          {fmt::to_string(game.positions()[index].ply), mover_of(record, move),
           to_text(board, game.moves()[index]), to_text(move.after),
           better ? fmt::format("{} ({})", to_text(board, better->first), to_text(better->second))
                  : "",
           move.is_mistake() ? "mistake" : ""});
      ++index;
    }
    print_output(table.text());
  }

  AuditJson game_json(const GameRecord& record, const Game& game, const GameAudit& audit,
                      std::optional<std::size_t> deciding) const {
    const Board& board = game.variant().board;
    const auto move_json = [&](std::size_t index) -> AuditJson {
      const MoveAudit& move = audit.moves[index];
      const auto [best, best_value] =
          improvement_on(move).value_or(std::pair(game.moves()[index], move.after));
      return {{"ply", game.positions()[index].ply},
              {"player", mover_of(record, move)},
              {"fen", to_fen(board, game.positions()[index])},
              {"move", to_text(board, game.moves()[index])},
              {"value", to_text(move.after)},
              {"best", to_text(board, best)},
              {"best_value", to_text(best_value)}};
    };
    AuditJson mistakes = AuditJson::array();
    AuditJson moves = AuditJson::array();
    for (std::size_t index = 0; index < audit.moves.size(); ++index) {
      if (audit.moves[index].is_mistake()) mistakes.push_back(move_json(index));
      if (request_.game > 0) moves.push_back(move_json(index));
    }
    AuditJson json = {{"event", event_names_.at(record.event)},
                      {"game", record.number},
                      {"variant", variants_.at(record.variant).label},
                      {"p1", players_.at(record.p1).label},
                      {"p2", players_.at(record.p2).label},
                      {"result", name_of(record.result)},
                      {"reason", name_of(record.reason)},
                      {"deciding", deciding ? move_json(*deciding) : AuditJson()},
                      {"mistakes", mistakes}};
    if (request_.game > 0) json["moves"] = moves;
    return json;
  }

  void print_players(const Ranking& ranked) const {
    TextTable table({{"Player", TextTable::Align::left},
                     {"Games"},
                     {"Moves"},
                     {"Critical"},
                     {"Kept"},
                     {"Wins thrown"},
                     {"Draws thrown"},
                     {"Progress"},
                     {"Plies lost"}});
    for (const auto& [id, player] : ranked) {
      table.add_row({players_.at(id).label, fmt::to_string(player.games),
                     fmt::to_string(player.moves), fmt::to_string(player.critical),
                     player.critical == 0 ? "-" : fmt::format("{:.1f}%", 100 * player.share()),
                     fmt::to_string(player.wins_thrown), fmt::to_string(player.draws_thrown),
                     player.winning == 0
                         ? "-"
                         : fmt::format("{:.1f}%", 100 * player.per_winning_move(player.quickest)),
                     player.winning == 0
                         ? "-"
                         : fmt::format("{:.1f}", player.per_winning_move(player.plies_lost))});
    }
    print_format(
        "\n{}\nCritical moves are those where the game's value could be lost; Kept is the share "
        "that kept it.\nProgress is the share of its winning moves that were the quickest; Plies "
        "lost is their mean delay.\n{}",
        table.text(), skipped_.text());
  }

  void print_players_json(const Ranking& ranked) const {
    AuditJson players = AuditJson::array();
    for (const auto& [id, player] : ranked) {
      players.push_back(
          {{"name", players_.at(id).label},
           {"games", player.games},
           {"moves", player.moves},
           {"critical", player.critical},
           {"kept", player.kept()},
           {"accuracy", player.critical == 0 ? AuditJson() : AuditJson(player.share())},
           {"wins_thrown", player.wins_thrown},
           {"draws_thrown", player.draws_thrown},
           {"winning_moves", player.winning},
           {"progress", player.winning == 0 ? AuditJson()
                                            : AuditJson(player.per_winning_move(player.quickest))},
           {"plies_lost", player.plies_lost}});
    }
    AuditJson skipped = AuditJson::array();
    for (const auto& kind : skipped_.kinds)
      skipped.push_back({{"reason", kind.reason}, {"games", kind.games}});
    print_format("\n],\"players\":{},\"skipped\":{}}}\n", audit_json_text(players),
                 audit_json_text(skipped));
  }

  Store& store_;
  const AuditRequest& request_;
  std::map<RowId, PlayerRecord> players_;
  std::map<RowId, VariantRecord> variants_;
  std::map<RowId, std::string> event_names_;
  std::map<RowId, std::pair<VariantPtr, std::unique_ptr<Tablebase>>> tables_;
  std::map<RowId, Accuracy> accuracy_;
  SkippedGames skipped_;
  std::int64_t judged_ = 0;
};

}  // namespace

void define_audit_command(Command& command) {
  command.summary = "Judge every stored move against perfect play";
  command.example = "tiaojia-arena audit -event new-vs-old -tables tables";
  const auto request = std::make_shared<AuditRequest>();
  CLI::App& flags = command.flags;
  flags.add_option("--tables", request->tables, "The folder of tables; small games need none")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""));
  flags.add_option("--event", request->choice.events, "Only these events")->type_name("NAME");
  flags.add_option("--variant", request->choice.variants, "Only these variants")
      ->type_name("A,B")
      ->delimiter(',');
  flags
      .add_option("--game", request->game,
                  "Judge only the game with this number, and list every move")
      ->check(
          CLI::Range(std::int64_t{1}, std::numeric_limits<std::int64_t>::max()).description(""));
  flags.add_flag("--json", request->json, "Print JSON, with every mistake");
  command.run = [&command, request] {
    Store store(command.database, Store::Mode::existing);
    Auditor auditor(store, *request);
    store.read_games(filter_for(store, request->choice), [&](const GameRecord& game) {
      if (request->game == 0 || game.number == request->game) auditor.add(game);
    });
    auditor.finish();
    return 0;
  };
}

}  // namespace tiaojia::arena
