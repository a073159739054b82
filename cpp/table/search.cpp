#include "table/search.hpp"

#include "assert.hpp"

namespace keypeg::table {

Part Search::solve(Worker& worker, Set set, const Limits& limits, Cost budget) {
  Part part = unknown(set);
  bound_by_size(part, limits.left);
  if (!part.exact && part.cost < budget) bound_by_family(worker, part, limits);
  if (!part.exact && part.cost < budget) deepen(worker, part, limits, budget);
  return part;
}

Part Search::with_branches(Worker& worker, Set set, const Limits& limits) {
  Part part = unknown(set);
  if (game_.uses(kBranches) && game_.grid().planes() == 1 && !game_.weighted())
    assess(worker, part, limits);
  return part;
}

// Step 1: bound a set by its weights alone. One or two secrets are best guessed in order.
void Search::bound_by_size(Part& part, int left) const {
  KEYPEG_ASSERT(!part.set.empty() && std::ranges::is_sorted(part.set));
  part.cost = std::max(part.cost, Floor(part.branches).total(game_, part.set, left));
  part.exact = part.set.size() <= 2 && part.cost < kNever;
  part.guess = game_.guess_of(part.set[0]);
}

// Step 2: see whether its largest family can keep the cap. If probes stay legal, a strategy for the
// set would also serve that family.
void Search::bound_by_family(Worker& worker, Part& part, const Limits& limits) {
  const size_t least = game_.tuning.smallest_family(limits.left);
  if (!game_.uses(kFamilies) || !Tuning::tries_families(limits.left) || part.set.size() <= least ||
      limits.free < limits.left)
    return;
  worker.meter.spend(8 * part.set.size());
  const std::vector<Id> family = families_.largest(part.set, least, worker.by_family);
  if (family.empty() || family.size() == part.set.size()) return;
  static_assert(!Tuning::tries_families(kNever / kMostWeight));  // So no total can reach kNever.
  if (!solve(worker, family, limits.only_to_fit(), kNever).exact) part.cost = kNever;
}

// Step 3: bound a set by the least loss of any guess. This settles most small sets.
void Search::assess(Worker& worker, Part& part, const Limits& limits) {
  // With two guesses left, only a guess that loses nothing will do, and that is quicker to list.
  if (part.scanned || limits.left <= 2 || !game_.uses(kLosses)) return;
  // A scan depends only on which guesses are legal now. Its key says that no guess is left, which
  // sets it apart from the key of any search.
  const Limits legal{
      {0, limits.probes() ? 1 : 0}, false, limits.probes() ? limits.demands : Demands()};
  const Key key = legal.key(game_.key(part.set));
  Entry entry;
  if (!recall(worker, key, entry)) {
    entry = scan(worker, part.set, limits);
    remember(worker, key, part.set, entry);
  }
  if (entry.reach > 0) part.branches = std::min<int>(part.branches, entry.reach);
  const Floor floor(part.branches);
  const bool too_many = part.set.size() > floor.capacity(limits.left);
  const Cost bound = too_many ? kNever : entry.cost + floor.terms_from(game_, part.set, 3);
  part.exact = entry.exact();
  KEYPEG_ASSERT(!part.exact || !limits.complete() || part.cost <= bound);
  part.cost = part.exact ? bound : std::clamp(bound, part.cost, kNever);
  part.guess = entry.guess;
  part.scanned = true;
}

// Finds the guess of least loss. The entry's cost bounds the first three terms of the total (see
// Floor), and is the exact total if that guess leaves no part of more than two secrets. Unless the
// entry's reach is 0, no guess makes more parts than that.
Entry Search::scan(Worker& worker, Set set, const Limits& limits) {
  Scanner& scanner = worker.scanner;
  scanner.open(set);
  Scored best = scanner.least_loss(limits, Scanner::Credit::kWin);
  Entry entry;
  entry.cost = static_cast<int32_t>(2 * game_.weight(set) + best.value);
  entry.guess = best.guess;
  entry.set_exact(scanner.largest_part(best.guess) <= 2);
  if (entry.exact() || !game_.uses(kBranches)) return entry;
  // With weights, counting the parts takes a second scan, which pays only if there are few replies.
  if (game_.weighted()) {
    if (game_.branches() >= Tuning::kManyReplies) return entry;
    scanner.open(set, Scanner::Weigh::kEqually);
    best = scanner.least_loss(limits, Scanner::Credit::kNone);
  }
  if (const Cost parts = std::ssize(set) - best.value; parts <= UINT8_MAX) entry.reach = parts;
  return entry;
}

// Step 4: try guesses until the total is known, or is shown to be at least the budget.
void Search::deepen(Worker& worker, Part& part, Limits limits, Cost budget) {
  limits = limits.simplified(part.set.size());
  const Key key = limits.key(game_.key(part.set));
  Entry entry;
  if (recall(worker, key, entry) && entry.settled()) {
    KEYPEG_ASSERT(!limits.complete() || entry.cost >= part.cost);
    part.cost = entry.cost;
    part.guess = entry.guess;
    part.exact = true;
    return;
  }
  if (!limits.narrow() && entry.cost < budget) assess(worker, part, limits);
  part.cost = std::max<Cost>(part.cost, entry.cost);
  if (part.exact || part.cost >= budget) return;

  worker.meter.count_node();
  Best best(budget);
  if (game_.uses(kInOrder) && cannot_split(worker, part.set, limits)) {
    part.cost = Floor(1).total(game_, part.set, limits.left);
    best.offer(part.cost, game_.guess_of(part.set[0]));
  } else {
    try_moves(worker, part, limits, best);
  }
  KEYPEG_ASSERT(!limits.complete() || best.cost() >= std::min(budget, part.cost));
  part.exact = best.cost() < budget;
  part.cost = part.exact ? best.cost() : std::max(part.cost, budget);
  Entry found{.cost = static_cast<int32_t>(part.cost)};
  if (part.exact) {
    found.guess = part.guess = best.guess();
    found.known = limits.fitting ? Known::kFits : Known::kTotal;
  }
  remember(worker, key, part.set, found);
}

void Search::try_moves(Worker& worker, const Part& part, Limits limits, Best& best) {
  const Cost enough = limits.fitting ? kNever - 1 : part.cost;
  const auto attempt = [&](Worker& helper, Id guess, Cost bound) {
    const Cost budget = best.cost();
    if (budget <= enough || bound >= budget) return;
    const Cost cost = try_guess(helper, part, limits, guess, budget);
    KEYPEG_ASSERT(cost >= budget || cost >= bound);
    if (cost < budget) best.offer(cost, guess);
  };
  const uint64_t start = worker.meter.spent();
  // Under a loose budget nearly every guess would be listed, so one good guess is tried first.
  if (part.scanned && !limits.narrow()) attempt(worker, part.guess, 0);
  if (best.cost() <= enough) return;

  const auto listed = worker.move_lists.borrow();
  const auto cut = worker.cuts.borrow();
  std::vector<Move>& moves = *listed;
  list_moves(worker, part, limits, best.cost(), moves);
  size_t next = 0;
  if (can_cut(part.set, limits)) {
    const size_t columns = limits.cut != nullptr ? limits.cut->columns() : game_.guesses().size();
    const uint64_t due = start + game_.tuning.work_before_cut(part.set.size(), columns);
    for (; next < moves.size() && worker.meter.spent() < due; ++next)
      attempt(worker, moves[next].guess, moves[next].bound);
    if (next == moves.size() || best.cost() <= enough) return;
    if (cut->make(game_, worker.meter, part.set, limits.cut)) {
      limits.cut = &*cut;
      list_moves(worker, part, limits, best.cost(), moves);
      next = 0;
    }
  }
  workers_.for_each(worker, part.set, moves.size() - next, [&](Worker& helper, size_t i) {
    attempt(helper, moves[next + i].guess, moves[next + i].bound);
  });
}

// A guess with finer parts is no worse, as long as every guess stays legal in them.
bool Search::can_cut(Set set, const Limits& limits) const {
  return game_.uses(kCuts) && game_.built_in() && game_.rules.per_slot() && !limits.hard &&
         limits.free == kUnlimited && !limits.narrow() && set.size() <= Tuning::kLargestCut;
}

// A large set is searched again after a stop, a cut or a higher budget. So each of its guesses
// keeps the bound that it has reached.
Cost Search::try_guess(Worker& worker, const Part& part, const Limits& limits, Id guess,
                       Cost budget) {
  const bool kept = limits.complete() && part.set.size() >= game_.tuning.smallest_with_bounds();
  Key key;
  if (kept) {
    key = limits.key(game_.key(part.set));
    key += Key{scramble(scramble(~uint64_t{guess})), scramble(scramble(guess + 1))};
    if (Entry entry; recall(worker, key, entry) && entry.cost >= budget) return entry.cost;
  }
  const auto split = worker.splits.borrow();
  worker.split(part.set, guess, *split);
  if (!split->won && split->parts.size() == 1) return kNever;  // It would only waste a turn.
  const Cost cost = try_split(worker, part, limits, *split, budget);
  if (kept) remember(worker, key, part.set, {.cost = static_cast<int32_t>(cost)});
  if (cost == kNever && limits.left == 3 && !limits.narrow() && game_.uses(kKnots) &&
      part.set.size() >= game_.tuning.smallest_with_knots()) {
    const auto broken = std::ranges::find(split->parts, kNever, &Part::cost);
    if (broken != split->parts.end()) worker.knots.learn(broken->set, limits.cut);
  }
  return cost;
}

// Step 5: take one guess's parts through the steps above, and stop once they reach the budget.
Cost Search::try_split(Worker& worker, const Part& whole, const Limits& limits, Split& split,
                       Cost budget) {
  const int left = limits.next().left;
  Cost sum = game_.weight(whole.set);
  for (Part& part : split.parts) {
    part.branches = whole.branches;
    bound_by_size(part, left);
    sum += part.cost;
  }
  if (sum >= budget) return std::min(sum, kNever);
  const auto tighten = [&](auto step) {
    for (Part& part : split.parts) {
      if (sum >= budget) return;
      if (part.exact) continue;
      const Cost before = part.cost;
      step(part, split.limits_of(game_, part, limits));
      sum += part.cost - before;
    }
  };

  // Small parts raise the sum at the least cost, but large ones are the first to break a cap.
  const bool cap_decides = limits.fitting || left == 2;
  split.sort_by_size(cap_decides);
  if (Tuning::tries_families(left))
    tighten([&](Part& part, const Limits& later) { bound_by_family(worker, part, later); });
  // A search of limited width gains from a scan only if it has a budget to meet.
  if (!cap_decides && (limits.complete() || budget < kNever))
    tighten([&](Part& part, const Limits& later) { assess(worker, part, later); });
  // A bound gets dearer as it nears the total, so each part is first asked for only its share.
  if (game_.uses(kShares) && !cap_decides && limits.complete() && budget < kNever) {
    Cost open = 0;  // The weight of the parts that are still to be asked.
    for (const Part& part : split.parts) open += part.exact ? 0 : game_.weight(part.set);
    tighten([&](Part& part, const Limits& later) {
      const Cost weight = game_.weight(part.set);
      const Cost share = 1 + (budget - sum - 1) * weight / std::max<Cost>(open, 1);
      open -= weight;
      deepen(worker, part, later, part.cost + share);
    });
  }
  tighten([&](Part& part, const Limits& later) {
    deepen(worker, part, later, budget == kNever ? kNever : budget - sum + part.cost);
  });
  KEYPEG_ASSERT(sum >= budget || std::ranges::all_of(split.parts, &Part::exact));
  return std::min(sum, kNever);
}

bool Search::recall(Worker& worker, Key key, Entry& entry) {
  worker.meter.spend(32);
  return game_.uses(kMemory) && memory_.find(key, entry);
}

void Search::remember(Worker& worker, Key key, Set set, const Entry& entry) {
  if (game_.uses(kMemory) && memory_.store(key, set.size(), entry) &&
      ++worker.new_entries == tuning::kEntriesAtOnce)
    memory_.count_new(std::exchange(worker.new_entries, 0));
}

}  // namespace keypeg::table
