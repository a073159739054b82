#include "search/pruning/cores.hpp"

namespace keypeg {

void Cores::find(Worker& worker, const Node& node) {
  const Board& board = worker.board;
  const Constraints constraints = node.constraints;
  count_ = 0;
  if (!board.prunes(kCores) || !board.guesses.by_mix() || constraints.free < constraints.left)
    return;
  const size_t smallest = board.prunes(kEverywhere) ? 2 : tuning::smallest_core(constraints.left);
  if (node.set.size() <= smallest) return;

  const auto mix = [&](Id id) { return board.records.mix(id); };
  by_mix_.assign(node.set.begin(), node.set.end());
  std::ranges::sort(by_mix_, {}, [&](Id id) { return std::pair(mix(id), id); });
  worker.meter.spend(16 * by_mix_.size());
  groups_.clear();
  for (auto first = by_mix_.begin(); first != by_mix_.end();) {
    const Set group(first, std::ranges::upper_bound(first, by_mix_.end(), mix(*first), {}, mix));
    if (group.size() >= smallest && group.size() < node.set.size()) groups_.push_back(group);
    first += std::ssize(group);
  }
  std::ranges::sort(groups_, {},
                    [&](Set group) { return std::pair(-std::ssize(group), mix(group[0])); });
  for (; count_ < std::min(groups_.size(), nodes_.size()); ++count_)
    nodes_[count_].open_to_split(board, groups_[count_], constraints, node.reach);
}

}  // namespace keypeg
