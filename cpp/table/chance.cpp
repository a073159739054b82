#include "table/chance.hpp"

namespace keypeg::table {
namespace {

Limits uncapped(Limits limits) {
  limits.left = kUnlimited;
  return limits;
}

}  // namespace

// Step 1: the least weight missed.
Scored ChanceSearch::missed(Set set, const Limits& limits, Cost budget) {
  const Cost floor = Floor(game_.branches()).unwon(game_, set, limits.left);
  const Id heaviest = game_.guess_of(set[0]);
  if (limits.left < 2 || std::cmp_greater_equal(limits.left, set.size())) return {floor, heaviest};
  const Memo before = memo(set, limits);
  const Cost known = std::max(floor, before.missed);
  if (before.exact || known >= budget) return {known, before.guess};

  Scored best{budget, heaviest};
  // The last guess wins the heaviest secret of each part, so the weight that is missed is the loss.
  if (limits.left == 2) {
    worker_.scanner.open(set);
    best = worker_.scanner.least_loss(limits, Scanner::Credit::kNone);
  } else if (game_.uses(kInOrder) && cannot_split(worker_, set, limits)) {
    best.value = Floor(1).unwon(game_, set, limits.left);
  } else {
    const auto moves = worker_.move_lists.borrow();
    const auto split = worker_.splits.borrow();
    list(set, limits, *moves);
    for (size_t i = 0; i < moves->size() && best.value > known; ++i) {
      worker_.split(set, (*moves)[i].guess, *split);
      if (const Cost value = missed_after(*split, limits, best.value); value < best.value)
        best = {value, (*moves)[i].guess};
    }
  }
  memo(set, limits) = {best.value, best.value < budget, best.guess, {}};
  return best;
}

Cost ChanceSearch::missed_after(const Split& split, const Limits& limits, Cost budget) {
  const auto floor = [&](const Part& part) {
    return Floor(game_.branches()).unwon(game_, part.set, limits.next().left);
  };
  Cost sum = 0;
  for (const Part& part : split.parts) sum += floor(part);
  for (const Part& part : split.parts) {
    if (sum >= budget) break;
    sum -= floor(part);
    sum += missed(part.set, split.limits_of(game_, part, limits), budget - sum).value;
  }
  return sum;
}

// Step 2: the least total among the strategies that miss no more.
Cost ChanceSearch::total(Set set, const Limits& limits) {
  if (set.size() <= 2 || limits.left == 0)
    return search_.solve(worker_, set, uncapped(limits), kNever).cost;
  if (const std::optional<Cost> before = memo(set, limits).total) return *before;
  const Cost found = best(set, limits).total;
  memo(set, limits).total = found;
  return found;
}

Cost ChanceSearch::total_after(Set set, const Split& split, const Limits& limits) {
  Cost sum = game_.weight(set);
  for (const Part& part : split.parts) sum += total(part.set, split.limits_of(game_, part, limits));
  return sum;
}

ChanceSearch::Outcome ChanceSearch::best(Set set, const Limits& limits) {
  const CodeList codes = game_.guesses();
  const auto [least, lead] = missed(set, limits, kNever);
  // Missing no weight is the same as keeping the cap, unless some secret weighs nothing.
  if (least == 0 && game_.weight(set.back()) > 0) {
    if (const Part kept = search_.solve(worker_, set, limits, kNever); kept.exact)
      return {0, kept.cost, codes[kept.guess]};
  }
  if (game_.uses(kInOrder) && cannot_split(worker_, set, limits))
    return {least, Floor(1).total(game_, set, kUnlimited), codes[game_.guess_of(set[0])]};

  const auto moves = worker_.move_lists.borrow();
  const auto split = worker_.splits.borrow();
  list(set, limits, *moves);
  moves->push_back({0, 0, lead, false});  // A limited width may have left it out.
  Outcome best{least, kNever, codes[lead]};
  for (const Move& move : *moves) {
    if (move.bound >= best.total) continue;
    worker_.split(set, move.guess, *split);
    if (missed_after(*split, limits, least + 1) > least) continue;
    if (const Cost total = total_after(set, *split, limits); total < best.total)
      best = {least, total, codes[move.guess]};
  }
  return best;
}

ChanceSearch::Outcome ChanceSearch::after(Set set, const Limits& limits, const Code& guess) {
  Split split;
  split.assign(game_, set, guess);
  return {missed_after(split, limits, kNever), total_after(set, split, limits), guess};
}

// The moves are listed with no cap, so that their bounds on totals hold.
void ChanceSearch::list(Set set, Limits limits, std::vector<Move>& moves) {
  worker_.meter.count_node();
  // The last guess has to be a candidate, since a probe cannot win. But the total goes on past that
  // guess, and in hard mode, barring probes would make guesses with the same parts look alike when
  // they are not.
  if (limits.left == 1 && game_.weight(set[0]) > 0 && !limits.hard) limits.free = 0;
  list_moves(worker_, search_.unknown(set), uncapped(limits), kNever, moves);
}

ChanceSearch::Memo& ChanceSearch::memo(Set set, const Limits& limits) {
  if (memos_.size() >= tuning::kMostMemos) memos_.clear();
  return memos_[limits.key(game_.key(set))];
}

}  // namespace keypeg::table
