// The search for any strategy that keeps a cap on guesses. It is complete, but ignores totals.
// See lemma 26.
#include "search/search.hpp"

namespace keypeg {

bool Search::fits(Set set, Constraints constraints) {
  Worker& worker = workers_.main_worker();
  Part part = start(worker, set, constraints.to_fit());
  return fit(worker, part);
}

bool Search::fit(Worker& worker, Part& part) {
  Entry& entry = part.entry;
  if (!entry.settled() && entry.cost < kNever) look_up(worker, part);
  if (!entry.settled() && entry.cost < kNever) look_up_renamed(worker, part);
  if (entry.settled() || entry.cost >= kNever) return entry.settled();
  if (part.constraints.left == kUnlimited) {  // See lemma 15.
    entry.guess = part.set[0];
    entry.known = Known::kFits;
    return true;
  }
  const auto node = thread_data_[worker.thread].nodes.borrow();
  node->open(worker, part.set, part.constraints, entry.reach, Lister::kSweep, part.family);
  Best best(kNever);
  const auto attempt = [&](Worker& helper, size_t i, bool lowest_only) {
    if (best.cost() < kNever) return;
    const Guess move = node->moves[i].guess;
    const Code guess = board_.code(move);
    if ((!lowest_only || node->is_lowest(helper, move)) && guess_fits(helper, *node, guess))
      best.offer(0, move);
  };
  // A set that fits at all usually does so with its most promising guess.
  shortlist_moves(worker, *node, 1);
  if (!node->moves.empty()) attempt(worker, 0, false);
  if (best.cost() == kNever) {
    list_moves(worker, *node, 0, kNever);
    node->rank_for(worker, node->moves.size());
    workers_.parallel_for(worker, node->moves.size(), part.set.size() >= tuning::kWorthSharing,
                          [&](Worker& helper, size_t i) { attempt(helper, i, true); });
  }
  if (best.cost() < kNever) {
    entry.known = Known::kFits;
    entry.guess = best.guess();
  } else {
    entry.cost = kNever;
  }
  store(worker, part);
  return entry.settled();
}

bool Search::guess_fits(Worker& worker, const Node& node, const Code& guess) {
  const auto trial = thread_data_[worker.thread].trials.borrow();
  trial->begin(worker, node, guess, nullptr);
  if (trial->sum() >= kNever) return false;
  const Cost capacity =
      SizeBound(board_.shape, node.reach, node.constraints.next(2).left).capacity();
  for (size_t index = 0; trial->open_part(index) >= 0; ++index) {
    Part& part = trial->take(worker, node, trial->open_part(index));
    if (!worker.scanner.some_mix_holds(part.set, capacity)) return false;
    assess(worker, part, node.reach, kNever, node.ranking());
    if (!fit(worker, part)) return false;
  }
  return true;
}

}  // namespace keypeg
