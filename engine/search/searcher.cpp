#include "engine/search/searcher.hpp"

#include <tuple>

#include "engine/search/policy_gaps.hpp"

namespace tiaojia {
namespace {

constexpr int history_limit = 16384;
constexpr int order_per_piece = 4 * history_limit;

// The hash table counts a forced end from the position itself, a search from its root.
int shift_mate_score(int score, int plies) {
  if (!is_decisive(score)) return score;
  const int size = std::clamp(std::abs(score) + plies, least_win_score, win_score);
  return score > 0 ? size : -size;
}

// The search then ends at a depth that only late move reductions allow for, so it ignores gaps.
bool seeks_quicker_win(int alpha) { return alpha >= least_win_score; }

bool is_hash_cutoff(Bound bound, int score, int alpha, int beta) {
  return bound == Bound::exact || (bound == Bound::lower && score >= beta) ||
         (bound == Bound::upper && score <= alpha);
}

}  // namespace

Searcher::Searcher(const Variant& variant, HashTable& table, const network::Network* network,
                   Claims* claims)
    : variant_(variant),
      table_(table),
      claims_(claims),
      threats_(variant),
      evaluate_(variant, network),
      poll_interval_(poll_interval(variant)),
      frames_(max_height + 1),
      candidates_(std::size_t{MoveList::capacity} * max_height) {}

void Searcher::forget() { history_ = {}; }

void Searcher::order_by_policy(const Position& root, std::span<RootMove> moves) {
  const std::vector<int> gaps = policy_gaps(variant_, evaluate_, root, moves);
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i].policy_gap = gaps[i];
  std::ranges::stable_sort(moves, {}, &RootMove::policy_gap);
}

void Searcher::set_penalties(const Game& game, std::span<RootMove> moves) {
  const Position root = game.position();
  if (!evaluate_.has_policy(root) || !is_slow_win(game)) return;
  for (RootMove& choice : moves) {
    const int returns = game.history().occurrences(play(variant_, root, choice.move));
    choice.penalty = returns * tuning::return_penalty +
                     std::min(choice.policy_gap / tuning::policy_gap_per_root_penalty,
                              tuning::most_root_penalty);
  }
}

bool Searcher::is_slow_win(const Game& game) {
  if (std::ssize(game.moves()) < tuning::slow_win_plies) return false;
  const Position root = game.position();
  const Position earlier = game.positions()[game.moves().size() - tuning::slow_win_plies];
  const int now = evaluate_(root, root.hash());
  const int before = evaluate_(earlier, earlier.hash()) * (earlier.side == root.side ? 1 : -1);
  return now >= tuning::slow_win_score && now - before < tuning::slow_win_gain;
}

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
    const int reduction = late_move_reduction(depth, tried) / 2 +
                          (seeks_quicker_win(window.alpha) ? 0 : gap_reduction(root->policy_gap));
    const Window raised{add_unless_decisive(window.alpha, root->penalty),
                        add_unless_decisive(window.beta, root->penalty)};
    const int score =
        add_unless_decisive(tried == 0 ? search_move(0, next, raised, depth - 1)
                                       : search_later_move(0, next, raised, depth - 1, reduction),
                            -root->penalty);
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

  // A hash cutoff would spare this, but the entry comes from memory in the meantime.
  const int evaluation = evaluate_(frame.position, frame.key);
  const bool null_window = window.alpha + 1 == window.beta;
  const auto entry = table_.find(frame.key);
  if (entry && null_window && entry->depth >= depth) {
    const int score = shift_mate_score(entry->score, -height);
    if (is_hash_cutoff(entry->bound, score, window.alpha, window.beta)) return score;
  }
  const Move hash_move = entry ? Move{entry->from, entry->to, no_point} : Move::pass();

  const bool has_policy = evaluate_.has_policy(frame.position);
  if (null_window && depth <= tuning::reverse_futility_depth && !is_decisive(window.beta)) {
    const int margin = has_policy ? tuning::policy_reverse_futility_margin_per_ply
                                  : tuning::reverse_futility_margin_per_ply;
    if (evaluation - margin * depth >= window.beta) return (evaluation + window.beta) / 2;
  }
  // With no move known to be good the search is dear, and seldom matters.
  if (hash_move.is_pass() && depth >= tuning::internal_iterative_reduction_depth && !has_policy) {
    --depth;
  }
  repetitions_.push(frame.key);
  const int score = search_moves(height, window, depth, hash_move,
                                 has_policy ? Smoothing(evaluation) : Smoothing());
  repetitions_.pop();
  return score;
}

[[gnu::noinline, gnu::flatten]] int Searcher::search_moves(int height, Window window, int depth,
                                                           Move hash_move, Smoothing smooth) {
  const Frame& frame = frames_[height];
  Node node{
      .height = height,
      .depth = depth,
      .window = {smooth.least_reaching(window.alpha + 1) - 1, smooth.least_reaching(window.beta)},
      .best_move = hash_move};
  const std::size_t first_put_off = put_off_.size();
  try_picked_moves(node);
  for (std::size_t i = first_put_off; i < put_off_.size() && !is_settled(node); ++i) {
    try_move(node, *put_off_[i].candidate, put_off_[i].reduction);
  }
  put_off_.resize(first_put_off);
  if (aborted_) return 0;
  const int score = smooth(node.best_score);
  table_.store(frame.key, HashEntry{static_cast<std::int16_t>(shift_mate_score(score, height)),
                                    node.best_move.from, node.best_move.to,
                                    static_cast<std::uint8_t>(depth), node.bound, 0});
  return score;
}

