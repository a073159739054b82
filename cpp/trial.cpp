#include "trial.hpp"

namespace keypeg {

void Trial::begin(Worker& worker, const Node& node, const Code& guess, const uint8_t* reaches) {
  const Board& board = worker.board;
  const auto size = static_cast<Cost>(node.set.size());
  board_ = &board;
  reaches_ = reaches;
  turns_taken_ = 0;
  parts.clear();
  parts.reserve(board.shape.replies);
  split_.assign(board, node.set, node.sheet, guess);
  // The largest part is the likeliest to break a cap. For totals, the size bound is furthest off
  // for parts of about the set's reach.
  const int telling = node.terms.width == kFitting ? Sizing::kLargest : node.reach + 2;
  sum_ = size + board.kernels.size_up(board.shape, split_.sizes(), reaches, telling, sizing_);
  if (size > node.largest_shallow) {
    for (int reply = 0; reply < board.rules.win(); ++reply)
      raise(reply, node.bound(split_.size(reply)));
  }
  worker.meter.spend(48 + size / 4);
}

void Trial::glance(Worker& worker, const Node& node, Cost budget) {
  const Cost smallest = worker.board.thresholds.smallest_glanced;
  const int lowest_sought = node.reach - kGlanceDepth;
  Turn* next = nullptr;
  for (size_t index = 0; sum_ < budget && (next = turn(index)) != nullptr; ++index) {
    const auto size = static_cast<Cost>(split_.size(next->reply));
    const Cost enough = budget - sum_ + bound(next->reply);
    const auto floor = static_cast<int>(std::max<Cost>(lowest_sought, 3 * size - enough));
    if (size < std::max<Cost>(smallest, lowest_sought) || floor >= next->reach) continue;
    worker.meter.spend(8 + node.set.size() / 16);
    const auto places = worker.scanner.pick(split_.replies(), node.set.size(), next->reply);
    next->reach =
        std::min<int>(next->reach, worker.scanner.top_ceiling(places, floor, *node.ranking()));
    raise(next->reply, 3 * size - next->reach);
  }
}

Part& Trial::take(Worker& worker, const Node& node, int reply) {
  worker.meter.spend(24 + node.set.size() / 8);
  return parts.emplace_back(Part{split_.take(reply), node.terms.next(), reply});
}

}  // namespace keypeg
