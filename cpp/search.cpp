#include "search.hpp"

namespace keypeg {
namespace {

// Larger sets nearly always reach as far as their parent. By mixes, it costs little to find out.
constexpr Cost kLargestScanned = 100;
constexpr Cost kLargestScannedByMix = 600;
constexpr Cost kCandidatesWorthKeeping = 64;

// A search of limited width still tries every guess on sets this small, where that costs little.
Cost largest_complete(int width) { return std::min(24 + 8 * width, 64 + width / 4); }

// Makes sure that every guess that might total under `budget` is among the node's options.
void list_under(Worker& worker, Node& node, Cost floor, Cost budget) {
  constexpr Cost kShortRaise =
      4;  // It seldom finds a guess under the budget, so any order will do.
  if (node.sifted && budget <= node.sieve.horizon()) {
    node.sieve.list(worker, node, budget);
    node.listed = node.sieve.bound();
    if (budget > floor + kShortRaise) node.put_best_first();
  } else if (budget > node.listed) {
    list_options(worker, node, floor, budget);
  }
}

}  // namespace

// Step 1: what can be said of a set without trying a guess. A bound of `enough` will do. The set's
// reach is at most `ceiling`, and `ranking`, if any, is that of the set that it is a part of.
void Search::assess(Worker& worker, Part& part, int ceiling, Cost enough, const Ranking* ranking) {
  const Cost size = part.size();
  Terms& terms = part.terms;
  Known& known = part.known;
  if (terms.left >= size) terms.left = kUnlimited;  // Every useful guess removes a candidate.
  if (terms.width > 0 && size <= largest_complete(terms.width)) terms.width = kEveryGuess;
  if (size <= 2 || terms.left < 2) {
    known.exact = terms.left == kUnlimited;
    known.cost = static_cast<int32_t>(known.exact ? 2 * size - 1 : kNever);
    known.guess = part.set[0];
    return;
  }
  // Without probes, a small set is scanned in less time than it takes to find it in a table.
  const bool worth_keeping = terms.probes() || size >= kCandidatesWorthKeeping;
  if (worth_keeping) recall(worker, part);
  if (known.scanned || known.exact || known.cost >= enough) return;

  if (known.reach == 0 || known.reach > ceiling) known.reach = ceiling;
  const bool by_mix = terms.probes() && terms.complete() && board_.pool.by_mix();
  if (board_.prunes(kReach) && terms.width <= 0 &&
      size <= (by_mix ? kLargestScannedByMix : kLargestScanned)) {
    const auto floor = static_cast<int>(std::max<Cost>(0, 3 * size - enough));
    const auto [reach, guess, attained] =
        worker.scanner.reach(part.set, terms.probes(), floor, known.reach, ranking);
    known.reach = reach;
    known.guess = guess;
    known.scanned = attained;
    // A guess that separates all the secrets, or can win and leaves one pair, meets the bound.
    known.exact = attained && (reach == size + 1 || (reach == size && terms.left > 2));
  }
  const Cost bound = SizeBound(board_.shape, known.reach, terms.left)(size);
  known.cost = std::max(known.cost, static_cast<int32_t>(bound));
  if (worth_keeping && (known.scanned || !part.looked_up)) remember_briefly(worker, part);
}

// Step 2: try guesses until the total is known, or is shown to be at least the budget.
void Search::deepen(Worker& worker, Part& part, Cost budget) {
  budget = std::min(budget, kNever);
  Known& known = part.known;
  if (!known.exact && known.cost < budget) look_up(worker, part);
  if (!known.exact && known.cost < budget) look_up_renamed(worker, part);
  if (known.exact || known.cost >= budget) return;

  const auto node = desks_[worker.member].nodes.borrow();
  open(worker, part, *node);
  Best best(budget);
  raise(worker, part, *node, budget, best);
}

void Search::open(Worker& worker, const Part& part, Node& node) {
  node.open(worker, part.set, part.terms, part.known.reach);
  if (!Sieve::suits(board_, part.set.size(), part.terms, part.known.reach)) return;
  node.sifted = true;
  node.sieve.open(worker, node);
  node.listed = node.sieve.bound();
}

// The node keeps each option's bound, so a later call with a higher budget goes on from here.
// `best` starts at the budget, or at a guess that is known to total less.
void Search::raise(Worker& worker, Part& part, Node& node, Cost budget, Best& best) {
  Known& known = part.known;
  if (!part.terms.complete()) {
    shortlist_options(worker, node, part.terms.width);
  } else {
    if (std::exchange(node.fresh, false)) tighten_budget(worker, part, node, best);
    if (best.cost() > known.cost) list_under(worker, node, known.cost, best.cost());
  }
  try_options(worker, node, node.options.size(), known.cost, best);
  known.exact = best.cost() < budget;
  known.cost =
      static_cast<int32_t>(known.exact ? best.cost() : std::max(budget, node.least_bound()));
  if (known.exact) known.guess = best.guess();
  remember(worker, part);
}

// Under a loose budget nearly every guess would be listed, so one good guess is tried first.
void Search::tighten_budget(Worker& worker, const Part& part, Node& node, Best& best) {
  constexpr Cost kReachIsAGuide = 30;
  const Known& known = part.known;
  if (known.scanned && part.size() <= kReachIsAGuide) {
    if (best.cost() <= known.cost + 1) return;
    const Code guess = board_.code(known.guess);
    best.offer(try_guess(worker, node, guess, node.reaches(), best.cost()), known.guess);
  } else if (best.cost() * Estimate::kUnit > worker.estimate(part.size(), part.reply) * 26 / 25) {
    shortlist_options(worker, node, 1);
    try_options(worker, node, node.options.size(), known.cost, best);
    node.options.clear();
  }
}

// Tries the first `count`. A complete search has a tight budget by now. In any other, the first
// option sets it for the rest, so other threads wait for that one.
void Search::try_options(Worker& worker, Node& node, size_t count, Cost floor, Best& best) {
  if (count == 0) return;
  const auto attempt = [&](Worker& helper, Option& option) {
    const Cost budget = best.cost();
    if (option.bound >= budget || floor >= budget) return;
    const Code guess = board_.code(option.guess);
    if (option.work == 0 && node.terms.complete() && !node.symmetry.is_lowest(guess)) {
      option.bound = kNever;  // The lowest of its class stands for it.
      return;
    }
    const uint64_t before = helper.meter.spent();
    const Cost cost = try_guess(helper, node, guess, node.reaches(option), budget);
    option.bound = static_cast<int32_t>(std::min(cost, kNever));
    option.work = std::min<uint64_t>(helper.meter.spent() - before, UINT32_MAX);
    if (cost < budget) best.offer(cost, option.guess);
  };
  node.rank_for(worker, count);
  const size_t alone = node.terms.complete() ? 0 : 1;
  if (alone > 0) attempt(worker, node.options.front());
  crew_.loop(worker, count - alone, node.set.size() >= kWorthSharing,
             [&](Worker& helper, size_t i) { attempt(helper, node.options[i + alone]); });
}

Cost Search::try_guess(Worker& worker, const Node& node, const Code& guess, const uint8_t* reaches,
                       Cost budget) {
  const auto trial = desks_[worker.member].trials.borrow();
  trial->begin(worker, node, guess, reaches);
  return try_parts(worker, node, *trial, budget);
}

// Step 3: tighten one guess's parts, the cheap way first, and drop it once they reach the budget.
Cost Search::try_parts(Worker& worker, const Node& node, Trial& trial, Cost budget) {
  if (node.ranking() != nullptr) trial.glance(worker, node, budget);
  for (size_t index = 0; trial.sum() < budget; ++index) {
    const Trial::Turn* turn = trial.turn(index);
    if (turn == nullptr) break;
    Part& part = trial.take(worker, node, turn->reply);
    assess(worker, part, turn->reach, budget - trial.sum() + trial.bound(part.reply),
           node.ranking());
    trial.raise(part.reply, part.known.cost);
    part.known.cost = static_cast<int32_t>(trial.bound(part.reply));
  }
  if (trial.sum() >= budget) return trial.sum();
  std::erase_if(trial.parts, [](const Part& part) { return part.known.exact; });
  std::ranges::sort(trial.parts, {},
                    [](const Part& part) { return std::pair(part.size(), part.reply); });
  if (trial.parts.empty()) return trial.sum();
  return node.terms.complete() ? search_parts(worker, trial.parts, trial.sum(), budget)
                               : widen_parts(worker, trial.parts, trial.sum(), budget);
}

void Search::Best::offer(Cost cost, Guess guess) {
  uint64_t old = packed_;
  while (cost < static_cast<Cost>(old >> 32) &&
         !packed_.compare_exchange_weak(old, pack(cost, guess))) {
  }
}

}  // namespace keypeg
