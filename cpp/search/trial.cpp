#include "search/trial.hpp"

namespace keypeg {

void Trial::begin(Worker& worker, const Node& node, const Code& guess, PartFacts* facts) {
  const Board& board = worker.board;
  const auto size = static_cast<Cost>(node.set.size());
  board_ = &board;
  facts_ = facts;
  if (facts == nullptr && node.ranking() != nullptr) {
    facts_ = &own_facts_;
    own_facts_.reaches.fill(node.reach);
    own_facts_.no_ceiling_helps = 0;
  }
  reaches_ = facts_ != nullptr ? facts_->reaches.data() : node.reaches();
  family_ = node.family;
  for (int peg = 0; peg < board.rules.pegs && family_.colors != 0; ++peg)
    family_ = family_.without(color_bit(guess[peg]));
  ordered_ = 0;
  parts.clear();
  parts.reserve(board.shape.replies);
  split_.assign(board, node.set, node.matrix, guess);
  KEYPEG_ASSERT(split_.reach(board.rules) <= node.reach);
  // This chooses which parts are tightened first. If only the cap matters, the largest part is the
  // likeliest to break it. Otherwise the parts whose size is near the set's reach have the most to
  // gain, since their size says least about their total.
  const int preferred = node.constraints.fitting ? PartBounds::kLargest : node.reach + 2;
  sum_ = size +
         board.kernels.bound_by_size(board.shape, split_.sizes(), reaches_, preferred, by_size_);
  if (size > node.largest_shallow) {
    for (int reply = 0; reply < board.rules.win(); ++reply)
      raise(reply, node.bound(split_.size(reply)));
  }
  worker.meter.spend(48 + size / 4);
}

// See lemmas 8 and 11.
void Trial::bound_by_ceilings(Worker& worker, const Node& node, Cost budget) {
  const int lowest_sought = node.reach - worker.board.thresholds.ceiling_depth;
  const auto smallest = static_cast<uint32_t>(
      std::max<int>(worker.board.thresholds.smallest_for_ceilings, lowest_sought));
  auto due = std::count_if(split_.sizes(), split_.sizes() + board_->rules.win(),
                           [&](uint32_t size) { return size >= smallest; });
  for (size_t index = 0; sum_ < budget && due > 0; ++index) {
    const int reply = open_part(index);
    KEYPEG_ASSERT(reply >= 0);
    const auto size = static_cast<Cost>(split_.size(reply));
    if (size < smallest) continue;
    --due;
    const Cost enough = budget - sum_ + bound(reply);
    const auto floor = static_cast<int>(std::max<Cost>(lowest_sought, 3 * size - enough));
    const int known = std::min(reach(reply), static_cast<int>(size) + 1);  // See lemma 19.
    if (floor >= known || (facts_->no_ceiling_helps >> reply & 1) != 0) continue;
    worker.meter.spend(8 + node.set.size() / 16);
    const auto places = worker.scanner.pick(split_.replies(), node.set.size(), reply);
    const int ceiling = worker.scanner.top_ceiling(places, floor, known, *node.ranking());
    facts_->no_ceiling_helps |= uint64_t{ceiling > floor} << reply;
    learn_reach(reply, ceiling);
    raise(reply, 3 * size - ceiling);
  }
}

Part& Trial::take(Worker& worker, const Node& node, int reply) {
  worker.meter.spend(24 + node.set.size() / 8);
  return parts.emplace_back(Part{split_.take(reply), node.constraints.next(), reply, family_});
}

}  // namespace keypeg
