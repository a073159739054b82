// The search for any strategy that keeps a cap on guesses. It is complete, but ignores totals.
// Here an exact entry means that the set fits, and holds a guess that starts such a strategy.
#include "search.hpp"

namespace keypeg {

bool Search::fits(Set set, Terms terms) {
  terms.width = kFitting;
  Worker& worker = crew_.leader();
  Part part = start(worker, set, terms);
  return fit(worker, part);
}

bool Search::fit(Worker& worker, Part& part) {
  Known& known = part.known;
  if (!known.exact && known.cost < kNever) look_up(worker, part);
  if (known.exact || known.cost >= kNever) return known.exact;
  if (part.terms.left == kUnlimited) {
    known.guess = part.set[0];
    known.exact = true;
    return true;
  }
  const auto node = desks_[worker.member].nodes.borrow();
  node->open(worker, part.set, part.terms, known.reach);
  Best best(kNever);
  const auto attempt = [&](Worker& helper, size_t i, bool lowest_only) {
    if (best.cost() < kNever) return;
    const Guess option = node->options[i].guess;
    const Code guess = board_.code(option);
    if ((!lowest_only || node->symmetry.is_lowest(guess)) && guess_fits(helper, *node, guess))
      best.offer(0, option);
  };
  // A set that fits at all usually does so with its most promising guess.
  shortlist_options(worker, *node, 1);
  if (!node->options.empty()) attempt(worker, 0, false);
  if (best.cost() == kNever) {
    list_options(worker, *node, 0, kNever);
    node->rank_for(worker, node->options.size());
    crew_.loop(worker, node->options.size(), part.set.size() >= kWorthSharing,
               [&](Worker& helper, size_t i) { attempt(helper, i, true); });
  }
  known.exact = best.cost() < kNever;
  known.guess = best.guess();
  if (!known.exact) known.cost = kNever;
  remember(worker, part);
  return known.exact;
}

bool Search::guess_fits(Worker& worker, const Node& node, const Code& guess) {
  const auto trial = desks_[worker.member].trials.borrow();
  trial->begin(worker, node, guess, node.reaches());
  if (trial->sum() >= kNever) return false;
  for (size_t index = 0; const Trial::Turn* turn = trial->turn(index); ++index) {
    Part& part = trial->take(worker, node, turn->reply);
    assess(worker, part, node.reach, kNever, node.ranking());
    if (!fit(worker, part)) return false;
  }
  return true;
}

}  // namespace keypeg
