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
  if (const auto guess = first_that_fits(worker, *node)) {
    entry.known = Known::kFits;
    entry.guess = *guess;
  } else {
    entry.cost = kNever;
  }
  store(worker, part);
  return entry.settled();
}

std::optional<Guess> Search::first_that_fits(Worker& worker, Node& node) {
  const auto cores = thread_data_[worker.thread].cores.borrow();
  cores->find(worker, node);
  const auto fits_all = [&](Worker& helper, Guess move, bool lowest_only) {
    const Code guess = board_.code(move);
    const auto fits_in = [&](const Node& core) { return guess_fits(helper, core, guess, false); };
    return (!lowest_only || node.is_lowest(helper, move)) &&
           std::ranges::all_of(cores->nodes(), fits_in) &&
           guess_fits(helper, node, guess, !cores->nodes().empty());
  };
  // A set that fits at all usually does so with its most promising guess.
  shortlist_moves(worker, node, 1);
  if (!node.moves.empty() && fits_all(worker, node.moves[0].guess, false))
    return node.moves[0].guess;

  list_moves(worker, node, 0, kNever);
  node.rank_for(worker, node.moves.size());
  Best best(kNever);
  workers_.parallel_for(worker, node.moves.size(), node.set.size() >= tuning::kWorthSharing,
                        [&](Worker& helper, size_t i) {
                          const Guess move = node.moves[i].guess;
                          if (best.cost() == kNever && fits_all(helper, move, true))
                            best.offer(0, move);
                        });
  return best.cost() < kNever ? std::optional(best.guess()) : std::nullopt;
}

// The part that is likeliest to break the cap goes first. That is the largest, unless the set has
// cores. Then it is the part that is most crowded with anagrams.
bool Search::guess_fits(Worker& worker, const Node& node, const Code& guess, bool has_cores) {
  const auto trial = thread_data_[worker.thread].trials.borrow();
  trial->begin(worker, node, guess, nullptr);
  if (trial->sum() >= kNever) return false;
  const Cost capacity =
      SizeBound(board_.shape, node.reach, node.constraints.next(2).left).capacity();
  const auto part_fits = [&](Part& part) {
    if (!worker.scanner.some_mix_holds(part.set, capacity)) return false;
    assess(worker, part, node.reach, kNever, node.ranking());
    return fit(worker, part);
  };
  std::vector<std::pair<double, Part*>> waiting;
  for (size_t index = 0; trial->open_part(index) >= 0; ++index) {
    Part& part = trial->take(worker, node, trial->open_part(index));
    if (has_cores) {
      waiting.emplace_back(worker.scratch.anagrams.crowding(board_, part.set), &part);
    } else if (!part_fits(part)) {
      return false;
    }
  }
  std::ranges::sort(waiting, std::greater());
  return std::ranges::all_of(waiting, [&](const auto& each) { return part_fits(*each.second); });
}

}  // namespace keypeg
