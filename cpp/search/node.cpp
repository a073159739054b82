#include "search/node.hpp"

namespace keypeg {

void Node::open_to_split(const Board& board, Set new_set, Constraints new_constraints,
                         int new_reach) {
  KEYPEG_ASSERT(0 < new_reach && new_reach <= board.shape.most_reach);
  set = new_set;
  constraints = new_constraints;
  reach = new_reach;
  moves.clear();
  facts_.clear();
  family = {};
  listed = 0;
  fresh = true;
  ranked_ = false;
  lister = Lister::kSweep;
  shape_ = board.shape;
  matrix.assign(board.kernels, board.shape, board.records.view(set));
  std::fill_n(reaches_.begin(), shape_.replies, reach);
  const SizeBound by_size = part_bound();
  largest_shallow = by_size.largest_shallow();
  for (size_t size = 0; size <= std::min(set.size(), kByteCount); ++size)
    bounds_[size] = static_cast<int32_t>(by_size(size));
}

void Node::open(Worker& worker, Set new_set, Constraints new_constraints, int new_reach,
                Lister new_lister, ColorFamily known) {
  const Board& board = worker.board;
  worker.meter.count_node();
  worker.meter.spend(200 + 4 * new_set.size());
  open_to_split(board, new_set, new_constraints, new_reach);
  const size_t smallest = new_lister == Lister::kPartReaches
                              ? board.thresholds.smallest_symmetric_candidates
                              : tuning::kCandidatesWorthThinning;
  const bool renamings =
      board.prunes(kRenamings) && (constraints.probes() || set.size() >= smallest);
  symmetry.find(board.rules, board.codes(), set,
                {board.prunes(kAbsentColors) && constraints.probes(), renamings, renamings, known},
                board.stop);
  if (board.prunes(kInheritedSwaps)) family = symmetry.largest_family();
  lister = new_lister;
  if (lister == Lister::kSieve) {
    sieve.open(worker, *this);
    listed = sieve.bound();
  } else if (lister == Lister::kPartReaches) {
    part_reaches.open(worker, *this);
    listed = part_reaches.bound();
  }
}

void Node::rank_for(Worker& worker, size_t tries) {
  const Board& board = worker.board;
  const Thresholds& pays = board.thresholds;
  if (ranked_ || tries < pays.tries_to_rank || set.size() < pays.smallest_sifted ||
      set.size() > pays.largest_ranked || constraints.narrow() || !constraints.next().probes() ||
      !board.guesses.by_mix() || !board.prunes(kRanking))
    return;
  ranking_.assign(board, set,
                  lister == Lister::kSieve ? sieve.ceilings() : worker.scanner.ceilings(set),
                  symmetry.needless(), worker.scratch.matrix);
  ranked_ = true;
  worker.meter.spend(1000 + 8 * set.size());
}

Cost Node::least_bound() const {
  Cost least = listed;
  for (const Move& move : moves) least = std::min<Cost>(least, move.bound);
  return least;
}

// Sorts only the most promising moves. The purpose of the order is to find the best move early, and
// the best is nearly always among those.
void Node::put_best_first() {
  const auto sorted =
      moves.begin() + std::min<ptrdiff_t>(std::ssize(moves), tuning::moves_sorted(set.size()));
  std::nth_element(moves.begin(), sorted, moves.end());
  std::sort(moves.begin(), sorted);
}

}  // namespace keypeg
