// What anagrams mean for a total-only game. They are the codes of one mix, and every guess that is
// not one of them gives them all the same reply.
//
// So a mix's candidates stay together until one of them is guessed. The reply to that is a full
// count, which no other mix gives, and nothing is left but to try the rest one by one. Hence:
//
// - If the first of k anagrams is guessed at turn d, they total k d + k (k - 1) / 2. The last of
//   them is won at turn d + k - 1.
// - Any candidate of a mix is as good a guess as another, so only the lowest is tried.
// - A probe is no better than a candidate of its mix, and is as good as any other probe of that
//   mix. So the GuessList holds only one code for each mix.
//
// See lemma 23.
#pragma once

#include "search/board.hpp"
#include "search/pruning/bounds.hpp"

namespace keypeg {

bool all_anagrams(const Board& board, Set set);

class AnagramCounter {
 public:
  // The lowest secret of each mix, in ascending order. It is valid until the next call.
  Set one_of_each_mix(const Board& board, Set set);

  // A lower bound for the set's total, or kNever if it cannot be won in `left` guesses. A guess
  // belongs to one mix, and splits the other mixes at most `pegs` ways. So at best, the largest mix
  // is guessed at the first turn, the next `pegs` mixes at the second turn, and so on.
  Cost bound(const Board& board, Set set, int left);

  // How hard the set's anagrams make it to win, in any game. The largest groups count for most.
  double crowding(const Board& board, Set set);

 private:
  std::vector<Id> lowest_;
  std::vector<uint32_t> sizes_;   // Of the mixes of `lowest_`.
  std::vector<uint32_t> counts_;  // By mix. All are 0 between calls.
};

}  // namespace keypeg
