#include "search/tries.hpp"

namespace keypeg {

// Step 1: the fewest secrets lost.
Cost TriesSearch::losses(Set set, Constraints constraints, Cost budget) {
  const auto size = static_cast<Cost>(set.size());
  if (constraints.left >= size) return 0;
  if (constraints.left < 2 || all_anagrams(worker_.board, set)) return size - constraints.left;
  Memo before = memo(set, constraints);
  const Cost floor = std::max(before.losses, surely_lost(size, constraints.left));
  if (before.exact || floor >= budget) return floor;

  Cost best = budget;
  if (constraints.left == 2) {  // The last guess wins one secret of each part.
    const auto enough = static_cast<int>(std::clamp<Cost>(size - budget, 0, kMaxReplies));
    best = size - worker_.scanner.most_parts(set, constraints.probes(), enough);
  } else {
    const auto node = nodes_.borrow();
    open(*node, set, constraints);
    const auto try_moves = [&] {
      for (const Move& move : node->moves) {
        const Code guess = worker_.board.code(move.guess);
        if (best > floor && (!constraints.complete() || node->is_lowest(worker_, move.guess)))
          best = std::min(best, losses_after(*node, constraints, guess, best));
      }
    };
    shortlist_moves(worker_, *node, std::max(constraints.width, 1));
    try_moves();
    if (constraints.complete() && best > floor) {
      list(*node, constraints, best);
      try_moves();
    }
  }
  memo(set, constraints) = {best, best < budget, 0};
  return best;
}

Cost TriesSearch::losses_after(const Node& node, Constraints constraints, const Code& guess,
                               Cost budget) {
  const Board& board = worker_.board;
  const Constraints next = constraints.next();
  const auto split = splits_.borrow();
  split->assign(board, node.set, node.matrix, guess);
  worker_.meter.spend(32 + node.set.size() / 4);
  Cost sum = 0;
  for (int reply = 0; reply < board.rules.win(); ++reply)
    sum += surely_lost(split->size(reply), next.left);
  for (int reply = 0; reply < board.rules.win() && sum < budget; ++reply) {
    sum -= surely_lost(split->size(reply), next.left);
    sum += losses(split->take(reply), next, budget - sum);
  }
  return sum;
}

// Step 2: the least total among the strategies that lose no more.
Cost TriesSearch::total(Set set, Constraints constraints) {
  if (set.size() <= 2) return std::max<Cost>(0, 2 * std::ssize(set) - 1);
  if (constraints.left == 0 || all_anagrams(worker_.board, set))
    return search_.total(set, {kUnlimited, constraints.free, constraints.width}, kNever);
  const Cost lost = losses(set, constraints, kNever);
  if (const Cost capped = lost == 0 ? search_.total(set, constraints, kNever) : kNever;
      capped < kNever)
    return capped;
  if (const Cost before = memo(set, constraints).total; before > 0) return before;
  const Cost found = least_total(set, constraints, lost).total;
  return memo(set, constraints).total = found;
}

Cost TriesSearch::total_after(const Node& node, Constraints constraints, const Code& guess) {
  const auto split = splits_.borrow();
  split->assign(worker_.board, node.set, node.matrix, guess);
  auto sum = static_cast<Cost>(node.set.size());
  for (int reply = 0; reply < worker_.board.rules.win(); ++reply)
    sum += total(split->take(reply), constraints.next());
  return sum;
}

TriesSearch::Outcome TriesSearch::least_total(Set set, Constraints constraints, Cost lost) {
  const auto node = nodes_.borrow();
  open(*node, set, constraints);
  const bool listed = constraints.complete() || constraints.left <= 2;
  if (listed) {
    list(*node, constraints, lost + 1);
  } else {
    shortlist_moves(worker_, *node, constraints.width);
  }
  Outcome best{lost, kNever, {}};
  int tried = 0;
  for (const Move& move : node->moves) {
    const Code guess = worker_.board.code(move.guess);
    if (move.bound >= best.total || (listed && !node->is_lowest(worker_, move.guess)) ||
        losses_after(*node, constraints, guess, lost + 1) > lost)
      continue;
    if (const Cost total = total_after(*node, constraints, guess); total < best.total)
      best = {lost, total, guess};
    if (++tried == constraints.width) break;
  }
  return best;
}

TriesSearch::Outcome TriesSearch::best(Set set, Constraints constraints) {
  const Cost lost = losses(set, constraints, kNever);
  if (lost > 0 || search_.total(set, constraints, kNever) >= kNever)
    return least_total(set, constraints, lost);
  const auto [total, guess] = search_.best(set, constraints);
  return {0, total, guess};
}

TriesSearch::Outcome TriesSearch::after(Set set, Constraints constraints, const Code& guess) {
  const auto node = nodes_.borrow();
  node->open_to_split(worker_.board, set, {}, worker_.board.shape.most_reach);
  return {losses_after(*node, constraints, guess, kNever), total_after(*node, constraints, guess),
          guess};
}

// The node is opened with no cap, so that its bounds on totals also hold for strategies that lose
// some secrets. The last guess may not be a probe, since a probe cannot win.
void TriesSearch::open(Node& node, Set set, Constraints constraints) {
  const int free = constraints.left == 1 ? 0 : constraints.free;
  node.open(worker_, set, {kUnlimited, free, constraints.width}, worker_.board.shape.most_reach);
}

// Lists the guesses whose part sizes alone do not lose `budget` secrets or more.
void TriesSearch::list(Node& node, Constraints constraints, Cost budget) {
  const Board& board = worker_.board;
  const auto size = static_cast<Cost>(node.set.size());
  const Cost capacity = size - surely_lost(size, constraints.left - 1);
  node.moves.clear();
  const auto visit = [&](const TallyView& counted) {
    for_each_lane(counted.lanes, [&](int lane) {
      Cost lost = 0;
      Cost total = size;
      int64_t estimate = 0;
      for (int reply = 0; reply < board.rules.win(); ++reply) {
        const Cost part = counted.size(reply, lane);
        lost += part == size ? kNever : std::max<Cost>(0, part - capacity);
        total += node.bound(part);
        estimate += worker_.estimate(part, reply);
      }
      if (lost < budget)
        node.moves.push_back({estimate, static_cast<int32_t>(total), counted.guess(lane)});
    });
  };
  const auto queue = [&](auto add) {
    const auto parts = static_cast<int>((size - budget) / std::max<Cost>(capacity, 1));
    for (const uint32_t mix : worker_.scanner.mixes_reaching(node.set, parts)) add(mix, 0);
  };
  const auto turn = [](uint32_t, int64_t) { return MixTurn::kCount; };
  worker_.scanner.sweep_guesses(node.sweep(), queue, turn, visit);
  std::sort(node.moves.begin(), node.moves.end());
}

Cost TriesSearch::surely_lost(size_t size, int left) const {
  const Shape shape = worker_.board.shape;
  return std::max<Cost>(
      0, static_cast<Cost>(size) - SizeBound(shape, shape.most_reach, left).capacity());
}

TriesSearch::Memo& TriesSearch::memo(Set set, Constraints constraints) {
  if (entries_.size() >= tuning::kMostMemos) entries_.clear();
  return entries_[key_for(worker_.board.key(set), constraints)];
}

}  // namespace keypeg