void Searcher::try_picked_moves(Node& node) {
  const Frame& frame = frames_[node.height];
  const bool null_window = node.window.alpha + 1 == node.window.beta;
  const bool shared = claims_ != nullptr && node.depth >= tuning::shared_depth;
  MovePicker picker(variant_, threats_, frame.position, frame.space);
  picker.add_hash_move(node.best_move);
  std::optional<int> highest_order;  // known once all moves are made
  for (int tried = 0; !is_settled(node); ++tried) {
    if (picker.empty() && !highest_order) {
      picker.add_others<Moves::all>();
      highest_order = order_moves(frame, picker.all());
    }
    if (picker.empty()) return;
    const Candidate& candidate = picker.next();
    frames_[node.height + 1].space = picker.end();
    const std::optional<int> reduction =
        highest_order
            ? reduction_of(node, candidate, {node.depth, tried, null_window}, *highest_order)
            : 0;
    if (reduction == pruned) return;
    if (!shared || tried == 0) {
      try_move(node, candidate, *reduction);
    } else if (const auto key = play(variant_, frame.position, candidate).hash();
               claims_->claim(key)) {
      try_move(node, candidate, *reduction);
      claims_->release(key);
    } else {
      put_off_.push_back({&candidate, *reduction});
    }
  }
}

std::optional<int> Searcher::reduction_of(const Node& node, const Candidate& candidate,
                                          LaterMove later, int highest_order) const {
  // While all moves lose, none is skipped, so that a claimed end is true.
  if (node.best_score <= -least_win_score) return 0;
  if (evaluate_.has_policy(frames_[node.height].position) &&
      !seeks_quicker_win(node.window.alpha)) {
    return reduction_by_policy(later, highest_order - candidate.order);
  }
  return candidate.taken == 0 ? reduction_by_count(later) : 0;
}

void Searcher::try_move(Node& node, const Candidate& candidate, int reduction) {
  const Frame& frame = frames_[node.height];
  const Position next = play(variant_, frame.position, candidate);
  const int score =
      &candidate == frame.space
          ? search_move(node.height, next, node.window, node.depth - 1)
          : search_later_move(node.height, next, node.window, node.depth - 1, reduction);
  if (aborted_) return;
  node.best_score = std::max(node.best_score, score);
  if (score <= node.window.alpha) return;
  node.window.alpha = score;
  node.best_move = candidate.move;
  node.bound = score >= node.window.beta ? Bound::lower : Bound::exact;
  if (node.bound == Bound::exact) {
    extend_line(node.height, candidate.move);
  } else if (!evaluate_.has_policy(frame.position)) {
    update_history({frame.space, &candidate + 1}, node.depth, frame.position.side);
  }
}

// Captures can be undone without end, so only a few in a row are followed.
int Searcher::quiescence(int height, Window window, int depth) {
  const Frame& frame = frames_[height];
  int best_score = evaluate_(frame.position, frame.key);
  if (best_score >= window.beta || depth <= -tuning::quiescence_depth) return best_score;
  MovePicker picker(variant_, threats_, frame.position, frame.space);
  picker.add_others<Moves::captures>();
  for (Candidate& capture : picker.all()) capture.order = count(capture.taken);
  while (!picker.empty()) {
    frames_[height + 1].space = picker.end();
    const int score = search_move(height, play(variant_, frame.position, picker.next()),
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

// By the policy, or else captures by size and then by history. Returns the highest order.
int Searcher::order_moves(const Frame& frame, std::span<Candidate> moves) {
  if (evaluate_.has_policy(frame.position)) return evaluate_.rate(frame.position, frame.key, moves);
  const MoveHistory& history = history_[static_cast<int>(frame.position.side)];
  int highest = -history_limit;
  for (auto& [taken, order, move] : moves) {
    order = count(taken) * order_per_piece + (move.is_pass() ? 0 : history[move.from][move.to]);
    highest = std::max(highest, order);
  }
  return highest;
}

// Raises the history of the last move, which refuted the opponent, and lowers those before it.
void Searcher::update_history(std::span<const Candidate> tried, int depth, Side side) {
  const Candidate& best = tried.back();
  if (best.taken != 0 || best.move.is_pass()) return;
  MoveHistory& history = history_[static_cast<int>(side)];
  const int bonus = std::min(32 * depth * depth, history_limit / 8);
  for (const Candidate& candidate : tried) {
    if (candidate.taken != 0) continue;
    std::int16_t& record = history[candidate.move.from][candidate.move.to];
    record = static_cast<std::int16_t>(record + (&candidate == &best ? bonus : -bonus) -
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
