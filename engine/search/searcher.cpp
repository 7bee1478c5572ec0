#include "engine/search/searcher.hpp"

#include <tuple>

#include "engine/search/tuning.hpp"

namespace tiaojia {
namespace {

constexpr int history_limit = 16384;

// The hash table counts a forced end from the position itself, a search from its root.
int shift_mate_score(int score, int plies) {
  if (!is_decisive(score)) return score;
  const int size = std::clamp(std::abs(score) + plies, least_win_score, win_score);
  return score > 0 ? size : -size;
}

// In sixteenths, without floating point, so that every machine searches alike.
constexpr int log2_sixteenths(int value) {
  const int whole = std::bit_width(static_cast<unsigned>(value)) - 1;
  return whole * 16 + (value * 16 >> whole) - 16;
}

int late_move_reduction(int depth, int moves_tried) {
  return log2_sixteenths(depth) * log2_sixteenths(moves_tried + 1) * tuning::reduction_permille /
         (16 * 16 * 1000);
}

bool is_hash_cutoff(Bound bound, int score, int alpha, int beta) {
  return bound == Bound::exact || (bound == Bound::lower && score >= beta) ||
         (bound == Bound::upper && score <= alpha);
}

}  // namespace

Searcher::Searcher(const Variant& variant, HashTable& table, const network::Network* network)
    : variant_(variant),
      table_(table),
      threats_(variant),
      evaluate_(variant, network),
      poll_interval_(poll_interval(variant)),
      frames_(max_height + 1),
      candidates_(std::size_t{MoveList::capacity} * max_height) {}

void Searcher::forget() { history_ = {}; }

void Searcher::start(const Game& game, StopCondition stop) {
  repetitions_.start(game);
  frames_[0].position = game.position();
  frames_[1].space = candidates_.data();
  stop_ = std::move(stop);
  nodes_ = 0;
  next_check_ = std::min(poll_interval_, stop_.node_limit);
  aborted_ = false;
}

// A narrow window around the last score is quicker, and is widened when the score leaves it.
void Searcher::search_root(std::span<RootMove> moves, int depth) {
  greatest_height_ = 0;
  const int expected = moves.front().score;
  int margin = depth < tuning::aspiration_depth || is_decisive(expected)
                   ? 2 * infinite_score
                   : tuning::aspiration_margin;
  Window window{expected - margin, expected + margin};
  while (!aborted_) {
    window = {std::max(window.alpha, -infinite_score), std::min(window.beta, infinite_score)};
    const int score = search_root(moves, window, depth);
    if (score > window.alpha && score < window.beta) return;
    margin = is_decisive(score) ? 2 * infinite_score : margin * 3;
    if (score <= window.alpha) window.alpha = score - margin;
    if (score >= window.beta) window.beta = score + margin;
  }
}

int Searcher::search_root(std::span<RootMove> moves, Window window, int depth) {
  int best_score = -infinite_score;
  for (auto root = moves.begin(); root != moves.end() && best_score < window.beta; ++root) {
    const Position next = play(variant_, frames_[0].position, root->move);
    const auto tried = static_cast<int>(root - moves.begin());
    const int score = tried == 0 ? search_move(0, next, window, depth - 1)
                                 : search_later_move(0, next, window, depth - 1,
                                                     late_move_reduction(depth, tried) / 2);
    if (aborted_) break;
    best_score = std::max(best_score, score);
    if (score <= window.alpha) continue;
    window.alpha = score;
    extend_line(0, root->move);
    root->score = score;
    root->line.assign(frames_[0].line.begin(), frames_[0].line.begin() + frames_[0].line_length);
    std::rotate(moves.begin(), root, root + 1);
  }
  return best_score;
}

int Searcher::plain_score(Move move) {
  // This is no part of the search, so it neither counts nor stops.
  const auto kept = std::tuple(evaluate_.settings, nodes_, next_check_, aborted_);
  evaluate_.settings.noise = 0;
  next_check_ = std::numeric_limits<std::uint64_t>::max();
  aborted_ = false;
  const int score = search_move(0, play(variant_, frames_[0].position, move),
                                {-infinite_score, infinite_score}, 0);
  std::tie(evaluate_.settings, nodes_, next_check_, aborted_) = kept;
  return score;
}

// A move after the first is expected to be worse, which a shallow search with no window can show.
int Searcher::search_later_move(int height, const Position& next, Window window, int depth,
                                int reduction) {
  const Window test{window.alpha, window.alpha + 1};
  reduction = std::min(reduction, depth - 1);
  int score = reduction > 0 ? search_move(height, next, test, depth - reduction) : infinite_score;
  if (score > window.alpha) score = search_move(height, next, test, depth);
  if (score > window.alpha && score < window.beta) score = search_move(height, next, window, depth);
  return score;
}

// The score, for the mover at `height`, of its move to `next`. An extra turn keeps the sign.
[[gnu::noinline]] int Searcher::search_move(int height, const Position& next, Window window,
                                            int depth) {
  Frame& frame = frames_[height + 1];
  frame.position = next;
  frame.key = next.hash();
  frame.line_length = 0;
  if (depth > 0) table_.prefetch(frame.key);
  evaluate_.prefetch(frame.key);
  if (next.side == frames_[height].position.side) return search(height + 1, window, depth);
  return -search(height + 1, {-window.beta, -window.alpha}, depth);
}

[[gnu::flatten]] int Searcher::search(int height, Window window, int depth) {
  if (aborted_) return 0;
  count_node(height);
  if (const auto score = final_score(height)) return *score;
  const Frame& frame = frames_[height];
  if (height == max_height) return evaluate_(frame.position, frame.key);
  if (depth <= 0) return quiescence(height, window, depth);

  const bool null_window = window.alpha + 1 == window.beta;
  const auto entry = table_.find(frame.key);
  if (entry && null_window && entry->depth >= depth) {
    const int score = shift_mate_score(entry->score, -height);
    if (is_hash_cutoff(entry->bound, score, window.alpha, window.beta)) return score;
  }
  const Move hash_move = entry ? Move{entry->from, entry->to, no_point} : Move::pass();

  if (null_window && depth <= tuning::reverse_futility_depth && !is_decisive(window.beta)) {
    const int evaluation = evaluate_(frame.position, frame.key);
    if (evaluation - tuning::reverse_futility_margin_per_ply * depth >= window.beta) {
      return (evaluation + window.beta) / 2;
    }
  }
  // With no move known to be good the search is dear, and seldom matters.
  if (hash_move.is_pass() && depth >= tuning::internal_iterative_reduction_depth) --depth;
  repetitions_.push(frame.key);
  const int score = search_moves(height, window, depth, hash_move);
  repetitions_.pop();
  return score;
}

[[gnu::noinline, gnu::flatten]] int Searcher::search_moves(int height, Window window, int depth,
                                                           Move hash_move) {
  const Frame& frame = frames_[height];
  const MoveHistory& history = history_[static_cast<int>(frame.position.side)];
  MovePicker picker(variant_, threats_, frame.position, hash_move, &history, frame.space);
  auto [alpha, beta] = window;
  const bool null_window = alpha + 1 == beta;

  int best_score = -infinite_score;
  Bound bound = Bound::upper;
  while (const Candidate* candidate = picker.next()) {
    const auto tried = static_cast<int>(candidate - frame.space);
    int reduction = 0;
    if (candidate->taken == 0 && best_score > -least_win_score) {
      if (null_window && depth <= tuning::late_move_pruning_depth &&
          tried >= tuning::late_move_pruning_count + 2 * depth * depth)
        break;
      reduction = late_move_reduction(depth, tried) - (null_window ? 0 : 1);
    }
    frames_[height + 1].space = picker.end();
    const Position next = play(variant_, frame.position, *candidate);
    const int score = tried == 0
                          ? search_move(height, next, {alpha, beta}, depth - 1)
                          : search_later_move(height, next, {alpha, beta}, depth - 1, reduction);
    if (aborted_) return 0;
    best_score = std::max(best_score, score);
    if (score <= alpha) continue;
    alpha = score;
    hash_move = candidate->move;
    if (score >= beta) {
      bound = Bound::lower;
      update_history(frame.space, candidate, depth, height);
      break;
    }
    bound = Bound::exact;
    extend_line(height, candidate->move);
  }
  table_.store(frame.key,
               HashEntry{static_cast<std::int16_t>(shift_mate_score(best_score, height)),
                         hash_move.from, hash_move.to, static_cast<std::uint8_t>(depth), bound, 0});
  return best_score;
}

// Captures can be undone without end, so only a few in a row are followed.
int Searcher::quiescence(int height, Window window, int depth) {
  const Frame& frame = frames_[height];
  int best_score = evaluate_(frame.position, frame.key);
  if (best_score >= window.beta || depth <= -tuning::quiescence_depth) return best_score;
  MovePicker picker(variant_, threats_, frame.position, Move::pass(), nullptr, frame.space);
  while (const Candidate* candidate = picker.next()) {
    frames_[height + 1].space = picker.end();
    const int score = search_move(height, play(variant_, frame.position, *candidate),
                                  {std::max(window.alpha, best_score), window.beta}, depth - 1);
    best_score = std::max(best_score, score);
    if (best_score >= window.beta || aborted_) break;
  }
  return best_score;
}

std::optional<int> Searcher::final_score(int height) const {
  const Frame& frame = frames_[height];
  if (frame.position.enemy == 0) return win_score - height;
  if (!can_move(variant_, frame.position)) return height - win_score;
  if (frame.position.ply >= variant_.switches.ply_limit || repetitions_.draws(frame.position))
    return 0;
  return {};
}

void Searcher::extend_line(int height, Move move) {
  Frame& frame = frames_[height];
  const Frame& next = frames_[height + 1];
  frame.line[0] = move;
  std::copy_n(next.line.begin(), next.line_length, frame.line.begin() + 1);
  frame.line_length = next.line_length + 1;
}

// Raises the history of the move that refuted the opponent, and lowers those tried before it.
void Searcher::update_history(const Candidate* first, const Candidate* best, int depth,
                              int height) {
  if (best->taken != 0 || best->move.is_pass()) return;
  MoveHistory& history = history_[static_cast<int>(frames_[height].position.side)];
  const int bonus = std::min(32 * depth * depth, history_limit / 8);
  for (const Candidate* tried = first; tried <= best; ++tried) {
    if (tried->taken != 0) continue;
    std::int16_t& record = history[tried->move.from][tried->move.to];
    record = static_cast<std::int16_t>(record + (tried == best ? bonus : -bonus) -
                                       record * bonus / history_limit);
  }
}

void Searcher::count_node(int height) {
  greatest_height_ = std::max(greatest_height_, height);
  if (++nodes_ < next_check_) [[likely]]
    return;
  aborted_ = aborted_ || stop_.must_stop(nodes_);
  next_check_ = std::min(nodes_ + poll_interval_, stop_.node_limit);
}

}  // namespace tiaojia
