#include "tries.hpp"

namespace keypeg {

// Step 1: the fewest secrets lost.
Cost TriesSearch::losses(Set set, Terms terms, Cost budget) {
  const auto size = static_cast<Cost>(set.size());
  if (terms.left >= size) return 0;
  if (terms.left < 2) return size - terms.left;
  Entry known = entry(set, terms);
  const Cost floor = std::max(known.losses, surely_lost(size, terms.left));
  if (known.exact || floor >= budget) return floor;

  Cost best = budget;
  if (terms.left == 2) {  // The last guess wins one secret of each part.
    const auto enough = static_cast<int>(std::clamp<Cost>(size - budget, 0, kMaxReplies));
    best = size - worker_.scanner.most_parts(set, terms.probes(), enough);
  } else {
    const auto node = nodes_.borrow();
    open(*node, set, terms);
    const auto try_options = [&] {
      for (const Option& option : node->options) {
        const Code guess = worker_.board.code(option.guess);
        if (best > floor && (!terms.complete() || node->symmetry.is_lowest(guess)))
          best = std::min(best, losses_after(*node, terms, guess, best));
      }
    };
    shortlist_options(worker_, *node, std::max(terms.width, 1));
    try_options();
    if (terms.complete() && best > floor) {
      list(*node, terms, best);
      try_options();
    }
  }
  entry(set, terms) = {best, best < budget, 0};
  return best;
}

Cost TriesSearch::losses_after(const Node& node, Terms terms, const Code& guess, Cost budget) {
  const Board& board = worker_.board;
  const Terms next = terms.next();
  const auto split = splits_.borrow();
  split->assign(board, node.set, node.sheet, guess);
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
Cost TriesSearch::total(Set set, Terms terms) {
  if (set.size() <= 2) return std::max<Cost>(0, 2 * std::ssize(set) - 1);
  if (terms.left == 0) return search_.total(set, {kUnlimited, terms.free, terms.width}, kNever);
  const Cost lost = losses(set, terms, kNever);
  if (const Cost capped = lost == 0 ? search_.total(set, terms, kNever) : kNever; capped < kNever)
    return capped;
  if (const Cost known = entry(set, terms).total; known > 0) return known;
  const Cost found = least_total(set, terms, lost).total;
  return entry(set, terms).total = found;
}

Cost TriesSearch::total_after(const Node& node, Terms terms, const Code& guess) {
  const auto split = splits_.borrow();
  split->assign(worker_.board, node.set, node.sheet, guess);
  auto sum = static_cast<Cost>(node.set.size());
  for (int reply = 0; reply < worker_.board.rules.win(); ++reply)
    sum += total(split->take(reply), terms.next());
  return sum;
}

TriesSearch::Outcome TriesSearch::least_total(Set set, Terms terms, Cost lost) {
  const auto node = nodes_.borrow();
  open(*node, set, terms);
  const bool listed = terms.complete() || terms.left <= 2;
  if (listed) {
    list(*node, terms, lost + 1);
  } else {
    shortlist_options(worker_, *node, terms.width);
  }
  Outcome best{lost, kNever, {}};
  int tried = 0;
  for (const Option& option : node->options) {
    const Code guess = worker_.board.code(option.guess);
    if (option.bound >= best.total || (listed && !node->symmetry.is_lowest(guess)) ||
        losses_after(*node, terms, guess, lost + 1) > lost)
      continue;
    if (const Cost total = total_after(*node, terms, guess); total < best.total)
      best = {lost, total, guess};
    if (++tried == terms.width) break;
  }
  return best;
}

TriesSearch::Outcome TriesSearch::best(Set set, Terms terms) {
  const Cost lost = losses(set, terms, kNever);
  if (lost > 0 || search_.total(set, terms, kNever) >= kNever) return least_total(set, terms, lost);
  const auto [total, guess] = search_.best(set, terms);
  return {0, total, guess};
}

TriesSearch::Outcome TriesSearch::after(Set set, Terms terms, const Code& guess) {
  const auto node = nodes_.borrow();
  node->open_to_split(worker_.board, set, {}, worker_.board.shape.most_reach);
  return {losses_after(*node, terms, guess, kNever), total_after(*node, terms, guess), guess};
}

// The node has no cap, so that its bounds on totals hold, and no probes for the last guess.
void TriesSearch::open(Node& node, Set set, Terms terms) {
  const int free = terms.left == 1 ? 0 : terms.free;
  node.open(worker_, set, {kUnlimited, free, terms.width}, worker_.board.shape.most_reach);
}

// Lists the guesses whose part sizes alone do not lose `budget` secrets or more.
void TriesSearch::list(Node& node, Terms terms, Cost budget) {
  const Board& board = worker_.board;
  const auto size = static_cast<Cost>(node.set.size());
  const Cost capacity = size - surely_lost(size, terms.left - 1);
  node.options.clear();
  const auto visit = [&](const Counted& counted) {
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
        node.options.push_back({estimate, static_cast<int32_t>(total), counted.guess(lane)});
    });
  };
  if (!worker_.scanner.sweep_whole(node.set, node.terms.probes(), node.symmetry, 1, visit)) {
    const auto parts = static_cast<int>((size - budget) / std::max<Cost>(capacity, 1));
    for (const uint32_t mix : worker_.scanner.mixes_reaching(node.set, parts)) {
      if (node.symmetry.allows(board.pool.mixes()[mix].colors))
        worker_.scanner.sweep_mix(node.set, node.sheet, mix, visit);
    }
  }
  std::sort(node.options.begin(), node.options.end());
}

Cost TriesSearch::surely_lost(size_t size, int left) const {
  const Shape shape = worker_.board.shape;
  return std::max<Cost>(
      0, static_cast<Cost>(size) - SizeBound(shape, shape.most_reach, left).capacity());
}

TriesSearch::Entry& TriesSearch::entry(Set set, Terms terms) {
  constexpr size_t kMostEntries = 1 << 20;
  if (entries_.size() >= kMostEntries) entries_.clear();
  return entries_[key_for(worker_.board.key(set), terms)];
}

}  // namespace keypeg
