#include "search/pruning/anagrams.hpp"

#include <utility>

namespace keypeg {

Set AnagramCounter::one_of_each_mix(const Board& board, Set set) {
  grow_to(counts_, std::max(board.size(), board.guesses.mixes().size()));
  lowest_.clear();
  sizes_.clear();
  for (const Id id : set) {
    if (counts_[board.records.mix(id)]++ == 0) lowest_.push_back(id);
  }
  for (const Id id : lowest_) sizes_.push_back(std::exchange(counts_[board.records.mix(id)], 0));
  return lowest_;
}

bool all_anagrams(const Board& board, Set set) {
  return board.rules.total_only() && std::ranges::all_of(set, [&](Id id) {
           return board.records.mix(id) == board.records.mix(set[0]);
         });
}

double AnagramCounter::crowding(const Board& board, Set set) {
  one_of_each_mix(board, set);
  double sum = 0;
  for (const double size : sizes_) sum += size * size * size * size;
  return sum;
}

Cost AnagramCounter::bound(const Board& board, Set set, int left) {
  one_of_each_mix(board, set);
  std::ranges::sort(sizes_, std::greater());
  Cost total = 0;
  Cost turn = 1;
  Cost at_turn = 1;  // How many mixes can be guessed at this turn,
  Cost taken = 0;    // and how many are.
  for (const Cost size : sizes_) {
    if (taken++ == at_turn) {
      ++turn;
      at_turn *= board.rules.pegs;
      taken = 1;
    }
    if (left != kUnlimited && turn + size - 1 > left) return kNever;
    total += size * turn + size * (size - 1) / 2;
  }
  return std::min(total, kNever - 1);
}

}  // namespace keypeg
