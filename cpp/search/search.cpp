#include "search/search.hpp"

namespace keypeg {
namespace {

// Makes sure that every guess that might total under `budget` is among the node's moves.
void list_under(Worker& worker, Node& node, Cost floor, Cost budget) {
  if (node.lister == Lister::kPartReaches) {
    if (budget <= node.listed) return;
    if (!node.part_reaches.scanned()) node.part_reaches.scan(worker, node);
    node.part_reaches.list(worker.board, node, budget);
    node.listed = node.part_reaches.bound();
    node.put_best_first();
  } else if (node.lister == Lister::kSieve && budget <= node.sieve.horizon()) {
    node.sieve.list(worker, node, budget);
    node.listed = node.sieve.bound();
    if (budget > floor + tuning::kShortRaise) node.put_best_first();
  } else if (budget > node.listed) {
    list_moves(worker, node, floor, budget);
  }
}

// For assertions: whether `sum` is what the trial's parts have been shown to total, and is exact if
// it is under the budget.
[[maybe_unused]] bool adds_up(const Trial& trial, Cost sum, Cost budget) {
  Cost shown = trial.sum();
  for (const Part& part : trial.parts) {
    if (sum < budget && !part.entry.exact()) return false;
    shown += part.entry.cost - trial.bound(part.reply);
  }
  return shown == sum;
}

}  // namespace

// Step 1: bound a set without trying any guess. The work may stop once the bound reaches `enough`.
// The set's reach is known to be at most `ceiling`. If there is a `ranking`, it belongs to the
// larger set of which this one is a part.
void Search::assess(Worker& worker, Part& part, int ceiling, Cost enough, const Ranking* ranking) {
  const Cost size = part.size();
  Constraints& constraints = part.constraints;
  Entry& entry = part.entry;
  KEYPEG_ASSERT(size > 0 && std::ranges::is_sorted(part.set));
  if (constraints.left >= size) constraints.left = kUnlimited;  // See lemma 15.
  if (constraints.narrow() && size <= tuning::largest_complete(constraints.width))
    constraints.width = kEveryGuess;
  if (size <= 2 || constraints.left < 2) {  // See lemma 18.
    entry.set_exact(constraints.left == kUnlimited);
    entry.cost = static_cast<int32_t>(entry.exact() ? 2 * size - 1 : kNever);
    entry.guess = part.set[0];
    return;
  }
  if (all_anagrams(board_, part.set)) {
    entry.cost =
        static_cast<int32_t>(worker.scratch.anagrams.bound(board_, part.set, constraints.left));
    entry.set_exact(entry.cost < kNever);
    entry.guess = part.set[0];
    return;
  }
  // Without probes, a small set is scanned in less time than it takes to find it in a table.
  const bool worth_keeping = constraints.probes() || size >= tuning::kCandidatesWorthKeeping;
  if (worth_keeping) look_up_local(worker, part);
  if (entry.scanned || entry.settled() || entry.cost >= enough) return;

  if (entry.reach == 0 || entry.reach > ceiling) entry.reach = ceiling;
  const bool by_mix = constraints.probes() && constraints.complete() && board_.guesses.by_mix();
  if (board_.prunes(kReach) && !constraints.narrow() &&
      size <= (by_mix || board_.rules.per_slot() ? tuning::kLargestScannedByMix
                                                 : tuning::kLargestScanned)) {
    const auto floor = static_cast<int>(std::max<Cost>(0, 3 * size - enough));
    const auto [reach, guess, attained] = worker.scanner.reach(
        part.set, constraints.probes(), floor, entry.reach, {ranking, part.family});
    KEYPEG_ASSERT(reach <= entry.reach);
    KEYPEG_ASSERT(!attained || reach == split_afresh(board_, part.set, guess).reach(board_.rules));
    entry.reach = reach;
    entry.guess = guess;
    entry.scanned = attained;
    // A guess that separates all the secrets, or can win and leaves one pair, meets the bound
    // (lemma 18).
    entry.set_exact(attained && (reach == size + 1 || (reach == size && constraints.left > 2)));
  }
  Cost bound = SizeBound(board_.shape, entry.reach, constraints.left)(size);
  if (board_.rules.total_only() && board_.prunes(kAnagrams))
    bound = std::max(bound, worker.scratch.anagrams.bound(board_, part.set, constraints.left));
  entry.cost = std::max(entry.cost, static_cast<int32_t>(bound));
  KEYPEG_ASSERT(!entry.exact() || entry.cost == 3 * size - entry.reach);
  if (worth_keeping && (entry.scanned || !part.looked_up)) store_local(worker, part);
}

// Step 2: try guesses until the total is known, or is shown to be at least the budget.
void Search::deepen(Worker& worker, Part& part, Cost budget) {
  budget = std::min(budget, kNever);
  Entry& entry = part.entry;
  if (!entry.exact() && entry.cost < budget) look_up(worker, part);
  if (!entry.exact() && entry.cost < budget) look_up_renamed(worker, part);
  if (entry.exact() || entry.cost >= budget) return;

  const auto node = thread_data_[worker.thread].nodes.borrow();
  open(worker, part, *node);
  Best best(budget);
  raise(worker, part, *node, budget, best);
}

void Search::open(Worker& worker, const Part& part, Node& node) {
  const size_t size = part.set.size();
  const Lister lister = PartReaches::suits(board_, size, part.constraints) ? Lister::kPartReaches
                        : Sieve::suits(board_, size, part.constraints, part.entry.reach)
                            ? Lister::kSieve
                            : Lister::kSweep;
  node.open(worker, part.set, part.constraints, part.entry.reach, lister, part.family);
}

// Raises the part's bound to the budget, or finds its total.
// The node keeps each move's bound, so a later call with a higher budget goes on from here.
// `best` starts at the budget, or at a guess that is known to total less.
void Search::raise(Worker& worker, Part& part, Node& node, Cost budget, Best& best) {
  Entry& entry = part.entry;
  const uint64_t before = worker.meter.spent();
  if (!part.constraints.complete()) {
    shortlist_moves(worker, node, part.constraints.width);
    if (node.set.size() >= board_.thresholds.smallest_raced) race_moves(worker, node);
  } else {
    if (std::exchange(node.fresh, false)) tighten_budget(worker, part, node, best);
    if (best.cost() > entry.cost) list_under(worker, node, entry.cost, best.cost());
  }
  try_moves(worker, node, node.moves.size(), entry.cost, best);
  KEYPEG_ASSERT(!part.constraints.complete() || best.cost() >= entry.cost);
  entry.set_exact(best.cost() < budget);
  entry.cost =
      static_cast<int32_t>(entry.exact() ? best.cost() : std::max(budget, node.least_bound()));
  if (entry.exact()) entry.guess = best.guess();
  entry.set_work(worker.meter.spent() - before);
  store(worker, part);
}

// In a large set, a wide search of every move would cost too much. So the moves race: each round
// searches them at twice the width of the last, and keeps the best few. The moves that remain are
// left in the node.
void Search::race_moves(Worker& worker, Node& node) {
  const int width = node.constraints.width;
  if (width < tuning::kNarrowestRace) return;
  for (int narrow = 1; narrow < width && node.moves.size() > 1; narrow *= 2) {
    node.constraints.width = narrow;
    for (Move& move : node.moves)
      move.estimate =
          std::min(kNever, try_guess(worker, node, board_.code(move.guess), nullptr, kNever));
    std::sort(node.moves.begin(), node.moves.end());
    // Under a cap, a narrow search may find no strategy at all, and then tells nothing.
    if (node.moves.front().estimate >= kNever) continue;
    node.moves.resize(std::max<size_t>(1, node.moves.size() / tuning::kRaceCut));
  }
  node.constraints.width = width;
}

// Under a loose budget nearly every guess would be listed, so one good guess is tried first.
void Search::tighten_budget(Worker& worker, const Part& part, Node& node, Best& best) {
  const Entry& entry = part.entry;
  if (node.lister == Lister::kPartReaches) return;  // Its bounds put a good guess first.
  if (entry.scanned && part.size() <= tuning::kReachIsAGuide) {
    if (best.cost() <= entry.cost + 1) return;
    const Code guess = board_.code(entry.guess);
    best.offer(try_guess(worker, node, guess, nullptr, best.cost()), entry.guess);
  } else if (best.cost() * Estimate::kUnit >
             tuning::loose(worker.estimate(part.size(), part.reply))) {
    shortlist_moves(worker, node, 1);
    try_moves(worker, node, node.moves.size(), entry.cost, best);
    node.moves.clear();
  }
}

// Tries the node's first `count` moves, on several threads. A search of limited width tries one
// move alone first, to give the others a tight budget. A complete search has already done that, in
// tighten_budget.
void Search::try_moves(Worker& worker, Node& node, size_t count, Cost floor, Best& best) {
  if (count == 0) return;
  const auto attempt = [&](Worker& helper, Move& move) {
    const Cost budget = best.cost();
    if (move.bound >= budget || floor >= budget) return;  // See lemma 21.
    if (move.work == 0 && node.constraints.complete() && !node.is_lowest(helper, move.guess)) {
      move.bound = kNever;  // The lowest guess of its class is tried instead (lemma 17).
      return;
    }
    const uint64_t before = helper.meter.spent();
    const Cost cost = try_guess(helper, node, board_.code(move.guess), node.facts(move), budget);
    // A cost under the budget is exact, so no bound may be above it.
    KEYPEG_ASSERT(!node.constraints.complete() || cost >= budget ||
                  cost >= std::max<Cost>(move.bound, floor));
    move.bound = static_cast<int32_t>(std::min(cost, kNever));
    move.work = std::min<uint64_t>(helper.meter.spent() - before, UINT32_MAX);
    if (cost < budget) best.offer(cost, move.guess);
  };
  node.rank_for(worker, count);
  const size_t alone = node.constraints.complete() ? 0 : 1;
  if (alone > 0) attempt(worker, node.moves.front());
  workers_.parallel_for(worker, count - alone, node.set.size() >= tuning::kWorthSharing,
                        [&](Worker& helper, size_t i) { attempt(helper, node.moves[i + alone]); });
}

Cost Search::try_guess(Worker& worker, const Node& node, const Code& guess, PartFacts* facts,
                       Cost budget) {
  const auto trial = thread_data_[worker.thread].trials.borrow();
  trial->begin(worker, node, guess, facts);
  return try_parts(worker, node, *trial, budget);
}

// Step 3: raise the bounds of one guess's parts, by the cheapest methods first. The guess is
// dropped as soon as their sum reaches the budget.
Cost Search::try_parts(Worker& worker, const Node& node, Trial& trial, Cost budget) {
  if (node.ranking() != nullptr) trial.bound_by_ceilings(worker, node, budget);
  for (size_t index = 0; trial.sum() < budget; ++index) {
    const int reply = trial.open_part(index);
    if (reply < 0) break;
    Part& part = trial.take(worker, node, reply);
    assess(worker, part, trial.reach(reply), budget - trial.sum() + trial.bound(part.reply),
           node.ranking());
    KEYPEG_ASSERT(!part.constraints.complete() || !part.entry.exact() ||
                  trial.bound(part.reply) <= part.entry.cost);
    trial.raise(part.reply, part.entry.cost);
    trial.learn_reach(reply, part.entry.reach);
    part.entry.cost = static_cast<int32_t>(trial.bound(part.reply));
  }
  if (trial.sum() >= budget) return trial.sum();
  std::erase_if(trial.parts, [](const Part& part) { return part.entry.exact(); });
  std::ranges::sort(trial.parts, {},
                    [](const Part& part) { return std::pair(part.size(), part.reply); });
  if (trial.parts.empty()) return trial.sum();
  if (!node.constraints.complete()) return widen_parts(worker, trial.parts, trial.sum(), budget);
  const Cost sum = search_parts(worker, trial.parts, trial.sum(), budget);
  KEYPEG_ASSERT(adds_up(trial, sum, budget));
  return sum;
}

}  // namespace keypeg
